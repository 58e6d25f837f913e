#include "imaging/beam.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jumpwise {

Direction Direction::at(double degrees) {
  int quarters = 0;
  const double rest = std::remquo(degrees, 90.0, &quarters) * std::numbers::pi / 180;
  Direction direction{std::cos(rest), std::sin(rest)};
  for (int turn = 0; turn < (quarters % 4 + 4) % 4; ++turn) direction = {-direction.sin, direction.cos};
  return direction;
}

double Direction::degrees() const { return std::atan2(sin, cos) * 180 / std::numbers::pi; }

Beam::Beam(const Scan& scan, int detector_cells)
    : cells(detector_cells),
      centre(scan.centre.value_or(middle())),
      pitch(scan.fan ? scan.cell * scan.fan->to_axis / scan.fan->to_detector : scan.cell),
      convergence(scan.fan ? 1 / scan.fan->to_axis : 0) {
  for (const double angle : scan.angles) views.push_back(Direction::at(angle));
}

Beam Beam::at(std::span<const double> angles) const {
  Beam beam = *this;
  beam.views.resize(angles.size());
  std::ranges::transform(angles, beam.views.begin(), Direction::at);
  return beam;
}

Ray Beam::ray(double column) const {
  const double at_axis = (column - centre) * pitch;
  const double slope = at_axis * convergence;
  const double cos = 1 / std::sqrt(1 + slope * slope);
  return {{cos, slope * cos}, at_axis * cos};
}

}  // namespace jumpwise

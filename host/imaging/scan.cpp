#include "imaging/scan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "imaging/beam.hpp"
#include "imaging/setting.hpp"
#include "model/require.hpp"

namespace jumpwise {
namespace {

/// The lengths of rays inside pixels.
class Projector {
 public:
  Projector(Beam beam, const View& view)
      : beam_(std::move(beam)), shape_(view.shape), margin_(view.margin), pixel_(view.pixel) {
    for (int cell = 0; cell < beam_.cells; ++cell) rays_.push_back(beam_.ray(cell));
    for (const Ray& ray : {rays_.front(), rays_.back()})
      steepest_ = std::max(steepest_, std::abs(ray.tilt.sin / ray.tilt.cos));
  }

  void see(int row, int column, std::vector<Sighting>& sightings) const {
    if (!covers(shape_, margin_, row, column)) return;
    const double x = (column - 0.5 * (shape_.columns - 1)) * pixel_;
    const double y = (0.5 * (shape_.rows - 1) - row) * pixel_;
    const double half_width = 0.5 * pixel_ * (1 + steepest_ + 2 * kGrazing);
    for (int first_datum = 0; const Direction view : beam_.views) {
      const double to_cells = 1 / (beam_.pitch * (1 + beam_.convergence * (y * view.cos - x * view.sin)));
      const double middle = beam_.centre + (x * view.cos + y * view.sin) * to_cells;
      const double reach = half_width * (std::abs(view.cos) + std::abs(view.sin)) * to_cells;
      // Both are cut before they are rounded, and then not negative, so that a cast rounds down.
      const double cells = beam_.cells;
      const auto first = static_cast<int>(std::clamp(middle - reach + 1, 0.0, cells));
      const auto end = static_cast<int>(std::clamp(middle + reach + 1, 0.0, cells));
      for (int cell = first; cell < end; ++cell) {
        const Direction normal = view.less(rays_[cell].tilt);
        const double length = chord(normal, std::abs(x * normal.cos + y * normal.sin - rays_[cell].offset));
        if (length > 0) sightings.emplace_back(first_datum + cell, length);
      }
      first_datum += beam_.cells;
    }
  }

 private:
  /// No ray is nearer than this angle to a pixel's side, so that one along a border gives half to each
  /// neighbour.
  static constexpr double kGrazing = 0x1p-20;

  /// Against the ray's distance from the pixel's centre, its length is a trapezium.
  double chord(Direction normal, double distance) const {
    const double major = std::max(std::abs(normal.cos), std::abs(normal.sin));
    const double minor = std::max(std::min(std::abs(normal.cos), std::abs(normal.sin)), kGrazing);
    const double depth = 0.5 * pixel_ * (major + minor) - distance;
    // Rounding must not give an entry to a ray that only touches a corner.
    return depth > 1e-11 * pixel_ ? std::min(depth, pixel_ * minor) / (major * minor) : 0;
  }

  Beam beam_;
  ImageSize shape_;
  int margin_;
  double pixel_;
  std::vector<Ray> rays_;
  double steepest_ = 0;  ///< The largest tangent of a tilt.
};

void validate_scan(const Scan& scan, ImageSize data) {
  const auto angles = std::ssize(scan.angles);
  require(angles > 0, "--angles is empty");
  require(std::ranges::all_of(scan.angles, [](double angle) { return std::isfinite(angle); }),
          "--angles must be finite");
  require(data.columns > 0, "--angles needs a sinogram, with a row an angle and a column a detector cell");
  require(data.rows == angles || data.columns != angles,
          "the sinogram has {} rows and {} columns for {} angles, so it seems stored as (cell, angle); "
          "transpose it, "
          "to have a row an angle",
          data.rows, data.columns, angles);
  require(data.rows == angles,
          "--angles has {} angles, but the sinogram has {} rows (and {} columns); it needs a row an angle",
          angles, data.rows, data.columns);
  require(data.columns >= 2, "a sinogram needs at least 2 detector cells");
  require_positive("--cell", scan.cell);
  require_positive("--pixel", scan.pixel);
  require_finite("--centre", scan.centre);
  require_finite("the reading in air", scan.air);
  if (!scan.fan) return;
  require_positive("--fan's distance to the axis", scan.fan->to_axis);
  require_positive("--fan's distance to the detector", scan.fan->to_detector);
  require(
      scan.fan->to_detector >= scan.fan->to_axis,
      "--fan {},{} puts the detector before the axis; both distances are from the source, the axis's first",
      scan.fan->to_axis, scan.fan->to_detector);
}

}  // namespace

View scan_view(ImageSize data, std::span<const double> /*values*/, ModelOptions& options) {
  Scan& scan = options.scan.value();
  validate_scan(scan, data);
  resolve(scan.centre, 0.5 * (data.columns - 1));
  Beam beam(scan, data.columns);
  const ImageSize shape = resolve(options.shape, ImageSize{data.columns, data.columns});
  const double pixel = resolve(scan.pixel, beam.field() / longest_side(shape));
  const double corner = 0.5 * pixel * std::hypot(shape.rows, shape.columns);
  require(corner * beam.convergence < 1,
          "the source, {:g} from the axis, would pass through the image, whose corners are {:g} from it; "
          "--fan, --cell "
          "and --pixel take the same unit",
          1 / beam.convergence, corner);
  View view = view_that_fits(shape, [&](ImageSize size) {
    const double cells = pixel * longest_side(shape) / longest_side(size) / beam.pitch;
    return Footprint{0, data.rows * std::min<double>(4 / std::numbers::pi * cells, beam.cells)};
  });
  view.pixel = pixel;
  view.offset = resolve(scan.air, 0);
  view.see = shared_sight(Projector(std::move(beam), view));
  return view;
}

}  // namespace jumpwise

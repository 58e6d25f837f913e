#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "jumpwise/refinement.hpp"
#include "refinement/pixels.hpp"

namespace jumpwise {
namespace {

/// Values at the knots, between which a function is linear.
using Curve = std::vector<double>;

/// Two grids' nodes together. They lie on a lattice of (coarse nodes) x (fine nodes) steps, so that those
/// which coincide do so exactly.
class Knots {
 public:
  Knots(std::int64_t coarse, std::int64_t fine, Boundary boundary) : steps_(coarse * fine) {
    // Periodic ends add the cell that wraps around. Otherwise the grids end at their last nodes.
    const std::int64_t end = steps_ - (boundary == Boundary::kPeriodic ? 0 : std::max(coarse, fine));
    for (std::int64_t at = 0; at <= end; at += std::min(coarse - at % coarse, fine - at % fine))
      places_.push_back(at);
  }

  Curve read(const std::vector<double>& nodal) const {
    Curve curve;
    curve.reserve(places_.size());
    for (const std::int64_t at : places_) {
      const auto [left, right, share] = cell_at(at, std::ssize(nodal));
      curve.push_back(std::lerp(nodal[left], nodal[right], share));
    }
    return curve;
  }

  /// The mean of a curve times each knot's hat function: the mass matrix's product.
  Curve loads(const Curve& curve) const {
    Curve loads(curve.size());
    for (std::size_t k = 1; k < curve.size(); ++k) {
      const double sixth =
          static_cast<double>(places_[k] - places_[k - 1]) / static_cast<double>(6 * places_.back());
      loads[k - 1] += sixth * (2 * curve[k - 1] + curve[k]);
      loads[k] += sixth * (curve[k - 1] + 2 * curve[k]);
    }
    return loads;
  }

  /// Hands the knots' loads to a grid's nodes: the transpose of read().
  Curve gather(const Curve& loads, std::size_t nodes) const {
    Curve weights(nodes);
    for (std::size_t k = 0; k < loads.size(); ++k) {
      const auto [left, right, share] = cell_at(places_[k], std::ssize(weights));
      weights[left] += (1 - share) * loads[k];
      weights[right] += share * loads[k];
    }
    return weights;
  }

 private:
  struct Cell {
    std::int64_t left = 0;
    std::int64_t right = 0;
    double share = 0;
  };

  Cell cell_at(std::int64_t at, std::int64_t nodes) const {
    const std::int64_t cell = steps_ / nodes;
    return {at / cell % nodes, (at / cell + 1) % nodes,
            static_cast<double>(at % cell) / static_cast<double>(cell)};
  }

  std::int64_t steps_;
  std::vector<std::int64_t> places_;
};

/// The same for two images: the rectangles in which their pixels overlap, on which a curve is constant.
class Tiles {
 public:
  Tiles(ImageSize coarse, ImageSize fine) : coarse_pixels_(std::size_t{1} * coarse.rows * coarse.columns) {
    for_each_overlap(coarse, fine, [&](const Overlap& tile) { tiles_.push_back(tile); });
  }

  Curve read(const std::vector<double>& pixels) const {
    Curve curve(tiles_.size());
    for (std::size_t k = 0; k < curve.size(); ++k) curve[k] = pixels[pixel_at(k, pixels.size())];
    return curve;
  }

  Curve loads(Curve curve) const {
    for (std::size_t k = 0; k < curve.size(); ++k) curve[k] *= tiles_[k].share;
    return curve;
  }

  Curve gather(const Curve& loads, std::size_t pixels) const {
    Curve weights(pixels);
    for (std::size_t k = 0; k < loads.size(); ++k) weights[pixel_at(k, pixels)] += loads[k];
    return weights;
  }

 private:
  int pixel_at(std::size_t k, std::size_t pixels) const {
    return pixels == coarse_pixels_ ? tiles_[k].first : tiles_[k].second;
  }

  std::size_t coarse_pixels_;
  std::vector<Overlap> tiles_;
};

double norm(const auto& mesh, const Curve& curve) {
  // The squares of tiny or huge units would vanish or overflow.
  const double unit = std::abs(std::ranges::max(curve, {}, [](double value) { return std::abs(value); }));
  if (unit == 0) return 0;
  const Curve weighted = mesh.loads(curve);
  double sum = 0;
  for (std::size_t k = 0; k < curve.size(); ++k) sum += (curve[k] / unit) * (weighted[k] / unit);
  return unit * std::sqrt(sum);
}

/// The most that the inner product of a curve and a grid's mean can vary by, as a standard deviation.
double spread_along(const auto& mesh, const Curve& curve, const std::vector<double>& mcse) {
  const Curve weights = mesh.gather(mesh.loads(curve), mcse.size());
  double spread = 0;
  for (std::size_t node = 0; node < mcse.size(); ++node) spread += std::abs(weights[node]) * mcse[node];
  return spread;
}

Distance distance_on(const auto& mesh, const FieldEstimate& coarse, const FieldEstimate& fine) {
  Curve change = mesh.read(fine.mean);
  std::ranges::transform(change, mesh.read(coarse.mean), change.begin(), std::minus{});
  const double value = norm(mesh, change);
  const double floor = std::hypot(norm(mesh, mesh.read(coarse.mcse)), norm(mesh, mesh.read(fine.mcse)));

  // By the triangle inequality, the error is never above the floor. Clear of the floor it is less: noise
  // along the change scatters the value, and the rest adds to it in quadrature.
  double error = floor;
  if (value > floor) {
    for (double& direction : change) direction /= value;
    const double scatter =
        std::hypot(spread_along(mesh, change, coarse.mcse), spread_along(mesh, change, fine.mcse));
    const double inflation = value * (1 - std::sqrt(1 - (floor / value) * (floor / value)));
    error = std::min(floor, std::hypot(scatter, inflation));
  }
  return {.value = value, .error = error, .floor = floor, .posterior_sd = norm(mesh, mesh.read(fine.sd))};
}

}  // namespace

Distance distance_between(const FieldEstimate& coarse, const FieldEstimate& fine, Boundary boundary) {
  return distance_on(Knots(std::ssize(coarse.mean), std::ssize(fine.mean), boundary), coarse, fine);
}

Distance distance_between(const FieldEstimate& coarse, ImageSize coarse_shape, const FieldEstimate& fine,
                          ImageSize fine_shape) {
  return distance_on(Tiles(coarse_shape, fine_shape), coarse, fine);
}

}  // namespace jumpwise

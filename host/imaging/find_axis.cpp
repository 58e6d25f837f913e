// The rotation axis: from the shadow's centroids where the detector sees all of it, and else from opposite
// rays.
#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <limits>

#include "imaging/findings.hpp"
#include "imaging/sweep.hpp"
#include "model/signal_facts.hpp"

namespace jumpwise {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
/// Smaller shifts, in cells, are within the error of sampling the shadow at the cells.
constexpr double kLeastShift = 0.1;

/// A sinogram at any angle, linear between its views.
class Turntable {
 public:
  explicit Turntable(const Sinogram& sinogram) : sinogram_(sinogram), sweep_(sinogram.angles(), 360) {
    for (const Sweep::Stop& stop : sweep_.stops())
      if (stops_.empty() || stop.angle > stops_.back().angle + 1e-6) stops_.push_back(stop);
    if (!sweep_.closed()) return;
    const Sweep::Stop last = stops_.back();
    stops_.push_back({stops_.front().angle + 360, stops_.front().view});
    stops_.insert(stops_.begin(), {last.angle - 360, last.view});
  }

  /// Goes on for a step beyond the outermost views, but for no more than `beyond` degrees; then it is NaN.
  double at(double angle, int cell, double beyond) const {
    angle = sweep_.nearest_turn(angle);
    beyond = 1.01 * std::min(beyond, sweep_.step());
    if (stops_.size() < 2 || angle < stops_.front().angle - beyond || angle > stops_.back().angle + beyond)
      return kMissing;
    const auto after =
        std::ranges::lower_bound(stops_.begin() + 1, stops_.end() - 1, angle, {}, &Sweep::Stop::angle);
    const auto before = after - 1;
    return std::lerp(sinogram_.row(before->view)[cell], sinogram_.row(after->view)[cell],
                     (angle - before->angle) / (after->angle - before->angle));
  }

 private:
  const Sinogram& sinogram_;
  Sweep sweep_;
  std::vector<Sweep::Stop> stops_;
};

struct Estimate {
  double centre = 0;
  bool clear = false;  ///< The data rule the detector's middle out.
};

/// The cells that the shadow ever covers, and a few more. Those beyond would only add errors. They lie evenly
/// about the axis, so that an error in the level of air pulls to neither side.
std::pair<int, int> shadowed_cells(std::span<const ShadowEnd> ends, const Beam& beam) {
  std::vector<double> distances;
  for (const ShadowEnd& end : ends) distances.push_back(std::abs(end.column - beam.centre));
  const double reach = 2 + 1.15 * quantile(std::move(distances), 0.995);
  return {static_cast<int>(std::max(beam.centre - reach + 1, 0.0)),
          static_cast<int>(std::min<double>(beam.centre + reach + 1, beam.cells))};
}

/// In parallel rays the centroid runs along centre + a cos + b sin. A fan's rays are sorted into parallel
/// ones first.
std::optional<Estimate> by_centroids(const Sinogram& sinogram, std::span<const ShadowEnd> ends,
                                     const Beam& beam) {
  const Turntable table(sinogram);
  const auto [first, end] = shadowed_cells(ends, beam);
  const int count = end - first;
  Eigen::ArrayXd offsets(count);
  Eigen::ArrayXd widths(count);
  Eigen::ArrayXd tilts(count);
  for (int i = 0; i < count; ++i) {
    const Ray ray = beam.ray(first + i);
    offsets[i] = ray.offset / beam.pitch;
    widths[i] = std::pow(ray.tilt.cos, 3);
    tilts[i] = ray.tilt.degrees();
  }

  std::vector<bool> cut(sinogram.views());
  for (const ShadowEnd& shadow_end : ends)
    if (shadow_end.cut) cut[shadow_end.view] = true;

  Eigen::Matrix3d normal = Eigen::Vector3d(0, 1e-9, 1e-9).asDiagonal();
  Eigen::Vector4d sums = Eigen::Vector4d::Zero();  // Of the centroid times 1, cos, sin and itself.
  double noise_variance = 0;
  double views = 0;
  for (int view = 0; view < sinogram.views(); ++view) {
    if (cut[view]) continue;
    const Eigen::ArrayXd masses = widths * Eigen::ArrayXd::NullaryExpr(count, [&](Eigen::Index i) {
                                    const int cell = first + static_cast<int>(i);
                                    return tilts[i] == 0
                                               ? sinogram.row(view)[cell]
                                               : table.at(sinogram.angles()[view] + tilts[i], cell, 360);
                                  });
    const double mass = masses.sum();
    if (!(std::abs(mass) > 0.1 * masses.abs().sum())) continue;
    const double centroid = (masses * offsets).sum() / mass;
    const Eigen::Vector4d terms(1, beam.views[view].cos, beam.views[view].sin, centroid);
    normal += terms.head<3>() * terms.head<3>().transpose();
    sums += centroid * terms;
    noise_variance += (offsets - centroid).square().sum() * std::pow(sinogram.noise() / mass, 2);
    ++views;
  }
  if (views < std::max(2, sinogram.views() / 3)) return std::nullopt;
  const Eigen::Matrix3d inverse = normal.inverse();
  const Eigen::Vector3d fit = inverse * sums.head<3>();
  noise_variance /= views;
  const double variance =
      std::max(noise_variance, (sums[3] - fit.dot(sums.head<3>())) / std::max(views - 3, 1.0));
  // Errors that vary slowly with the angle, as from beam hardening, do not average out, and on a short arc
  // most of them pass for a shift. The gain is 1 on a full turn, 2.3 on half of one and 10 on a quarter.
  const double gain = std::sqrt(inverse(0, 0) * views);
  const double slow_error = std::max(std::sqrt(variance - noise_variance), 3e-4 * count);
  const double doubt = 4 * gain * std::sqrt(variance / views) + 3 * (gain - 1) * slow_error;
  const double centre = beam.centre + fit[0];
  return Estimate{centre, std::abs(centre - beam.middle()) > doubt && doubt < 0.05 * beam.cells};
}

/// Half a turn on, less twice its tilt, the same ray meets the cell that is mirrored in the axis.
std::optional<Estimate> by_opposite_rays(const Sinogram& sinogram, const Beam& beam) {
  constexpr int kMostPairs = 12;
  constexpr double kMostBeyond = 3;
  const Turntable table(sinogram);
  const int cells = beam.cells;
  std::vector<int> paired;
  for (int view = 0; view < sinogram.views(); ++view)
    if (!std::isnan(table.at(sinogram.angles()[view] + 180, 0, kMostBeyond))) paired.push_back(view);
  if (paired.empty()) return std::nullopt;
  const int pairs = std::min(kMostPairs, static_cast<int>(paired.size()));
  Eigen::ArrayXXd direct(pairs, cells);
  Eigen::ArrayXXd mirrored(pairs, cells);
  for (int cell = 0; cell < cells; ++cell)
    for (int pair = 0; pair < pairs; ++pair) {
      const int view = paired[pair * paired.size() / pairs];
      direct(pair, cell) = sinogram.row(view)[cell];
      mirrored(pair, cells - 1 - cell) =
          table.at(sinogram.angles()[view] + 180 + 2 * beam.ray(cell).tilt.degrees(), cell, kMostBeyond);
    }

  // For an axis half a shift from the middle: the mean squared difference, over what it is between unrelated
  // values.
  const auto mismatch = [&](int shift) {
    const int overlap = cells - std::abs(shift);
    const auto one = direct.middleCols(std::max(shift, 0), overlap);
    const auto other = mirrored.middleCols(std::max(-shift, 0), overlap);
    const auto known = !other.isNaN();
    const auto count = static_cast<double>(known.count());
    const double mean = known.select(one, 0).sum() / count;
    const double ratio = known.select(one - other, 0).square().sum() /
                         known.select((one - mean).square() + (other - mean).square(), 0).sum();
    return 8 * count >= pairs * cells && std::isfinite(ratio) ? ratio : 1;
  };
  const int most = cells * 3 / 4;
  std::vector<double> mismatches;
  for (int shift = -most; shift <= most; ++shift) mismatches.push_back(mismatch(shift));
  const auto best = std::ranges::min_element(mismatches);
  if (best == mismatches.begin() || best + 1 == mismatches.end()) return std::nullopt;
  const double vertex = 0.5 * (best[-1] - best[1]) / (best[-1] - 2 * *best + best[1]);
  const double shift = static_cast<double>(best - mismatches.begin()) - most + vertex;
  return Estimate{beam.middle() + shift / 2, *best < 0.1 && *best < 0.25 * mismatches[most]};
}

}  // namespace

std::optional<double> find_axis(const Sinogram& sinogram, std::span<const ShadowEnd> ends, Beam beam) {
  if (ends.empty()) return std::nullopt;
  std::optional<Estimate> estimate;
  // A fan's tilts and the cells that count depend on the axis.
  for (int pass = 0; pass < 3; ++pass) {
    estimate = runs_off(ends) ? std::nullopt : by_centroids(sinogram, ends, beam);
    if (!estimate) estimate = by_opposite_rays(sinogram, beam);
    if (!estimate) estimate = by_centroids(sinogram, ends, beam);
    if (!estimate || !(std::abs(estimate->centre - beam.middle()) < beam.middle())) return std::nullopt;
    beam.centre = estimate->centre;
  }
  if (!estimate || !estimate->clear || std::abs(beam.centre - beam.middle()) < kLeastShift)
    return std::nullopt;
  return std::round(100 * beam.centre) / 100;
}

}  // namespace jumpwise

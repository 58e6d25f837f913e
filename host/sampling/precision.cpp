#include "sampling/precision.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jumpwise {

Precision choose_precision(const Problem& problem, const Parameters& parameters, const Schedule& schedule) {
  constexpr double kRounding = std::numeric_limits<float>::epsilon() / 2;
  const Prior& prior = problem.prior;
  if (prior.window_order == 2 || problem.coupled()) return Precision::kDouble;

  // SCAM starts from u = 0, wherever the data are. Bounds may hold u far from them.
  const double start = schedule.moves.method == Method::kScam ? std::abs(problem.level) : 0;
  const double held = std::abs(std::clamp(problem.level, problem.lower, problem.upper) - problem.level);
  const double precision = data_precision(problem, parameters);
  const double range =
      (problem.range + start + held) / parameters.unit + 1 / std::sqrt(precision * problem.grid.reported);
  const double curvature = std::max(kernels::square(parameters.gain) * schedule.stiffest_cell, precision);

  // An image's residual must be right to a small part of the noise, and u must resolve a small part of one
  // term.
  if (problem.image) {
    const double signal_to_noise = range * std::sqrt(precision * problem.grid.size / problem.measured());
    return kRounding * signal_to_noise < 3e-4 && kRounding * range * problem.term_gain < 2e-4 &&
                   precision > 1e-15
               ? Precision::kSingle
               : Precision::kDouble;
  }

  // An edge's energy must be right to a small part of 1, and u must resolve a small part of one term.
  bool enough = kRounding * curvature * range * range < 0.02 &&
                kRounding * range * problem.term_gain < (prior.window_order > 0 ? 4e-3 : 2e-4);
  // In a window, rounding must stay below the weights that cells commonly have, and their products within
  // range.
  enough = enough && kRounding * curvature < (prior.window_order > 0 ? 1e-5 : 1) && curvature > 1e-15;
  // A coarse window is stiffer, and its weights are lower. Ramps weigh no edges, and only draw u.
  for (const CoarseLevel& level : schedule.moves.coarse) {
    const double rounding =
        kRounding * precision * std::min(kernels::kWindowCells / 2 * level.stride, problem.grid.size);
    const double variance = level.stride * (prior.heavy_tailed() ? 1.0 * level.stride : 2.0);
    const double of_edge = rounding * range * range;
    const double of_weight = rounding * variance;
    enough = enough && of_weight < 1e-3 && of_edge * of_weight < 2e-5 && (!level.pick || of_edge < 0.02);
  }
  if (prior.edges) enough = enough && prior.edges->epsilon > 1e-6 && prior.edges->epsilon < 1e3;
  return enough ? Precision::kSingle : Precision::kDouble;
}

}  // namespace jumpwise

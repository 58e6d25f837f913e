#include "sampling/diagnostics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>

#include "sampling/precision.hpp"

namespace jumpwise {
namespace {

constexpr double kMostBetweenShare = 1 - 1 / (kMostRhat * kMostRhat);
/// The spread of fewer batches than this says too little to stop on.
constexpr int kLeastPieces = 64;
/// Of one look at all nodes. A run takes about five.
constexpr double kFalseAlarms = 0.002;

double drift_limit(int quantities, int pieces) {
  const boost::math::students_t distribution(std::max(pieces - 2, 1));
  return quantile(complement(distribution, kFalseAlarms / 2 / quantities));
}

}  // namespace

double Diagnosis::worst_rhat() const {
  constexpr double kLeastWithinShare = 1e-4;
  if (chains == 1) return std::numeric_limits<double>::quiet_NaN();
  return 1 / std::sqrt(std::max(1 - between_share(), kLeastWithinShare));
}

double Diagnosis::relaxation_time() const {
  // With correlation exp(-t / tau) and x = sweeps / tau, the share is 2 (x - 1 + exp(-x)) / x^2. The inverse
  // below has both limits right, and is within 8% between them.
  const double share = between_share();
  if (share >= 1) return std::numeric_limits<double>::infinity();
  return static_cast<double>(sweeps) * share / ((1 - share) * (2 + share));
}

bool Diagnosis::forgot_start(std::int64_t warmup, double spare) const {
  // A start two standard deviations off biases the mean by exp(-warmup / tau) * chains * mcse errors.
  const double needed = std::log(std::max(chains, kEnoughChains) * slowest_mcse) + spare;
  return !drifting && between_share() < 1 && static_cast<double>(warmup) >= needed * relaxation_time();
}

double Diagnosis::shortfall(double tolerance) const {
  const double least_sweeps = std::max(2.0, static_cast<double>(kLeastPieces) / chains) * kCycle;
  return std::max({kernels::square(worst_mcse / tolerance),
                   std::max(chains, kEnoughChains) * kernels::square(slowest_mcse) / kMostBetweenShare,
                   least_sweeps / static_cast<double>(sweeps)});
}

double relative_mcse(const kernels::Moments& moments) {
  return moments.variance > 0 ? std::sqrt(moments.mean_variance / moments.variance) : 1;
}

bool has_straggler(const Opening& opening, const Tallied& tallied, const Grid& grid, double growth) {
  constexpr double kFarOut = 20;
  const double inflated = 1 + 0.2 * std::max(growth, 1.0);
  if (tallied.sweeps < opening.one_more.sweeps || opening.one_more.sweeps <= opening.stretch.sweeps)
    return false;
  const Tallied none{.plan = {}, .moments = {}};

  // The places where a chain is far out in one sweep, and inflates the variance, beside a calm stretch.
  const auto places = [&](const Tallied& before, const Tallied& after, const Tallied& calm_from,
                          const Tallied& calm_to) {
    int count = 0;
    bool inside = false;
    for (int node = grid.margin; node < grid.margin + grid.reported; ++node) {
      const auto squares = [&](const Tallied& part) {
        if (part.sweeps == 0) return 0.0;
        const kernels::Moments& moments = part.moments[node];
        return static_cast<double>(part.sweeps) *
               (moments.variance - moments.mean_variance +
                kernels::square(moments.mean - tallied.moments[node].mean));
      };
      const auto mean_square = [&](const Tallied& from, const Tallied& to) {
        return (squares(to) - squares(from)) / static_cast<double>(to.sweeps - from.sweeps);
      };
      const double calm = mean_square(calm_from, calm_to);
      const bool far =
          mean_square(before, after) > kFarOut * calm && mean_square(none, tallied) > inflated * calm;
      count += far && !inside ? 1 : 0;
      inside = far;
    }
    return count;
  };
  return places(none, opening.first_sweep, opening.stretch, tallied) >
         2 * places(opening.stretch, opening.one_more, none, opening.stretch);
}

Diagnosis diagnose(const Tallied& tallied, const Grid& grid, int chains) {
  for (const kernels::Moments& moments : tallied.moments)
    if (!std::isfinite(moments.mean + moments.variance))
      throw ArithmeticFailure("the arithmetic broke down: a chain holds a value that is not finite");

  Diagnosis diagnosis{.chains = chains, .sweeps = tallied.sweeps};
  const int quantities = static_cast<int>(tallied.plan.rulers.size());
  const double limit = drift_limit(quantities, chains * tallied.batches);
  for (int field = 0; field < quantities; field += grid.size) {
    for (int node = grid.pinned(); node < grid.size; ++node) {
      const kernels::Moments& moments = tallied.moments[field + node];
      const double mcse = relative_mcse(moments);
      if (grid.is_reported(node)) diagnosis.worst_mcse = std::max(diagnosis.worst_mcse, mcse);
      diagnosis.slowest_mcse = std::max(diagnosis.slowest_mcse, mcse);
      diagnosis.drifting = diagnosis.drifting || std::abs(moments.drift) > limit;
    }
  }
  return diagnosis;
}

}  // namespace jumpwise

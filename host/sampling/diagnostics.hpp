// Whether chains have mixed, forgotten their start, and reached the tolerance. docs/sampler.md has the
// reasoning.
#pragma once

#include <cstdint>

#include "model/grid.hpp"
#include "sampling/chains.hpp"

namespace jumpwise {

/// However many chains there are, each must cross the posterior about six times.
inline constexpr double kMostRhat = 1.1;

/// Fewer chains may all sit in one mode by chance, so they never count as converged.
inline constexpr int kLeastChains = 4;
/// With fewer, the spread between chains is noisy, and each must run for longer to make up for it.
inline constexpr int kEnoughChains = 32;

/// Over u and v. Errors are in posterior standard deviations.
struct Diagnosis {
  int chains = 0;
  std::int64_t sweeps = 0;
  double worst_mcse = 0;    ///< At the reported nodes.
  double slowest_mcse = 0;  ///< At the margins too, since a margin that is still moving drags the ends along.
  bool drifting = false;    ///< Early and late draws differ by more than chance.

  /// The share of the posterior variance that lies between chains' means, at the worst node.
  double between_share() const { return chains * slowest_mcse * slowest_mcse; }
  /// NaN for a single chain.
  double worst_rhat() const;
  /// Sweeps in which the slowest correlation falls by a factor of e; infinite if the chains show no mixing.
  double relaxation_time() const;

  /// Whether a warm-up of this length leaves a bias below the Monte Carlo error, with `spare` e-foldings to
  /// go.
  bool forgot_start(std::int64_t warmup, double spare = 0) const;
  /// The sweeps that it takes to reach the tolerance, and to mix, over those done so far.
  double shortfall(double tolerance) const;
};

/// In posterior standard deviations. A quantity that has never moved is worth one draw.
double relative_mcse(const kernels::Moments& moments);

/// A tally as it stood after one sweep, after a stretch, and one sweep later.
struct Opening {
  Tallied first_sweep;
  Tallied stretch;
  Tallied one_more;
};

/// Whether a chain began the tally far out where none has been since, and for long enough to inflate a
/// variance. Means do not show this: the straggler widens the very standard deviation that its bias is
/// measured in. `growth` is how many times longer the tally is yet to become, which dilutes the harm.
///
/// Beside the edges of a long record some chain is always far out, so stragglers count only if they are more
/// than twice as many as in the sweep after the stretch.
bool has_straggler(const Opening& opening, const Tallied& tallied, const Grid& grid, double growth);

/// Throws ArithmeticFailure if a sum is not finite.
Diagnosis diagnose(const Tallied& tallied, const Grid& grid, int chains);

}  // namespace jumpwise

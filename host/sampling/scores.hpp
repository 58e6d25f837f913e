// What one draw says about the noise and the scale. Posterior means of these sums give the derivatives of the
// log marginal likelihood.
#pragma once

#include <span>

#include "model/problem.hpp"
#include "sampling/chains.hpp"

namespace jumpwise {

/// The derivative in log(scale), summed over the chains' draws: positive where the scale should be greater.
double scale_score(const Problem& problem, const Parameters& parameters, std::span<const State> states);

/// The marginal likelihood is flat in the scale where the pull equals the freedom, less what the prior leaves
/// open. It is flat in the noise where the misfit equals the number of data.
struct Balance {
  double pull = 0;     ///< The terms' means times their slopes' means, summed.
  double freedom = 0;  ///< How many numbers the data determine: the residuals' variances, summed.
  double misfit = 0;   ///< The residuals' mean squares, summed.
};

Balance balance_of(const Problem& problem, const Parameters& parameters, std::span<const State> states);

/// Sums over residuals, in units of the noise level.
struct ResidualSums {
  double misfit = 0;  ///< Of the decorrelated residuals' squares.
  double count = 0;
  double pairs = 0;
  double products = 0;  ///< Of neighbours, as they are.
  double squares = 0;   ///< The mean square of the same pairs.

  void add(const Problem& problem, const Parameters& parameters, const State& state);
  double correlation() const { return squares > 0 ? products / squares : 0; }
};

}  // namespace jumpwise

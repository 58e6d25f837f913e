#pragma once

#include <span>

#include "jumpwise/result.hpp"
#include "model/problem.hpp"
#include "sampling/pacer.hpp"

namespace jumpwise {

/// The posterior that the options mean, with all that was left to the data settled.
struct Posterior {
  Problem problem;
  Parameters parameters;
  Solution
      known;  ///< What any estimate of it will say: the nodes, the resolved model, warnings and the data.

  /// Sets what u predicts, and warns if that is far from the data. u is in the sampler's units, at all nodes.
  void add_fit(Solution& solution, std::span<const double> u) const;
  /// One value in the user's units. Rounding never takes it past a bound.
  double to_user(double u) const;
  /// From one value for each reported node. An image gains zeros outside its support.
  std::vector<double> as_reported(std::vector<double> values) const;
};

/// Refuses values at which double precision no longer resolves the posterior.
void require_resolved(const Problem& problem, const Parameters& parameters);

/// Takes options that have been validated. It settles on the CPU, so that every device gets the same
/// posterior.
Posterior make_posterior(const Signal& signal, const ModelOptions& given, int threads, Pacer& pacer);

}  // namespace jumpwise

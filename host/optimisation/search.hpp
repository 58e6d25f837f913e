#pragma once

#include <cstdint>
#include <vector>

#include "model/problem.hpp"
#include "sampling/pacer.hpp"

namespace jumpwise {

/// Where one start ended.
struct Ending {
  std::vector<double> unknowns;  ///< u in the sampler's units, and then v - 1 if there is an edge field.
  double energy = 0;
  bool reached = false;  ///< Whether it is a mode.
  std::int64_t evaluations = 0;
};

/// From one start if the energy is convex. Otherwise from several, each of which follows the mode from a
/// greater scale down to the true one. The lowest ending comes first. An image is found to within
/// `tolerance` posterior standard deviations, and a signal to within rounding.
std::vector<Ending> search_for_mode(const Problem& problem, const Parameters& parameters, double tolerance,
                                    int threads, Pacer& pacer);

}  // namespace jumpwise

// Warm-up and sampling: how long each lasts, and when to stop.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "jumpwise/result.hpp"
#include "sampling/chains.hpp"
#include "sampling/diagnostics.hpp"
#include "sampling/pacer.hpp"

namespace jumpwise {

struct RunPlan {
  double tolerance = 0;
  std::optional<std::int64_t> warmup;
  std::optional<std::int64_t> sweeps;
  bool jumps = true;  ///< Whether to look for any.
  std::optional<double> min_jump;
};

/// In the sampler's units.
struct Outcome {
  Tallied tallied;
  std::vector<kernels::Interval> intervals;
  Diagnosis diagnosis;
  std::vector<Check> checks;
  std::int64_t warmup = 0;
  double warmup_ended = 0;  ///< On the pacer's clock.
  bool converged = false;
  Stop stop = Stop::kConverged;
};

/// Runs chains from start(chain) to an audited outcome. Throws ArithmeticFailure.
Outcome run_chains(const Backend& backend, const ChainSetup& setup, const std::function<State(int)>& start,
                   const RunPlan& plan, Pacer& pacer);

}  // namespace jumpwise

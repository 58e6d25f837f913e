#pragma once

#include <cstdint>

#include "jumpwise/options.hpp"

namespace jumpwise::testing {

inline RunOptions seeded(double tolerance = 0.05) {
  RunOptions run;
  run.tolerance = tolerance;
  run.seed = 1;
  run.device = "cpu";
  run.time_limit = 100;  // so that a stuck run fails
  run.chains = 32;
  return run;
}

inline RunOptions fixed_work(int chains, std::int64_t warmup, std::int64_t sweeps) {
  RunOptions run = seeded();
  run.chains = chains;
  run.warmup = warmup;
  run.sweeps = sweeps;
  return run;
}

}  // namespace jumpwise::testing

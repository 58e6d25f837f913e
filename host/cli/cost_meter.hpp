#pragma once

#include <cstdint>
#include <ctime>

#include "cli/watch.hpp"
#include "files/study.hpp"

namespace jumpwise {

/// Measures one run among several in a process, from its construction on.
class CostMeter {
 public:
  CostMeter();

  /// The same monitor, which now also feeds this meter. It must not outlive the meter.
  Monitor attach(Monitor monitor);

  Cost read() const;

 private:
  std::int64_t resident_before_;
  std::int64_t peak_before_;
  std::int64_t most_seen_ = 0;
  std::int64_t chain_bytes_ = 0;
  WallClock clock_;
  std::clock_t cpu_start_ = std::clock();
};

}  // namespace jumpwise

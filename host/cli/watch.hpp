#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "jumpwise/sample.hpp"

namespace jumpwise {

class WallClock {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// One time limit for several runs, from now on.
class Allowance {
 public:
  explicit Allowance(std::optional<double> time_limit) : time_limit_(time_limit) {}

  double seconds() const { return clock_.seconds(); }
  std::optional<Stop> reason_to_stop() const;
  RunOptions with_time_left(RunOptions run) const;

 private:
  std::optional<double> time_limit_;
  WallClock clock_;
};

/// For a reason that an Allowance gives.
std::string_view why_stopped(Stop stop);

/// For one run that starts now: it shows the progress unless `quiet`, and stops the run at an interrupt. Its
/// bar is erased when it is destroyed. `task` tells apart the runs of a command that has several.
Monitor watch(bool quiet, const std::string& task = {});

}  // namespace jumpwise

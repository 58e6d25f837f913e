#include "cli/watch.hpp"

#include <algorithm>
#include <memory>

#include "cli/interrupt.hpp"
#include "cli/progress_display.hpp"
#include "cli/terminal.hpp"

namespace jumpwise {

std::optional<Stop> Allowance::reason_to_stop() const {
  if (interrupted()) return Stop::kInterrupted;
  if (time_limit_ && seconds() >= *time_limit_) return Stop::kTimeLimit;
  return std::nullopt;
}

RunOptions Allowance::with_time_left(RunOptions run) const {
  constexpr double kLeastSeconds = 1e-3;  // A limit must be positive.
  if (time_limit_) run.time_limit = std::max(*time_limit_ - seconds(), kLeastSeconds);
  return run;
}

std::string_view why_stopped(Stop stop) {
  return stop == Stop::kInterrupted ? "the run was interrupted" : "the time was up";
}

Monitor watch(bool quiet, const std::string& task) {
  catch_interrupts();
  const auto display = std::make_shared<ProgressDisplay>(stderr, terminal_width(stderr), task);
  return [quiet, display, clock = WallClock()](const Progress& progress) {
    if (!quiet) display->show(progress, clock.seconds());
    return !interrupted();
  };
}

}  // namespace jumpwise

#include "estimates.hpp"

#include <fmt/core.h>

#include "jumpwise/mode.hpp"
#include "jumpwise/preflight.hpp"
#include "page.hpp"

namespace jumpwise::bench {
namespace {

RunOptions limited_to(std::optional<double> seconds) {
  RunOptions run = on_one_thread(1);
  run.time_limit = seconds;
  return run;
}

}  // namespace

Timed<Solution> timed_settling(const Signal& data, const ModelOptions& model) {
  const CpuTimer timer;
  return {settle_model(data, model, on_one_thread(1)), timer.seconds()};
}

Timed<Mode> timed_mode(const Signal& data, const ModelOptions& model, std::optional<double> time_limit) {
  const CpuTimer timer;
  return {find_mode(data, model, limited_to(time_limit)), timer.seconds()};
}

Timed<Result> timed_mean(const Signal& data, const ModelOptions& model, double tolerance,
                         std::optional<double> time_limit) {
  RunOptions run = limited_to(time_limit);
  run.tolerance = tolerance;
  const CpuTimer timer;
  return {sample(data, model, run), timer.seconds()};
}

std::string Estimates::convergence() const {
  if (cm.converged) return map.converged ? "yes" : "not the MAP";
  return map.converged ? "not the CM" : "neither";
}

std::string Estimates::times() const {
  return fmt::format("{:.1f} + {:.1f} + {:.1f}", settled.cpu_seconds, map.cpu_seconds, cm.cpu_seconds);
}

}  // namespace jumpwise::bench

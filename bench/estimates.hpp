// The estimates of one posterior, each with its time.
#pragma once

#include <string>

#include "jumpwise/result.hpp"

namespace jumpwise::bench {

template <typename Estimate>
struct Timed : Estimate {
  double cpu_seconds = 0;
};

// Each runs on one thread, and samples from a fixed seed.
Timed<Solution> timed_settling(const Signal& data, const ModelOptions& model);
Timed<Mode> timed_mode(const Signal& data, const ModelOptions& model, std::optional<double> time_limit);
Timed<Result> timed_mean(const Signal& data, const ModelOptions& model, double tolerance,
                         std::optional<double> time_limit = {});

/// Both estimates, with the noise and the scale settled once. The time limit is for each.
struct Estimates {
  Estimates(const Signal& data, const ModelOptions& model, double tolerance,
            std::optional<double> time_limit = {})
      : settled(timed_settling(data, model)),
        map(timed_mode(data, settled.model, time_limit)),
        cm(timed_mean(data, settled.model, tolerance, time_limit)) {}

  /// "yes", or which did not.
  std::string convergence() const;
  /// Under kTimesHeading.
  std::string times() const;

  Timed<Solution> settled;
  Timed<Mode> map;
  Timed<Result> cm;
};

inline constexpr const char* kTimesHeading = "CPU s: settling + MAP + CM";

}  // namespace jumpwise::bench

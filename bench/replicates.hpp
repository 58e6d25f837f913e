// Independent runs of one posterior, whose scatter gives the error of any figure of their mean.
#pragma once

#include <functional>
#include <vector>

#include "jumpwise/result.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise::bench {

struct Measured {
  double value = 0;
  double error = 0;  ///< A standard error.
};

/// The root of an estimated square, which noise can make negative. Within two errors of 0, it gives a value
/// of 0 and, as the error, the root's upper bound at two errors.
Measured root_of(Measured square);

class Replicates {
 public:
  static constexpr int kSeeds = 8;

  /// Each run has the time limit. As in `jumpwise refine`, the seeds differ from grid to grid.
  Replicates(const Signal& signal, const ModelOptions& model, double time_limit);

  /// The first run, with the fields' means and standard deviations averaged over all runs.
  const Result& pooled() const { return pools_.back(); }
  /// Of one run, on average.
  double cpu_seconds() const { return cpu_seconds_; }
  int unconverged() const { return unconverged_; }

  /// By the jackknife, which also takes out the bias of first order in the noise's variance. So a squared
  /// distance comes out unbiased: it is the mean inner product of two different seeds' differences.
  Measured measure(const std::function<double(const Result&)>& figure) const;
  Measured measure_with(const Replicates& other,
                        const std::function<double(const Result&, const Result&)>& figure) const;

 private:
  std::vector<Result> pools_;  ///< Of all runs but each one in turn, and then of all.
  double cpu_seconds_ = 0;
  int unconverged_ = 0;
};

}  // namespace jumpwise::bench

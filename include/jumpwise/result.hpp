#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

/// Posterior moments of one field, at each node.
struct FieldEstimate {
  std::vector<double> mean;
  std::vector<double> sd;
  std::vector<double> mcse;  ///< The mean's Monte Carlo standard error, in the field's units.
};

struct Jump {
  double x = 0;
  double x_sd = 0;
  double size = 0;  ///< The change of u towards greater x.
  double size_sd = 0;
  double probability = 0;
};

/// The data beside what the estimate predicts for them, in order of rising x.
struct Fit {
  std::vector<double> x;
  std::vector<double> data;  ///< NaN where nothing was measured.
  std::vector<double> predicted;
  std::vector<double> sd;  ///< The noise's standard deviation at each datum.
  int columns = 0;         ///< As in Signal.
};

/// One look at the diagnostics, over the worst node of u and v.
struct Check {
  std::int64_t sweep = 0;  ///< Counted from the start, warm-up included.
  double worst_mcse = 0;   ///< In posterior standard deviations.
  double worst_rhat = 0;
};

/// kInconclusive: the given chains or warm-up are too few ever to show convergence.
enum class Stop { kConverged, kFixedWork, kTimeLimit, kInterrupted, kInconclusive };

/// Wall seconds.
struct Timings {
  double settling = 0;  ///< Finding the noise level and the scale.
  double warmup = 0;
  double sampling = 0;
  double total = 0;
};

/// What every kind of estimate has.
struct Solution {
  std::vector<double> x;  ///< The reported nodes, rising. An image has none: it is `model.shape`, row by row.
  double pixel = 0;  ///< The width of an image's, in a scan's unit of length or else in the data's pixels.
  Fit fit;
  bool converged = false;
  Stop stop = Stop::kConverged;
  std::vector<std::string> warnings;  ///< Plain sentences.
  Timings seconds;

  /// The options as resolved, which repeat the run. Every optional that applies is filled, except that the
  /// bounds, `time_limit`, `warmup` and `sweeps` stay as given, and `noise` is empty if the signal has its
  /// own. `run.device` is "cpu" or "cuda:I".
  ModelOptions model;
  RunOptions run;
  bool noise_from_data = false;
  bool noise_correlation_from_data = false;
  bool scale_from_data = false;
  bool centre_from_data = false;  ///< A scan's. False too where the data cannot tell, and it is the middle.
  std::string hardware;           ///< The processor and its instruction set, or the GPU's name.
};

/// The conditional mean and its uncertainty.
struct Result : Solution {
  FieldEstimate u;
  std::vector<double> u_lo;  ///< With u_hi, a central 95% interval.
  std::vector<double> u_hi;
  FieldEstimate v;          ///< Empty but for the hierarchical prior.
  std::vector<Jump> jumps;  ///< Those of probability above a half, in order of x.

  double worst_mcse = 0;  ///< In posterior standard deviations.
  double worst_rhat = 0;
  double acceptance = 0;
  std::vector<Check> checks;
  std::int64_t warmup = 0;  ///< Sweeps discarded, of each chain.
  std::int64_t sweeps = 0;  ///< Sweeps kept, of each chain.
  std::string precision;    ///< "single" or "double".
};

/// The maximum a posteriori estimate.
struct Mode : Solution {
  std::vector<double> u;
  std::vector<double> v;         ///< Empty but for the hierarchical prior.
  double energy = 0;             ///< The misfit and the prior's energy there.
  int starts = 1;                ///< More than one where the energy is not convex.
  int agreeing_starts = 1;       ///< Those that ended at this mode. The others' were higher.
  std::int64_t evaluations = 0;  ///< Of the energy and its gradient, over all starts.
};

}  // namespace jumpwise

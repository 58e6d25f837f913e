// Short runs that between them reach every kernel, at awkward sizes.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "sampling/chains.hpp"

namespace jumpwise::testing {

struct Scenario {
  std::string name;
  Boundary boundary = Boundary::kFree;
  Method method = Method::kAuto;
  Basis basis = Basis::kNodal;
  Precision precision = Precision::kDouble;
  int nodes = 157;
  int samples = 131;
  int chains = 37;
  double blur = 0.006;  ///< Of a record that is 1 long.
  Measurement measurement = Measurement::kSamples;
  double epsilon = 0.01;
  double noise = 0.1;
  double scale = 1;
  bool fine_grid = false;  ///< Whether it has coarse windows and shares of the residual, however small it is.
  int columns = 0;         ///< Of the samples, for a picture or a sinogram.
  void (*adjust)(ModelOptions&) = [](ModelOptions& /*model*/) {};  ///< For another prior, or bounds.

  friend std::ostream& operator<<(std::ostream& out, const Scenario& scenario) {
    return out << scenario.name;
  }
};

/// Every boundary with both methods in both precisions, and then the special cases.
std::vector<Scenario> scenarios();

/// A blur so wide, on a grid so large, that a matrix product recomputes the residual.
Scenario dense_scenario(Precision precision);

/// All that a run leaves behind, flattened.
struct Trace {
  std::vector<double> states;
  std::vector<double> residuals;  ///< Of a few chains, like the energies.
  std::vector<double> energies;
  std::vector<double> moments;
  std::vector<double> intervals;
  double acceptance = 0;

  bool operator==(const Trace&) const = default;
};

/// A scenario's problem and schedule. A test may tamper with the schedule.
struct Rig {
  explicit Rig(const Scenario& given);

  /// Tallies every sweep, in two calls, and then audits the chains, which throws if they are wrong.
  Trace run(const Backend& backend, int sweeps = kCycle + 2) const;

  Scenario scenario;
  Problem problem;
  Parameters parameters;
  Schedule schedule;
};

/// The greatest difference between two arrays, over the greatest magnitude in them. A NaN gives infinity.
double relative_difference(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace jumpwise::testing

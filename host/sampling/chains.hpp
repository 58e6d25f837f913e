// The chains of one run, on one back end. All values are in the sampler's units (Parameters::unit).
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "jumpwise/kernels/summary.hpp"
#include "model/problem.hpp"
#include "sampling/backend.hpp"
#include "sampling/schedule.hpp"

namespace jumpwise {

/// Where one chain stands.
struct State {
  std::vector<double> u;
  std::vector<double> v;  ///< Scratch, unless the prior has an edge field.
};

/// What a chain's own bookkeeping says, for the audit.
struct Books {
  State state;
  std::vector<double> residual;
  double energy = 0;
};

/// A run of cells whose net change is tallied.
struct JumpRun {
  int first_node = 0;
  int cells = 0;
  double size = 0;  ///< As warm-up found it.
};

/// What to keep of each draw.
struct TallyPlan {
  std::vector<kernels::Ruler<double>> rulers;  ///< For u at each node, then for v if it is an edge field.
  std::vector<JumpRun> jumps;
  double min_jump = 0;
  std::int64_t bin_every = 1;
};

struct Tallied {
  TallyPlan plan;
  std::int64_t sweeps = 0;
  int batches = 0;
  std::vector<kernels::Moments> moments;  ///< In the order of kernels::Tally, with the centres added back.
  double acceptance = 0;
};

struct ChainSetup {
  const Problem& problem;
  const Schedule& schedule;
  Parameters parameters;
  Precision precision = Precision::kDouble;
  int chains = 0;
  std::uint64_t seed = 0;
  std::int64_t scam_burn_in = 0;
};

class Chains {
 public:
  virtual ~Chains() = default;

  /// Starts a new tally; until the first call there is none. `passes` is each node's emphasis, or empty for
  /// none.
  virtual void restart(TallyPlan plan, const std::vector<int>& passes) = 0;
  virtual void advance(std::int64_t sweeps) = 0;
  virtual Tallied tallied() const = 0;
  /// The central 95% interval of u at each node.
  virtual std::vector<kernels::Interval> intervals() const = 0;
  virtual std::vector<State> states() const = 0;
  /// Of the first chain, the last, and a few between.
  virtual std::vector<Books> books() = 0;
  virtual std::size_t bytes() const = 0;
};

/// start(chain) gives each chain's first state. The back end and the setup's referents must outlive the
/// result.
std::unique_ptr<Chains> make_chains(const Backend& backend, const ChainSetup& setup,
                                    const std::function<State(int)>& start);

}  // namespace jumpwise

#include "sampling/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sampling/audit.hpp"
#include "sampling/emphasis.hpp"
#include "sampling/jump_runs.hpp"

namespace jumpwise {
namespace {

constexpr std::int64_t kFirstWarmup = 4 * kCycle;
/// A first look at the diagnostics is short and noisy, so it asks for this many e-foldings more than a later
/// one.
constexpr double kSpareFoldings = 1.4;

class Run {
 public:
  Run(const Backend& backend, const ChainSetup& setup, const std::function<State(int)>& start,
      const RunPlan& plan, Pacer& pacer)
      : setup_(setup), plan_(plan), pacer_(pacer), chains_(make_chains(backend, setup, start)) {}

  Outcome finish() && {
    const bool adaptive = !plan_.warmup && !plan_.sweeps;
    warm_up(adaptive ? kFirstWarmup : plan_.warmup.value_or(plan_.sweeps.value_or(0) / 2));
    if (plan_.sweeps) {
      pacer_.enter(Phase::kSampling);
      pacer_.expect(static_cast<double>(*plan_.sweeps));
      sample(*plan_.sweeps);
    } else if (adaptive) {
      sample_with_restarts();
    } else {
      pacer_.enter(Phase::kSampling);
      sample(kFirstWarmup);
      // Sampling on dilutes the bias of a short warm-up, but too slowly to wait for.
      while (!pacer_.stopped() && !converged() && outcome_.diagnosis.shortfall(plan_.tolerance) > 0.25)
        sample_further();
    }

    audit(setup_.problem, setup_.parameters, chains_->books());
    outcome_.intervals = chains_->intervals();
    const bool cut_short = plan_.sweeps && outcome_.tallied.sweeps < *plan_.sweeps;
    outcome_.converged = !cut_short && converged() && setup_.chains >= kLeastChains;
    if (plan_.sweeps && !cut_short)
      outcome_.stop = Stop::kFixedWork;
    else
      outcome_.stop = outcome_.converged ? Stop::kConverged : pacer_.stopped().value_or(Stop::kInconclusive);
    return std::move(outcome_);
  }

 private:
  const Grid& grid() const { return setup_.problem.grid; }
  bool precise() const { return outcome_.diagnosis.shortfall(plan_.tolerance) <= 1; }
  bool converged() const { return precise() && outcome_.diagnosis.forgot_start(outcome_.warmup); }

  /// The second half of a warm-up shows where to centre the tally, and where the jumps are.
  void warm_up(std::int64_t sweeps) {
    pacer_.enter(Phase::kWarmup);
    if (plan_.warmup || plan_.sweeps) pacer_.expect(static_cast<double>(sweeps));
    outcome_.warmup = pacer_.advance(*chains_, sweeps / 2);
    TallyPlan first{.rulers = {}, .jumps = {}, .min_jump = 0, .bin_every = sweeps + 1};
    const Problem& problem = setup_.problem;
    const double inverse_spread = std::sqrt(data_precision(problem, setup_.parameters));
    for (const double value : problem.rough_u)
      first.rulers.push_back({value / setup_.parameters.unit, inverse_spread});
    first.rulers.resize(problem.fields() * first.rulers.size(), {1, 1});
    if (sweeps == 0) first.bin_every = 1;
    chains_->restart(std::move(first), passes_);
    if (sweeps == 0) return;
    sample(sweeps - outcome_.warmup);
    restart();
  }

  /// Every stretch is sampled as if warm-up were over. If it shows otherwise, it was warm-up too.
  void sample_with_restarts() {
    while (true) {
      sample(outcome_.warmup);
      if (pacer_.stopped()) return;
      if (outcome_.diagnosis.forgot_start(outcome_.warmup, kSpareFoldings)) {
        pacer_.enter(Phase::kSampling, outcome_.tallied.sweeps);
        while (!pacer_.stopped() && !precise() && !outcome_.diagnosis.drifting) sample_further();
        if (pacer_.stopped() || converged()) return;
        pacer_.enter(Phase::kWarmup, outcome_.warmup + outcome_.tallied.sweeps);
      }
      restart();
    }
  }

  /// Goes on towards the length that the diagnostics foresee. That forecast rests on the worst of many noisy
  /// errors and so is usually too long; a look costs little, so it goes only part of the way.
  void sample_further() {
    const auto done = static_cast<double>(outcome_.tallied.sweeps);
    const double shortfall = outcome_.diagnosis.shortfall(plan_.tolerance);
    pacer_.expect(done * std::max(shortfall, 1.1));
    const double more = done * std::clamp(0.5 * (shortfall - 1), 0.06, 2.0);
    sample(kCycle * static_cast<std::int64_t>(std::ceil(more / kCycle)));
  }

  void sample(std::int64_t sweeps) {
    const auto go_on = [&](std::int64_t part) {
      if (part > 0 && !pacer_.stopped()) sweeps -= pacer_.advance(*chains_, part);
      return chains_->tallied();
    };
    if (!opening_) {
      sweeps -= pacer_.advance(*chains_, 1);
      Tallied first_sweep = chains_->tallied();
      opening_ = {std::move(first_sweep), go_on(sweeps / 2), go_on(std::min<std::int64_t>(sweeps, 1))};
    }
    outcome_.tallied = go_on(sweeps);
    outcome_.diagnosis = diagnose(outcome_.tallied, grid(), setup_.chains);
    const double growth = plan_.sweeps ? 1 : outcome_.diagnosis.shortfall(plan_.tolerance);
    if (has_straggler(*opening_, outcome_.tallied, grid(), growth)) outcome_.diagnosis.drifting = true;
    outcome_.checks.push_back({outcome_.warmup + outcome_.tallied.sweeps, outcome_.diagnosis.worst_mcse,
                               outcome_.diagnosis.worst_rhat()});
  }

  /// Counts what was tallied as warm-up, and plans the next tally from it.
  void restart() {
    const Tallied& last = outcome_.tallied;
    outcome_.warmup += last.sweeps;
    outcome_.warmup_ended = pacer_.seconds();

    TallyPlan plan;
    for (const kernels::Moments& node : std::span(last.moments).first(last.plan.rulers.size()))
      plan.rulers.push_back({node.mean, node.variance > 0 ? 1 / std::sqrt(node.variance) : 1});
    const auto u = std::span(last.moments).first(grid().size);
    plan.min_jump = plan_.min_jump ? *plan_.min_jump / setup_.parameters.unit
                                   : least_clear_step(setup_.problem, setup_.parameters, u);
    if (plan_.jumps) plan.jumps = find_jump_runs(setup_.problem, setup_.parameters, u, plan.min_jump);
    // Binning is the dear part of a tally, and neighbouring draws tell an interval little that is new.
    constexpr std::int64_t kBinnedDraws = 64;
    plan.bin_every =
        std::clamp<std::int64_t>(plan_.sweeps.value_or(outcome_.warmup) / kBinnedDraws, 1, kCycle - 1);
    if (!setup_.problem.image && setup_.schedule.moves.window_period == 1)
      passes_ = plan_passes(grid(), last, setup_.chains, passes_, plan.jumps);
    chains_->restart(std::move(plan), passes_);
    opening_.reset();
  }

  const ChainSetup& setup_;
  const RunPlan& plan_;
  Pacer& pacer_;
  std::unique_ptr<Chains> chains_;
  std::vector<int> passes_ = std::vector(grid().size, 1);
  std::optional<Opening> opening_;
  Outcome outcome_;
};

}  // namespace

Outcome run_chains(const Backend& backend, const ChainSetup& setup, const std::function<State(int)>& start,
                   const RunPlan& plan, Pacer& pacer) {
  return Run(backend, setup, start, plan, pacer).finish();
}

}  // namespace jumpwise

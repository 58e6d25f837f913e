#include "jumpwise/sample.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "api/estimate.hpp"
#include "api/job_size.hpp"
#include "api/open_device.hpp"
#include "api/sample_on.hpp"
#include "api/validate.hpp"
#include "cpu/cpu_backend.hpp"
#include "jumpwise/catalogue.hpp"
#include "model/require.hpp"
#include "sampling/precision.hpp"
#include "sampling/run.hpp"
#include "sampling/warm_start.hpp"

namespace jumpwise {
namespace {

constexpr std::int64_t kDefaultScamBurnIn = 100;

/// A rough forecast, for choosing the device.
double cpu_seconds(const Signal& signal, const ModelOptions& model, const RunOptions& run, int threads) {
  constexpr double kSecondsPerNode = 1.5e-8;
  constexpr double kSecondsPerEntry = 2e-10;
  constexpr double kSweepsPerDraw = 100;
  // So few of an image's pixels may move at once that a GPU waits on its launches. It runs only if asked for.
  if (is_image(signal, model)) return 0;
  const double sweeps = run.sweeps ? static_cast<double>(*run.sweeps + run.warmup.value_or(0)) *
                                         run.chains.value_or(kEnoughChains)
                                   : kSweepsPerDraw / (run.tolerance * run.tolerance);
  const JobSize size(signal, model, 0);
  return (kSecondsPerNode * size.all_nodes() + kSecondsPerEntry * size.entries()) * sweeps / threads;
}

/// Those given, if they fit. Or else as many as keep the back end busy, and fit.
int choose_chains(const Backend& backend, const Signal& signal, const ModelOptions& model,
                  const RunOptions& run) {
  const Machine machine{host_memory(), backend.memory(), run.threads.value_or(1)};
  const JobSize size(signal, model, 0);
  const auto nodes = static_cast<int>(size.all_nodes());
  int chains = run.chains.value_or(
      std::max(kEnoughChains, backend.default_chains(nodes, static_cast<int>(signal.values.size()))));
  while (!run.chains && chains > kEnoughChains && !size.with_chains(chains).fits(machine))
    chains = std::max(kEnoughChains, chains / 2);
  size.with_chains(chains).require_fit(machine);
  return chains;
}

/// Why a run is not converged.
std::string shortcoming(const Outcome& outcome, double tolerance) {
  const Diagnosis& diagnosis = outcome.diagnosis;
  if (diagnosis.chains < kLeastChains)
    return fmt::format("Fewer than {} chains cannot show whether they have converged; give more --chains.",
                       kLeastChains);
  if (diagnosis.worst_rhat() > kMostRhat)
    return fmt::format(
        "The chains do not agree yet (R-hat {:.2f}), so the estimate and its errors may be far off.",
        diagnosis.worst_rhat());
  if (!diagnosis.forgot_start(outcome.warmup))
    return "The chains still show where they started, so the estimate may be biased; they need a longer "
           "warm-up.";
  if (diagnosis.worst_mcse > tolerance)
    return fmt::format(
        "The Monte Carlo error is up to {:.2g} posterior standard deviations, above the tolerance of {:g}.",
        diagnosis.worst_mcse, tolerance);
  return "The run was too short to judge whether it has converged.";
}

Result solve(const Backend& backend, const Signal& signal, const ModelOptions& model, RunOptions run,
             Pacer& pacer) {
  const int threads = resolve(run.threads, available_threads());
  const int chains = choose_chains(backend, signal, model, run);
  run.chains = chains;
  run.device = backend.id();
  const Posterior posterior = make_posterior(signal, model, threads, pacer);
  const auto& [problem, parameters, known] = posterior;
  MoveSet moves = choose_moves(problem, parameters, run.method, run.basis);
  moves.blocks_to_fill = backend.blocks_to_fill(chains);
  const Schedule schedule = make_schedule(problem, moves);
  ChainSetup setup{.problem = problem,
                   .schedule = schedule,
                   .parameters = parameters,
                   .chains = chains,
                   .seed = resolve(run.seed, std::random_device{}()),
                   .scam_burn_in = run.warmup.value_or(kDefaultScamBurnIn)};
  const RunPlan plan{run.tolerance, run.warmup, run.sweeps,
                     !problem.image && find_prior(model.prior).has_jumps, model.min_jump};
  pacer.enter(Phase::kWarmup);
  const auto start = warm_start(backend, setup, signal, known.model, pacer);
  const Outcome outcome =
      with_enough_precision(choose_precision(problem, parameters, schedule), [&](Precision precision) {
        setup.precision = precision;
        return run_chains(backend, setup, start, plan, pacer);
      });

  Result result = make_estimate(posterior, outcome);
  if (!result.converged) result.warnings.insert(result.warnings.begin(), shortcoming(outcome, run.tolerance));
  if (plan.jumps && outcome.warmup > 0)
    resolve(result.model.min_jump, outcome.tallied.plan.min_jump * parameters.unit);
  result.run = run;
  result.hardware = backend.hardware();
  result.precision = setup.precision == Precision::kSingle ? "single" : "double";
  const double settled_at = known.seconds.settling;
  const double warm_at = std::max(outcome.warmup_ended, settled_at);
  result.seconds = {settled_at, warm_at - settled_at, pacer.seconds() - warm_at, pacer.seconds()};
  return result;
}

}  // namespace

Result sample_on(const Backend& backend, const Signal& signal, const ModelOptions& model,
                 const RunOptions& run, const Monitor& monitor) {
  validate(signal, model, run);
  Pacer pacer(monitor, run.time_limit);
  return solve(backend, signal, model, run, pacer);
}

Result sample(const Signal& signal, const ModelOptions& model, const RunOptions& run,
              const Monitor& monitor) {
  validate(signal, model, run);
  Pacer pacer(monitor, run.time_limit);
  const int threads = run.threads.value_or(available_threads());
  return solve(*open_device(run.device, threads, cpu_seconds(signal, model, run, threads)), signal, model,
               run, pacer);
}

const char* version() { return JUMPWISE_VERSION; }

}  // namespace jumpwise

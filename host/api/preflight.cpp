#include "jumpwise/preflight.hpp"

#include "api/job_size.hpp"
#include "api/open_device.hpp"
#include "api/posterior.hpp"
#include "api/validate.hpp"
#include "cpu/cpu_backend.hpp"
#include "jumpwise/devices.hpp"
#include "model/make_problem.hpp"
#include "model/signal_facts.hpp"
#include "sampling/settle.hpp"

namespace jumpwise {
namespace {

/// Settling does without bounds and a finite q, and so may refuse a posterior that only they make proper. A
/// pacer that has stopped lets it look, and run no sweep.
void require_settleable(const Problem& problem, const Signal& signal, const ModelOptions& model) {
  Pacer stopped([](const Progress& /*progress*/) { return false; }, std::nullopt);
  stopped.report(0);
  settle(CpuBackend(1), problem, signal, model, stopped);
}

/// The level as given, or else a first guess, which is 0 only for data that validate() refuses.
double rough_noise(const Problem& problem, const ModelOptions& model) {
  if (!problem.signal.noise.empty()) return typical_noise(problem.signal);
  return model.noise ? *model.noise : neighbour_noise(problem.signal) / problem.datum_sd();
}

}  // namespace

void preflight(const Signal& signal, const ModelOptions& model, const RunOptions& run) {
  validate(signal, model, run);
  const Machine machine{host_memory(), open_device(run.device, 1)->memory(), run.threads.value_or(1)};
  // Chains that are too many for the host may yet be meant for a GPU that --device auto takes.
  if (run.chains && (run.device != "auto" || list_devices().devices.size() == 1))
    JobSize(signal, model, *run.chains).require_fit(machine);
  // The prior and the instrument check their own options as they are built.
  ModelOptions resolved = model;
  const Problem independent = make_independent_problem(signal, resolved);
  const Problem problem = with_correlation(independent, model.noise_correlation.value_or(0));
  if (model.scale) require_resolved(problem, {problem, rough_noise(problem, model), *model.scale});
  if (problem.bounded() || problem.coupled()) require_settleable(independent, signal, resolved);
}

Solution settle_model(const Signal& signal, const ModelOptions& model, const RunOptions& run,
                      const Monitor& monitor) {
  validate(signal, model, run);
  Pacer pacer(monitor, run.time_limit);
  return make_posterior(signal, model, run.threads.value_or(available_threads()), pacer).known;
}

}  // namespace jumpwise

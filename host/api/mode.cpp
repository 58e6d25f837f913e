#include "jumpwise/mode.hpp"

#include <algorithm>
#include <cmath>

#include "api/posterior.hpp"
#include "api/validate.hpp"
#include "cpu/cpu_backend.hpp"
#include "model/require.hpp"
#include "optimisation/search.hpp"

namespace jumpwise {
namespace {

/// Endings whose energies are this close count as one mode.
constexpr double kSameEnergy = 1e-3;

void describe_starts(const std::vector<Ending>& endings, Mode& mode) {
  mode.starts = static_cast<int>(endings.size());
  mode.agreeing_starts = static_cast<int>(std::ranges::count_if(
      endings, [&](const Ending& ending) { return ending.energy <= mode.energy + kSameEnergy; }));
  for (const Ending& ending : endings) mode.evaluations += ending.evaluations;
  if (!mode.converged)
    mode.warnings.emplace_back(
        "The search stopped before it reached a mode, so this is only the lowest point that it found.");
  else if (mode.agreeing_starts < mode.starts)
    mode.warnings.push_back(
        fmt::format("The starts disagree: {} of {} ended at other modes, with energies up to {:.3g} higher. "
                    "This is the lowest that was found, and there may be a lower one.",
                    mode.starts - mode.agreeing_starts, mode.starts, endings.back().energy - mode.energy));
}

}  // namespace

Mode find_mode(const Signal& signal, const ModelOptions& model, const RunOptions& run,
               const Monitor& monitor) {
  validate(signal, model, run, Goal::kMode);
  Pacer pacer(monitor, run.time_limit);
  const int threads = run.threads.value_or(available_threads());
  const Posterior posterior = make_posterior(signal, model, threads, pacer);
  const std::vector<Ending> endings =
      search_for_mode(posterior.problem, posterior.parameters, run.tolerance, threads, pacer);
  const Ending& best = endings.front();
  if (!std::isfinite(best.energy)) throw MachineError("the arithmetic broke down in the search for the mode");

  Mode mode;
  static_cast<Solution&>(mode) = posterior.known;
  const Grid& grid = posterior.problem.grid;
  for (int node = grid.margin; node < grid.margin + grid.reported; ++node) {
    mode.u.push_back(posterior.to_user(best.unknowns[node]));
    if (posterior.problem.prior.edges) mode.v.push_back(1 + best.unknowns[grid.size + node]);
  }
  mode.u = posterior.as_reported(std::move(mode.u));
  posterior.add_fit(mode, std::span(best.unknowns).first(grid.size));
  mode.energy = best.energy;
  const bool cut_short = pacer.stopped() && !std::ranges::all_of(endings, &Ending::reached);
  mode.converged = best.reached && !cut_short;
  mode.stop = mode.converged ? Stop::kConverged : pacer.stopped().value_or(Stop::kInconclusive);
  describe_starts(endings, mode);
  mode.energy += posterior.problem.leftover / (2 * kernels::square(posterior.parameters.noise));

  const CpuBackend cpu(threads);
  mode.run.threads = threads;
  mode.run.tolerance = run.tolerance;
  mode.run.time_limit = run.time_limit;
  mode.run.device = cpu.id();
  mode.hardware = cpu.hardware();
  mode.seconds.total = pacer.seconds();
  return mode;
}

}  // namespace jumpwise

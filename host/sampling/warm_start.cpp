#include "sampling/warm_start.hpp"

#include <memory>
#include <vector>

#include "model/make_problem.hpp"
#include "model/signal_facts.hpp"
#include "sampling/precision.hpp"
#include "sampling/start.hpp"

namespace jumpwise {
namespace {

constexpr int kCoarsening = 8;
/// The fewest nodes to a blur's width on which edges stand where they will on finer grids.
constexpr double kLeastWidth = 8;
constexpr int kSweeps = 4 * kCycle;

/// Takes each chain from the coarse grid to the fine one, in the fine one's units.
std::function<State(int)> refined(const ChainSetup& coarse, std::vector<State> states,
                                  const ChainSetup& fine) {
  std::vector<double> x(coarse.problem.grid.size);
  for (int node = 0; node < coarse.problem.grid.size; ++node) x[node] = coarse.problem.grid.position(node);
  return [x, states = std::move(states), unit = coarse.parameters.unit, fine](int chain) {
    const Grid& grid = fine.problem.grid;
    State state{std::vector<double>(grid.size), std::vector(grid.size, 1.0)};
    for (int node = grid.pinned(); node < grid.size; ++node) {
      state.u[node] = unit * interpolate(x, states[chain].u, grid.position(node));
      if (fine.problem.prior.edges) state.v[node] = interpolate(x, states[chain].v, grid.position(node));
    }
    state.u = feasible_start(fine.problem, fine.parameters, std::move(state.u));
    return state;
  };
}

}  // namespace

std::function<State(int)> warm_start(const Backend& backend, const ChainSetup& setup,
                                     const ModelOptions& model, Pacer& pacer) {
  const Problem& fine = setup.problem;
  const Method method = setup.schedule.moves.method;
  // Chains under the other priors forget any start within a few sweeps.
  if (method == Method::kScam || !fine.prior.heavy_tailed() || !fine.local ||
      fine.width < kCoarsening * kLeastWidth)
    return starting_states(fine, setup.parameters, method, setup.seed);

  ModelOptions coarser = model;
  coarser.nodes = fine.grid.reported / kCoarsening;
  const Problem problem = with_correlation(make_independent_problem(fine.signal, coarser), fine.correlation);
  const Parameters parameters(problem, setup.parameters.noise, setup.parameters.scale);
  MoveSet moves = choose_moves(problem, parameters, method);
  moves.blocks_to_fill = setup.schedule.moves.blocks_to_fill;
  const Schedule schedule = make_schedule(problem, moves);
  const ChainSetup coarse{.problem = problem,
                          .schedule = schedule,
                          .parameters = parameters,
                          .precision = Precision::kDouble,
                          .chains = setup.chains,
                          .seed = setup.seed + 1,
                          .blunt_sweeps = kBluntSweeps};
  const auto chains = make_chains(backend, coarse, warm_start(backend, coarse, coarser, pacer));
  pacer.advance(*chains, kSweeps);
  return refined(coarse, chains->states(), setup);
}

}  // namespace jumpwise

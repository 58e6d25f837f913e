#include "sampling/warm_start.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "model/make_problem.hpp"
#include "model/signal_facts.hpp"
#include "sampling/precision.hpp"
#include "sampling/start.hpp"

namespace jumpwise {
namespace {

constexpr int kCoarsening = 8;

/// The seed of the stage before. Seeds that users give, and refine's, are seldom so far apart.
std::uint64_t earlier(std::uint64_t seed) { return seed + 0x9E3779B97F4A7C15; }

/// Far from the posterior of strong data, a window fits the data beyond its ends by huge swings between
/// neighbours. Those overflow, or take ages to decay. So the noise comes down to its level by steps.
Start tempered(const Backend& backend, const ChainSetup& setup, Pacer& pacer) {
  constexpr double kStep = 3;
  constexpr double kGentle = 40;  // an edge of the whole range, in errors of the mean over a blur's width
  const Problem& problem = setup.problem;
  const Parameters& own = setup.parameters;
  const double strength =
      problem.range / own.noise * std::sqrt(problem.flat_precision * std::max(problem.width, 1.0));
  if (strength <= kGentle || pacer.stopped()) return starting_states(problem, own, Method::kAuto, setup.seed);

  ChainSetup noisier = setup;
  noisier.parameters = {problem, kStep * own.noise, own.scale};
  noisier.seed = earlier(setup.seed);
  return [states = run_stage(backend, noisier, tempered(backend, noisier, pacer), kCycle, pacer)](int chain) {
    return states[chain];
  };
}

/// A coarser grid needs enough nodes to a blur's width for edges to stand where they will on this one. Its
/// matrix takes as long to make as the samples are many.
bool coarser_grid_pays(const Problem& problem) {
  constexpr double kLeastWidth = 8;
  return problem.local && problem.width >= kCoarsening * kLeastWidth &&
         problem.measured() <= 4 * problem.grid.reported;
}

/// Takes each chain from the coarse grid to the fine one, in the fine one's units.
Start refined(const ChainSetup& coarse, std::vector<State> states, const ChainSetup& fine) {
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

std::vector<State> run_stage(const Backend& backend, ChainSetup setup, const Start& start, int sweeps,
                             Pacer& pacer) {
  const Precision first = choose_precision(setup.problem, setup.parameters, setup.schedule);
  return with_enough_precision(first, [&](Precision precision) {
    setup.precision = precision;
    const auto chains = make_chains(backend, setup, start);
    pacer.advance(*chains, sweeps);
    std::vector<State> states = chains->states();
    for (const State& state : states)
      if (!std::isfinite(std::reduce(state.u.begin(), state.u.end())))
        throw ArithmeticFailure("the arithmetic broke down while the chains were starting");
    return states;
  });
}

void change_unit(std::vector<State>& states, const Parameters& from, const Parameters& to) {
  for (State& state : states)
    for (double& u : state.u) u *= from.scale / to.scale;
}

Start annealed_start(const Backend& backend, const ChainSetup& setup, Pacer& pacer) {
  constexpr int kMostStages = 32;
  constexpr double kHottest = 0.1;  // a pixel's own spread, as a share of the range
  const Problem& problem = setup.problem;
  const Parameters& own = setup.parameters;
  const kernels::Potential<double> potential = problem.prior.potential;
  double power = potential.shape == kernels::Shape::kPower ? potential.p : 1;
  if (potential.shape == kernels::Shape::kQuadratic) power = 2;
  const PixelStiffness stiffness(problem, own);
  const auto pixel_sd = [&](double heat) {
    return own.unit / std::sqrt(stiffness.data / heat + stiffness.prior / std::pow(heat, 2 / power));
  };
  int stages = 1;
  while (stages < kMostStages && pixel_sd(std::exp2(stages)) < kHottest * problem.range) ++stages;

  std::vector<State> states(
      setup.chains, {feasible_start(problem, own, problem.rough_u), std::vector(problem.grid.size, 1.0)});
  ChainSetup hotter = setup;
  const auto set_heat = [&](double heat) {
    const Parameters before = hotter.parameters;
    hotter.parameters = {problem, own.noise * std::sqrt(heat), own.scale * std::pow(heat, 1 / power)};
    change_unit(states, before, hotter.parameters);
  };
  for (int stage = stages; stage > 0 && !pacer.stopped(); --stage) {
    set_heat(std::exp2(stage));
    hotter.seed = earlier(hotter.seed);
    states = run_stage(backend, hotter, [&](int chain) { return states[chain]; }, kCycle / 2, pacer);
  }
  set_heat(1);
  return [states = std::move(states)](int chain) { return states[chain]; };
}

// NOLINTNEXTLINE(misc-no-recursion): each level has an eighth of the nodes.
Start warm_start(const Backend& backend, const ChainSetup& setup, const Signal& signal,
                 const ModelOptions& model, Pacer& pacer) {
  const Problem& fine = setup.problem;
  const Method method = setup.schedule.moves.method;
  if (fine.image) return annealed_start(backend, setup, pacer);
  // Chains under the other priors forget any start within a few sweeps.
  if (method == Method::kScam || !fine.prior.heavy_tailed() || pacer.stopped())
    return starting_states(fine, setup.parameters, method, setup.seed);
  if (!coarser_grid_pays(fine)) return tempered(backend, setup, pacer);

  ModelOptions coarser = model;
  coarser.nodes = fine.grid.reported / kCoarsening;
  const Problem problem = with_correlation(make_independent_problem(signal, coarser), fine.correlation);
  const Parameters parameters(problem, setup.parameters.noise, setup.parameters.scale);
  MoveSet moves = choose_moves(problem, parameters, method);
  moves.blocks_to_fill = setup.schedule.moves.blocks_to_fill;
  const Schedule schedule = make_schedule(problem, moves);
  const ChainSetup coarse{problem,      schedule,           parameters, Precision::kDouble,
                          setup.chains, earlier(setup.seed)};
  const Start start = warm_start(backend, coarse, signal, coarser, pacer);
  return refined(coarse, run_stage(backend, coarse, start, 4 * kCycle, pacer), setup);
}

}  // namespace jumpwise

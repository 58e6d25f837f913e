// One chain in long double, which only these tests use. Its Metropolis tests report to the test, which
// decides them.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "core/plain_density.hpp"
#include "core/signals.hpp"
#include "cpu/cpu_backend.hpp"
#include "jumpwise/kernels/metropolis.hpp"
#include "model/make_problem.hpp"
#include "sampling/device_model.hpp"

namespace jumpwise::testing {

using Exact = long double;

/// Gets the logarithm of a move's ratio of densities, and says whether to take the move.
inline std::function<bool(double)> referee;

}  // namespace jumpwise::testing

template <>
inline auto jumpwise::kernels::accepts(const testing::Exact& /*uniform*/, const testing::Exact& factor,
                                       const testing::Exact& exponent) {
  return testing::referee(static_cast<double>((std::log(factor) + exponent) / 2));
}

#include "jumpwise/kernels/dispatch.hpp"

namespace jumpwise::testing {

class Workbench {
 public:
  Workbench(const Signal& signal, ModelOptions given, const MoveSet& moves)
      : model(std::move(given)),
        problem(
            with_correlation(make_independent_problem(signal, model), model.noise_correlation.value_or(0))),
        parameters(problem, model.noise.value_or(1), model.scale.value_or(1)),
        schedule(make_schedule(problem, moves)),
        model_(backend_, {problem, schedule, parameters, Precision::kDouble, 1, 1}),
        space_(model_.workspace()) {
    std::mt19937 random(static_cast<std::uint32_t>(signal.x.size()));
    std::normal_distribution<double> normal;
    for (const double value : problem.rough_u) {
      state.u.push_back(value / parameters.unit + normal(random));
      state.v.push_back(problem.prior.edges ? 0.6 + 0.5 * normal(random) : std::exp(normal(random) - 1));
    }
    std::fill_n(state.u.begin(), problem.grid.pinned(), 0);
    std::fill_n(state.v.begin(), problem.grid.pinned(), 1);
    for (int cell = space_.prior.first_cut; !problem.prior.edges && cell < problem.grid.size; ++cell)
      state.v[cell] = static_cast<double>(space_.prior.edges.slack.least_weight);
    space_.blocks = schedule.timetable.blocks.data();
  }

  /// The blocks of one kernel in a cycle's first two sweeps.
  std::vector<int> blocks_of(kernels::Kernel kernel) const {
    std::vector<int> blocks;
    for (const auto& sweep : std::span(schedule.timetable.program).first(2))
      for (const kernels::Launch& launch : sweep)
        for (int i = 0; i < launch.blocks && launch.kernel == kernel; ++i)
          blocks.push_back(launch.first_block + i);
    return blocks;
  }

  /// A block's own nodes.
  std::vector<int> nodes_of(int block) const {
    std::vector<int> nodes;
    kernels::for_each_place(space_.blocks[block].nodes, problem.grid.size,
                            [&](int node) { nodes.push_back(node); });
    return nodes;
  }

  /// A block's turn.
  struct Step {
    kernels::Kernel kernel;
    int block = 0;
    int sweep = 0;
  };

  State moved(kernels::Kernel kernel, int block, int sweep = 0) { return moved({{kernel, block, sweep}}); }

  /// Where some steps take `state`. It also checks that the residual has moved along.
  State moved(const std::vector<Step>& steps) {
    std::vector<Exact> u = tiled(state.u);
    std::vector<Exact> v = tiled(state.v);
    std::vector<Exact> residual = tiled(residuals_of(problem, parameters, state.u));
    std::vector<std::vector<Exact>> scratch;
    double counts = 0;
    kernels::Workspace<Exact> space = space_;
    std::tie(space.u, space.v, space.residual) = std::tuple(u.data(), v.data(), residual.data());
    for (Exact** array :
         {&space.step, &space.response, &space.history, &space.coefficients, &space.terms, &space.ring_sums,
          &space.old_u, &space.old_v, &space.coarse_states, &space.coarse_responses})
      *array =
          scratch
              .emplace_back(kernels::kScamHistory * (u.size() + residual.size()) +
                            kernels::kWarp * (space.coarse.responses +
                                              space.coarse.slots * kernels::CoarseState<Exact>::kEntries))
              .data();
    space.tally.accepted = space.tally.proposed = &counts;
    for (const int upkeep : blocks_of(kernels::Kernel::kTerms))
      kernels::run_block<kernels::Kernel::kTerms, Exact>(space, 0, upkeep, {});
    for (const int upkeep : blocks_of(kernels::Kernel::kRingSums))
      kernels::run_block<kernels::Kernel::kRingSums, Exact>(space, 0, upkeep, {});
    for (const Step& step : steps)
      kernels::with_kernel(step.kernel, [&](auto which) {
        kernels::run_block<which(), Exact>(space, 0, step.block, {.sweep = step.sweep});
      });
    last_scratch = untiled({space.step, space.step + u.size()});

    State result{untiled(u), untiled(v)};
    EXPECT_THAT(untiled(residual), ::testing::Pointwise(::testing::DoubleNear(1e-8),
                                                        residuals_of(problem, parameters, result.u)));
    return result;
  }

  double misfit(const State& at) const {
    return plain_misfit(problem, parameters.noise, scaled<double>(at.u, parameters.unit));
  }

  double prior(const State& at, const ModelOptions& under) const {
    const int pinned = problem.grid.pinned();
    Values u = scaled<double>(at.u, parameters.unit);
    for (double& value : u) value += problem.level;
    return plain_prior(under, problem.grid, {u.begin() + pinned, u.end()},
                       {at.v.begin() + pinned, at.v.end()});
  }

  double energy(const State& at) const { return misfit(at) + prior(at, model); }

  /// That of u and v. Hidden weights have their density in log w.
  double joint_energy(const State& at) const {
    if (problem.prior.edges) return energy(at);
    const Grid& grid = problem.grid;
    const Values z = plain_differences({at.u.begin() + grid.pinned(), at.u.end()}, grid.boundary,
                                       problem.prior.window_order);
    double sum = misfit(at);
    for (std::size_t cell = 0; cell < z.size(); ++cell) {
      const double w = at.v[cell];
      sum += (w * z[cell] * z[cell] - std::log(w)) / 2 +
             (model.prior == "tv" ? std::log(w) + 0.5 / w : (w - std::log(w)) / 2);
    }
    return sum;
  }

  /// The posterior of u at some nodes, given everything else.
  Gaussian conditional(State at, const std::vector<int>& nodes) const {
    auto u = Eigen::VectorXd::Map(at.u.data(), std::ssize(at.u));
    const auto energy_with = [&](const Eigen::VectorXd& values) {
      u(nodes) = values;
      return joint_energy(at);
    };
    return {energy_with, u(nodes)};
  }

  ModelOptions model;
  Problem problem;
  Parameters parameters;
  Schedule schedule;
  State state;
  std::vector<double> last_scratch;  ///< What the last steps left at each node.

 private:
  static std::vector<Exact> tiled(const std::vector<double>& values) {
    std::vector<Exact> result(values.size() * kernels::kWarp);
    for (std::size_t i = 0; i < values.size(); ++i) result[i * kernels::kWarp] = values[i];
    return result;
  }

  static std::vector<double> untiled(const std::vector<Exact>& values) {
    std::vector<double> result;
    for (std::size_t i = 0; i < values.size(); i += kernels::kWarp)
      result.push_back(static_cast<double>(values[i]));
    return result;
  }

  CpuBackend backend_{1};
  DeviceModel<Exact> model_;
  kernels::Workspace<Exact> space_;
};

}  // namespace jumpwise::testing

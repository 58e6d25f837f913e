// One chain in long double, which only these tests use. Its Metropolis tests report to the test, which
// decides them.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "core/plain_density.hpp"
#include "core/signals.hpp"
#include "cpu/cpu_backend.hpp"
#include "jumpwise/kernels/work.hpp"
#include "model/make_problem.hpp"
#include "sampling/device_model.hpp"

namespace jumpwise::testing {

using Exact = long double;

/// Gets the logarithm of a move's ratio of densities, and says whether to take the move.
inline std::function<bool(double)> referee;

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
  State moved(const std::vector<Step>& steps);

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
  CpuBackend backend_{1};
  DeviceModel<Exact> model_;
  kernels::Workspace<Exact> space_;
  std::vector<Exact> scratch_;  ///< Kept, since fresh pages would cost more than the moves.
};

}  // namespace jumpwise::testing

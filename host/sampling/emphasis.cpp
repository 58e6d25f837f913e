#include "sampling/emphasis.hpp"

#include <algorithm>
#include <cmath>

#include "sampling/diagnostics.hpp"

namespace jumpwise {
namespace {

constexpr int kMostPasses = 32;
/// Slowness is measured with noise, so a smaller promise is not worth the extra passes.
constexpr double kLeastGain = 1.5;

int most_in(const std::vector<int>& passes, kernels::Span span) {
  int most = 1;
  kernels::for_each_place(span, static_cast<int>(passes.size()),
                          [&](int node) { most = std::max(most, passes[node]); });
  return most;
}

/// In units of a sweep without emphasis.
double sweep_cost(const std::vector<int>& passes) {
  const int nodes = static_cast<int>(passes.size());
  double cost = 0;
  for (const kernels::Span span : split(nodes, kernels::kWindowCells))
    cost += most_in(passes, span) * span.count;
  return cost / nodes;
}

/// An edge strays now and then, too seldom for a warm-up to see which will, and the longest stray in a record
/// sets the length of the run. So where edges are few beside the windows, all of them get more passes.
void favour_sparse_edges(std::vector<int>& passes, std::span<const JumpRun> jumps) {
  constexpr double kBudget = 0.6;  // of the windows of a sweep
  constexpr int kMostExtra = 3;
  if (jumps.empty()) return;
  const int nodes = static_cast<int>(passes.size());
  double visited = 0;
  for (const JumpRun& jump : jumps) visited += jump.cells + kernels::kWindowCells;
  const int wanted = 1 + static_cast<int>(std::min<double>(kBudget * nodes / visited, kMostExtra));
  for (const JumpRun& jump : jumps)
    kernels::for_each_place({jump.first_node, jump.cells + 1}, nodes,
                            [&](int node) { passes[node] = std::max(passes[node], wanted); });
}

/// A sweep's launches of windows, with those that split and join the residual for them.
std::vector<kernels::Launch> windows_of(const std::vector<kernels::Launch>& sweep) {
  std::vector<kernels::Launch> launches;
  for (auto launch = sweep.begin(); launch != sweep.end(); ++launch) {
    auto served = launch;
    if (launch->kernel == kernels::Kernel::kSplitResidual) ++served;
    if (launch->kernel == kernels::Kernel::kJoinResidual) --served;
    if (kernels::is_window(served->kernel)) launches.push_back(*launch);
  }
  return launches;
}

}  // namespace

std::vector<int> plan_passes(const Grid& grid, const Tallied& tallied, int chains,
                             const std::vector<int>& passes, std::span<const JumpRun> jumps) {
  // Each node's relaxation time under a single pass. A stretch cannot measure one much longer than itself.
  std::vector<double> slowness(grid.size);
  for (int node = grid.pinned(); node < grid.size; ++node) {
    double mcse = 0;
    for (std::size_t index = node; index < tallied.plan.rulers.size(); index += grid.size)
      mcse = std::max(mcse, relative_mcse(tallied.moments[index]));
    const Diagnosis diagnosis{.chains = chains, .sweeps = tallied.sweeps, .slowest_mcse = mcse};
    slowness[node] =
        passes[node] * std::min(diagnosis.relaxation_time(), 2.0 * static_cast<double>(tallied.sweeps));
  }

  // Extra passes at most double a sweep, which bounds the loss where they do not help.
  const double worst = std::ranges::max(slowness);
  std::vector<int> best(grid.size, 1);
  double best_gain = kLeastGain;
  for (int most = 2; most <= kMostPasses && worst > 0; most *= 2) {
    std::vector<int> trial(grid.size);
    std::ranges::transform(slowness, trial.begin(), [&](double time) {
      return std::max(1, static_cast<int>(std::lround(most * time / worst)));
    });
    const double cost = sweep_cost(trial);
    if (cost <= 2 && most / cost > best_gain) {
      best_gain = most / cost;
      best = std::move(trial);
    }
  }
  favour_sparse_edges(best, jumps);
  return best;
}

Timetable emphasise(const Timetable& timetable, const std::vector<int>& passes) {
  Timetable result = timetable;
  const int most = passes.empty() ? 1 : std::ranges::max(passes);
  for (int sweep = 0; sweep < kCycle; ++sweep) {
    for (int pass = 1; pass < most; ++pass) {
      for (const kernels::Launch& launch : windows_of(timetable.program[(sweep + 3 * pass) % kCycle])) {
        std::vector<kernels::Block> chosen;
        for (const kernels::Block& block :
             std::span(timetable.blocks).subspan(launch.first_block, launch.blocks))
          if (!kernels::is_window(launch.kernel) || most_in(passes, block.nodes) > pass)
            chosen.push_back(block);
        result.add(result.program[sweep], launch.kernel, chosen);
      }
    }
  }
  return result;
}

}  // namespace jumpwise

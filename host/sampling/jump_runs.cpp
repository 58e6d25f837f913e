#include "sampling/jump_runs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "model/signal_facts.hpp"
#include "sampling/slopes.hpp"

namespace jumpwise {
namespace {

using kernels::square;

class RunFinder {
 public:
  RunFinder(const Problem& problem, const Parameters& parameters, std::span<const kernels::Moments> u,
            double min_jump)
      : grid_(problem.grid), min_jump_(min_jump), slopes_(problem, parameters, u), claimed_(grid_.size) {
    // The margins are not reported, and neither are their jumps.
    for (int cell = 0; cell < grid_.size && !grid_.closed(); ++cell)
      claimed_[cell] = !grid_.is_reported(cell) || !grid_.is_reported(cell + 1);
  }

  /// The steepest cells get the first choice of their neighbours.
  std::vector<JumpRun> find() && {
    const double least_slope = min_jump_ / (8 * widest_core(min_jump_));
    std::vector<int> peaks;
    for (int cell = 0; cell < grid_.size; ++cell)
      if (std::abs(slopes_.at[cell]) > least_slope) peaks.push_back(cell);
    std::ranges::sort(peaks, std::greater{},
                      [&](int cell) { return std::pair(std::abs(slopes_.at[cell]), cell); });

    std::vector<JumpRun> runs;
    for (const int peak : peaks) {
      if (claimed_[peak]) continue;
      JumpRun run = summit(peak);
      for (bool grew = true; grew;) {
        const bool leftwards = extend(run, -1);
        grew = extend(run, 1) || leftwards;
      }
      if (std::abs(run.size) > min_jump_ / 2 && slopes_.core(run).cells <= widest_core(run.size))
        runs.push_back(run);
    }
    return runs;
  }

 private:
  /// How uncertain the place of a true step is, in cells: the first term without blur, the second under one.
  double place_sd(double size) const {
    const double ratio = slopes_.node_variance / square(std::max(std::abs(size), min_jump_));
    return 5 * ratio + std::sqrt(3.5 * slopes_.blur * ratio);
  }

  /// The most cells that the middle half of a jump may take. Real steps last a few samples.
  double widest_core(double size) const {
    return std::max(6 * slopes_.sample, 2 * slopes_.blur) + 3 * place_sd(size);
  }

  void take_next(JumpRun& run, int side) {
    const int cell = slopes_.beyond(run, side, 1);
    claimed_[cell] = true;
    run = {side < 0 ? cell : run.first_node, run.cells + 1, run.size + slopes_.at[cell]};
  }

  /// A peak and the neighbours that are nearly as steep. It gives the size that sets how far to look beyond.
  JumpRun summit(int peak) {
    claimed_[peak] = true;
    JumpRun run{peak, 1, slopes_.at[peak]};
    const auto is_steep = [&](int cell) {
      return !claimed_[cell] && slopes_.at[cell] / slopes_.at[peak] > 0.4;
    };
    for (const int side : Slopes::kSides)
      while (run.cells + 1 < grid_.size && is_steep(slopes_.beyond(run, side, 1))) take_next(run, side);
    return run;
  }

  /// Whether the cells before this one are calm for longer than one step's place can vary. What follows is
  /// another.
  bool has_ended(const JumpRun& run, int side, int distance, double calm) const {
    for (int back = 1; back <= slopes_.sample + 2 * place_sd(run.size) + 1; ++back)
      if (std::abs(slopes_.at[slopes_.beyond(run, side, distance - back)]) > calm) return false;
    return true;
  }

  /// Takes in the cells on one side that stand out from the ground beyond them, if they add a hundredth to
  /// the size.
  bool extend(JumpRun& run, int side) {
    const double wanted = std::max(0.5 * run.cells, slopes_.sample + 2 * place_sd(run.size));
    const int reach = static_cast<int>(std::ceil(std::min(wanted, 0.25 * grid_.size)));
    const auto share = [&](int distance) {
      return slopes_.at[slopes_.beyond(run, side, distance)] / run.size;
    };
    double ground = 0;
    for (int distance = reach + 1; distance <= 2 * reach; ++distance) ground += share(distance) / reach;
    // Near the top of a broad step, what lies beyond is not ground yet.
    const double toll = 1.5 * std::clamp(ground, 0.0, 0.25 / run.cells) + 0.005 / reach;

    const double calm = 0.05 * slopes_.steepest(run);
    int taken = 0;
    double best = 0.01;
    double gain = 0;
    for (int distance = 1; distance <= reach && run.cells + distance < grid_.size; ++distance) {
      if (claimed_[slopes_.beyond(run, side, distance)] || has_ended(run, side, distance, calm)) break;
      gain += share(distance) - toll;
      if (gain > best) {
        best = gain;
        taken = distance;
      }
    }
    for (int i = 0; i < taken; ++i) take_next(run, side);
    return taken > 0;
  }

  const Grid& grid_;
  double min_jump_;
  Slopes slopes_;
  std::vector<bool> claimed_;
};

}  // namespace

double least_clear_step(const Problem& problem, const Parameters& parameters,
                        std::span<const kernels::Moments> u) {
  const Grid& grid = problem.grid;
  std::vector<double> variances;
  for (const kernels::Moments& node : u.subspan(grid.margin, grid.reported))
    variances.push_back(node.variance);
  // The variance of a step between two typical nodes, or at best between the record's halves, fitted with a
  // slope.
  const double variance =
      std::max(2 * quantile(variances, 0.25), 16 / (grid.reported * data_precision(problem, parameters)));
  // The largest of K standard normal deviates is about sqrt(2 log K).
  return std::sqrt(2 * std::log(problem.measured() + 1) * variance);
}

std::vector<JumpRun> find_jump_runs(const Problem& problem, const Parameters& parameters,
                                    std::span<const kernels::Moments> u, double min_jump) {
  return RunFinder(problem, parameters, u, min_jump).find();
}

}  // namespace jumpwise

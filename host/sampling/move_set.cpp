#include "sampling/move_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "jumpwise/kernels/workspace.hpp"
#include "sampling/atom_maker.hpp"
#include "sampling/image_atoms.hpp"

namespace jumpwise {
namespace {

/// The most nodes across which the data leave u to the prior.
double correlation_length(const Problem& problem, const Parameters& parameters) {
  const Grid& grid = problem.grid;
  if (!problem.local) return grid.size;
  int gap = 0;
  int longest_gap = 0;
  for (int node = 0; node < 2 * grid.size; ++node) {
    gap = problem.matrix.span(node % grid.size).count == 0 ? gap + 1 : 0;
    longest_gap = std::max(longest_gap, gap);
  }
  const int order = problem.prior.window_order;
  const double weak = order * std::pow(data_precision(problem, parameters), -0.5 / order);
  return std::max(weak, 0.5 * longest_gap + 5 * problem.width);
}

/// With so many, the data still let an edge of the whole range move by a sixteenth of its block.
double harmless_shares(const Problem& problem, const Parameters& parameters) {
  constexpr double kWander = 8;  // of the prior across a window, in its own unit
  const double height = (problem.range + kWander * parameters.unit) / parameters.noise;
  return 256 * problem.grid.size / (height * height * problem.matrix.squared_norm());
}

/// Picks carry edges from as far as the data place the sharpest one to as far as they may hide a small one.
void add_picks(const Problem& problem, MoveSet& moves) {
  constexpr double kLeastReach = 6;  // within which windows carry an edge as quickly
  constexpr int kFinest = 8;
  const double reach = std::max(problem.width, 0.5 * problem.grid.reported / problem.measured());
  // Under a dense matrix they would double a sweep's work, and a chain's memory would grow with the rows.
  const bool dense = !problem.local && problem.matrix.entries() > 256.0 * problem.grid.size;
  if (!problem.prior.heavy_tailed() || reach < kLeastReach || dense) return;
  const double widest = std::min(1.6 * reach, problem.grid.size / 8.0);
  const double sharpest = std::min(std::sqrt(moves.harmless_shares) / 12, widest);
  for (auto stride =
           static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max<double>(sharpest, kFinest))));
       stride <= widest; stride *= 4)
    moves.coarse.push_back({stride, true});
}

/// A window of ramps does the work of all hats from its stride to eight times that.
void replace_wide_hats(const Grid& grid, MoveSet& moves) {
  constexpr int kSpan = 8;
  constexpr int kFinest = kernels::kWindowCells / 2;
  if (moves.widest_hat < kSpan * kFinest || grid.size < kernels::kWindowCells * kFinest) return;
  for (int stride = moves.widest_hat / kSpan; stride >= kFinest; stride /= kSpan) {
    moves.coarse.push_back({stride, false});
    moves.widest_hat = stride;
  }
}

}  // namespace

MoveSet choose_moves(const Problem& problem, const Parameters& parameters, Method method, Basis basis) {
  MoveSet moves{.method = method, .basis = basis};
  if (method == Method::kScam) return moves;
  if (problem.image) {
    moves.atom_gain = parameters.gain;
    // The more the data hold each pixel, the slower is what they do not see, and the more a wave gains.
    const PixelStiffness stiffness(problem, parameters);
    moves.mirrors =
        static_cast<int>(std::clamp(0.5 + 0.5 * std::sqrt(stiffness.data / stiffness.prior), 1.0, 4.0));
    return moves;
  }
  const Prior& prior = problem.prior;
  const Grid& grid = problem.grid;
  moves.harmless_shares = harmless_shares(problem, parameters);
  if (prior.window_order == 0) {
    moves.atom_gain = parameters.gain;
    return moves;
  }

  const auto fitting = [&](double half) {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(half, 0.5 * grid.size))));
  };
  const double length = correlation_length(problem, parameters);
  moves.widest_hat = fitting(std::max(length, kernels::kWindowCells / 2.0));
  // v is correlated over 2 eps N cells. Where that is less than a few, windows do the rest.
  const double smooth = prior.edges ? 2 * prior.edges->epsilon * grid.reported : 0;
  moves.widest_bridge = fitting((smooth < 4 ? 2 : 4) * smooth);
  // Where hats do not reach across the whole grid, nothing else moves what the prior leaves free.
  const bool wider_than_hats =
      2 * length > grid.size || grid.size <= kernels::kWindowCells * (prior.window_order - 1);
  moves.lift = wider_than_hats && prior.window_order == 1 && grid.pinned() == 0;
  if ((wider_than_hats && prior.window_order == 2) || moves_as_a_whole(problem))
    moves.atom_gain = parameters.gain;
  // A coarse window knows of no coupling, and of bounds only what steps at picks need.
  if (problem.coupled() || (problem.bounded() && prior.window_order == 2)) return moves;
  add_picks(problem, moves);
  if (problem.bounded()) return moves;
  // Where the data hardly see a window and v is smooth across it, bridges and picks leave it little to do.
  if (!moves.coarse.empty())
    moves.window_period =
        std::clamp(std::min(moves.widest_bridge / 32, moves.coarse.front().stride / 8), 1, 4);
  replace_wide_hats(grid, moves);
  return moves;
}

}  // namespace jumpwise

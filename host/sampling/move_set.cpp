#include "sampling/move_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "jumpwise/kernels/window.hpp"
#include "sampling/atom_maker.hpp"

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

}  // namespace

MoveSet choose_moves(const Problem& problem, const Parameters& parameters, Method method, Basis basis) {
  MoveSet moves{.method = method, .basis = basis};
  if (method == Method::kScam) return moves;
  const Prior& prior = problem.prior;
  const Grid& grid = problem.grid;
  if (prior.window_order == 0) return {.atom_gain = parameters.gain};

  const auto fitting = [&](double half) {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(half, 0.5 * grid.size))));
  };
  const double length = correlation_length(problem, parameters);
  moves.widest_hat = fitting(std::max(length, kernels::kWindowCells / 2.0));
  if (prior.edges) moves.widest_bridge = fitting(4 * prior.edges->epsilon * grid.reported);
  // Where hats do not reach across the whole grid, nothing else moves what the prior leaves free.
  const bool wider_than_hats =
      2 * length > grid.size || grid.size <= kernels::kWindowCells * (prior.window_order - 1);
  moves.lift = wider_than_hats && prior.window_order == 1 && grid.pinned() == 0;
  if ((wider_than_hats && prior.window_order == 2) || moves_as_a_whole(problem))
    moves.atom_gain = parameters.gain;
  return moves;
}

}  // namespace jumpwise

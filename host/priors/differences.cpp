#include "priors/differences.hpp"

#include <algorithm>
#include <utility>

#include "model/require.hpp"

namespace jumpwise {
namespace {

int flat_polynomials(const Grid& grid, int order) {
  if (grid.boundary == Boundary::kZero) return 0;
  return std::min(order, grid.boundary == Boundary::kFree ? grid.size : 1);
}

}  // namespace

Sparse differences(const Grid& grid, int order) {
  const bool zero = grid.boundary == Boundary::kZero;
  const int first = zero ? grid.pinned() - order : 0;
  const int end = std::max(first, grid.boundary == Boundary::kFree ? grid.size - order : grid.size);
  Triplets entries;
  double coefficient = order % 2 == 0 ? 1 : -1;
  for (int step = 0; step <= order; ++step) {
    for (int start = first; start < end; ++start) {
      const int node = start + step;
      if (!zero || grid.is_reported(node)) entries.emplace_back(start - first, node % grid.size, coefficient);
    }
    coefficient = -coefficient * (order - step) / (step + 1);
  }
  return make_sparse(end - first, grid.size, entries);
}

Sparse along_each_axis(const PriorSetting& setting, const std::function<Sparse(const Grid&)>& on_axis) {
  if (!setting.down) return on_axis(setting.grid);
  return stack({kronecker(unit_columns(setting.down->size), on_axis(setting.grid)),
                kronecker(on_axis(*setting.down), unit_columns(setting.grid.size))});
}

Prior difference_prior(const PriorSetting& setting, int order, kernels::Shape shape, double unit) {
  const Grid& grid = setting.grid;
  const auto on_axis = [&](const Grid& axis) { return differences(axis, order); };
  Prior prior{.potential = {shape},
              .unit = unit,
              .terms = std::make_shared<PriorTerms>(PriorTerms{along_each_axis(setting, on_axis)})};
  prior.smoothness = order;
  prior.flat = flat_polynomials(grid, order) * (setting.down ? flat_polynomials(*setting.down, order) : 1);
  const bool mixture = shape == kernels::Shape::kAbsolute || shape == kernels::Shape::kCauchy;
  if (!setting.down && mixture && order <= 2 && (grid.boundary != Boundary::kZero || grid.pinned() == order))
    prior.window_order = order;
  return prior;
}

Prior gradient_prior(const PriorSetting& setting, ModelOptions& options, kernels::Shape shape, double unit) {
  require(setting.dimensions() == 2 || !options.isotropic, "--isotropic applies only to images");
  if (setting.dimensions() == 1 || !resolve(options.isotropic, false))
    return difference_prior(setting, 1, shape, unit);

  // Beyond zero borders lies a ring of pixels that have differences too.
  const Grid& down = *setting.down;
  const Grid& across = setting.grid;
  const Boundary boundary = across.boundary;
  const int first = boundary == Boundary::kZero ? -1 : 0;
  const int lacking = boundary == Boundary::kFree ? 1 : 0;
  Triplets entries;
  int terms = 0;
  const auto add = [&](int row, int column, double value) {
    if (boundary == Boundary::kZero && !(down.is_reported(row) && across.is_reported(column))) return;
    entries.emplace_back(terms, row % down.size * across.size + column % across.size, value);
  };
  const auto add_difference = [&](int row, int column, bool downwards) {
    add(row, column, -1);
    add(row + (downwards ? 1 : 0), column + (downwards ? 0 : 1), 1);
    ++terms;
  };
  for (int row = first; row < down.size - lacking; ++row)
    for (int column = first; column < across.size - lacking; ++column)
      for (const bool downwards : {false, true}) add_difference(row, column, downwards);
  const int pairs = terms / 2;
  for (int row = 0; row < lacking * (down.size - 1); ++row) add_difference(row, across.size - 1, true);
  for (int column = 0; column < lacking * (across.size - 1); ++column)
    add_difference(down.size - 1, column, false);
  return {.potential = {shape},
          .unit = unit,
          .terms = std::make_shared<PriorTerms>(PriorTerms{make_sparse(terms, setting.size(), entries)}),
          .flat = flat_polynomials(across, 1),
          .pairs = pairs};
}

}  // namespace jumpwise

// Gaussian differences of any order.
#include <cmath>
#include <numbers>
#include <vector>

#include "model/require.hpp"
#include "priors/differences.hpp"

namespace jumpwise::priors {
namespace {

/// A fractional order couples every pair of nodes.
GridNeeds needs(const ModelOptions& options) {
  constexpr int kMostDenseNodes = 6000;
  const double order = options.order.value_or(1);
  if (order == std::round(order)) return {};
  return {.most_nodes = kMostDenseNodes, .entries_per_node = kMostDenseNodes};
}

double entries_per_pixel(const ModelOptions& options, double side) {
  return needs(options).entries_per_node > 0 ? 2 * side : 2 * (options.order.value_or(1) + 2);
}

/// The graph Laplacian to a power. Free and zero ends are a ring twice as long, on which u is even or odd.
Sparse laplacian_power(const Grid& grid, double power) {
  const int n = grid.size;
  const int gap = grid.boundary == Boundary::kZero ? 1 : 0;
  const int period = grid.boundary == Boundary::kPeriodic ? n : 2 * (n + gap);
  std::vector<double> cosines(period);
  for (int k = 0; k < period; ++k) cosines[k] = std::cos(2 * std::numbers::pi * k / period);
  std::vector<double> row(period);
  for (int k = 1; k < period; ++k) {
    const double eigenvalue = std::pow(2 * std::sin(std::numbers::pi * k / period), 2 * power) / period;
    for (int lag = 0, phase = 0; lag < period; ++lag, phase = kernels::wrap(phase + k, period))
      row[lag] += eigenvalue * cosines[phase];
  }

  const double mirror = grid.boundary == Boundary::kPeriodic ? 0 : 1 - 2 * gap;
  const auto entry = [&](Eigen::Index i, Eigen::Index j) {
    return row[std::abs(i - j)] + mirror * row[(i + j + 1 + gap) % period];
  };
  return Eigen::MatrixXd::NullaryExpr(n, n, entry).sparseView();
}

/// Sparse, with the squares of the Laplacian to the power order / 2. Plain differences would miss its ends.
Sparse laplacian_root(const Grid& grid, int order) {
  const Sparse steps = differences(grid, 1);
  Sparse root = unit_columns(grid.size);
  for (int i = 0; i < order; ++i) root = i % 2 == 0 ? Sparse(steps * root) : Sparse(steps.transpose() * root);
  return root;
}

Prior build(const PriorSetting& setting, ModelOptions& options) {
  require_between("--order", options.order, 0.0, 8.0);
  const Grid& grid = setting.grid;
  const double order = resolve(options.order, 1);
  const int nearest = static_cast<int>(std::lround(order));
  Prior prior = difference_prior(setting, nearest, kernels::Shape::kQuadratic,
                                 std::pow(setting.h(), order - 0.5 * setting.dimensions()));
  if (order == nearest) return prior;

  // The two orders agree at the frequency midway, in octaves, between the lowest and the highest.
  const double match = std::pow(std::numbers::pi / std::sqrt(grid.size), order - nearest);
  prior.terms = std::make_shared<PriorTerms>(PriorTerms{
      .matrix = along_each_axis(setting, [&](const Grid& axis) { return laplacian_power(axis, order / 2); }),
      .proxy =
          match * along_each_axis(setting, [&](const Grid& axis) { return laplacian_root(axis, nearest); })});
  prior.flat = grid.boundary == Boundary::kZero ? 0 : 1;
  prior.smoothness = static_cast<int>(std::ceil(order));
  return prior;
}

}  // namespace

PriorKind gaussian() {
  return {.info = {"gaussian", "Gaussian differences: smooth everywhere, with no edges", {"order"}, false},
          .build = build,
          .needs = needs,
          .entries_per_pixel = entries_per_pixel};
}

}  // namespace jumpwise::priors

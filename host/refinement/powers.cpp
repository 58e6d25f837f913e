#include <cmath>
#include <cstddef>

#include "jumpwise/limits.hpp"
#include "jumpwise/refinement.hpp"

namespace jumpwise {
namespace {

/// A pixel is in it if at least half of its area was.
Matrix support_on(const Matrix& support, ImageSize shape) {
  std::vector<double> inside(std::size_t{1} * support.rows * support.columns);
  for (const auto& [row, column, value] : support.entries)
    inside[std::size_t{1} * row * support.columns + column] = value != 0 ? 1 : 0;
  inside = resample(inside, {support.rows, support.columns}, shape);
  Matrix carried{.rows = shape.rows, .columns = shape.columns, .entries = {}};
  constexpr double kHalf = 0.5 - 1e-9;
  for (int i = 0; i < std::ssize(inside); ++i) {
    if (inside[i] > kHalf) carried.entries.push_back({i / shape.columns, i % shape.columns, 1});
  }
  return carried;
}

void carry_image(ModelOptions& model, ImageSize& shape, int nodes) {
  const double finer = static_cast<double>(nodes) / longest_side(shape);
  shape = with_longest_side(shape, nodes);
  if (model.scan && model.scan->pixel) *model.scan->pixel /= finer;
  // A grid that cannot be is for the model's checks to refuse.
  if (nodes < 1 || 1.0 * shape.rows * shape.columns > kMostNodes) return;
  if (auto* support = model.support ? std::get_if<Matrix>(&*model.support) : nullptr)
    *support = support_on(*support, shape);
}

}  // namespace

ModelOptions on_grid(ModelOptions model, int first_nodes, int nodes, const Powers& powers) {
  const auto shrink = [&](std::optional<double>& value, std::optional<double> power) {
    if (value && power) *value *= std::pow(static_cast<double>(nodes) / first_nodes, -*power);
  };
  if (model.shape) {
    carry_image(model, *model.shape, nodes);
  } else {
    model.nodes = nodes;
  }
  shrink(model.epsilon, powers.epsilon);
  shrink(model.scale, powers.scale);
  return model;
}

}  // namespace jumpwise

#include <cmath>

#include "jumpwise/refinement.hpp"

namespace jumpwise {

ModelOptions on_grid(ModelOptions model, int first_nodes, int nodes, const Powers& powers) {
  const auto shrink = [&](std::optional<double>& value, std::optional<double> power) {
    if (value && power) *value *= std::pow(static_cast<double>(nodes) / first_nodes, -*power);
  };
  model.nodes = nodes;
  shrink(model.epsilon, powers.epsilon);
  shrink(model.scale, powers.scale);
  return model;
}

}  // namespace jumpwise

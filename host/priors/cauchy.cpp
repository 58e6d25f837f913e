// Cauchy differences, of the first or the second order.
#include <cmath>

#include "model/require.hpp"
#include "priors/differences.hpp"

namespace jumpwise::priors {
namespace {

int order_of(const ModelOptions& options) {
  const double order = options.order.value_or(1);
  require(order == 1 || order == 2, "--order must be 1 or 2 for --prior cauchy, not {}", order);
  return static_cast<int>(order);
}

Prior build(const PriorSetting& setting, ModelOptions& options) {
  const int order = order_of(options);
  options.order = order;
  if (order == 1) return gradient_prior(setting, options, kernels::Shape::kCauchy, setting.h());
  require(!options.isotropic.value_or(false), "--isotropic applies only to --order 1");
  return difference_prior(setting, order, kernels::Shape::kCauchy, std::pow(setting.h(), order));
}

}  // namespace

PriorKind cauchy() {
  return {.info = {"cauchy",
                   "Heavy-tailed differences: plateaus, or at order 2 straight pieces",
                   {"order", "isotropic"}},
          .build = build,
          .needs = [](const ModelOptions& options) { return GridNeeds{.zero_nodes = order_of(options)}; }};
}

}  // namespace jumpwise::priors

// Total variation.
#include <cmath>

#include "priors/differences.hpp"

namespace jumpwise::priors {

PriorKind tv() {
  return {.info = {"tv", "Total variation: a convex energy that favours plateaus", {"isotropic"}},
          .build =
              [](const PriorSetting& setting, ModelOptions& options) {
                return gradient_prior(setting, options, kernels::Shape::kAbsolute,
                                      std::pow(setting.h(), 1 - setting.dimensions()));
              },
          .needs = [](const ModelOptions& /*options*/) { return GridNeeds{.zero_nodes = 1}; }};
}

}  // namespace jumpwise::priors

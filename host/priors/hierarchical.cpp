// Helin's prior: Gaussian differences, whose precisions a second field v switches off at edges.
#include <cmath>
#include <limits>

#include "model/require.hpp"
#include "priors/differences.hpp"

namespace jumpwise::priors {
namespace {

Prior build(const PriorSetting& setting, ModelOptions& options) {
  require(setting.dimensions() == 1,
          "--prior hierarchical is for signals; for an image try --prior tv --isotropic, or cauchy");
  require_between("--epsilon", options.epsilon, 1e-9, 1e3);
  require_between("--v-scale", options.v_scale, 1e-3, 1e3);
  const double q = resolve(options.q, std::numeric_limits<double>::infinity());
  require(q > 1, "--q must be above 1, or inf, not {}", q);
  require(std::isinf(q) || options.boundary == Boundary::kPeriodic, "a finite --q needs --boundary periodic");
  // The paper's 1e-3 at its 128 samples. It follows the data, and not the grid.
  const double epsilon = resolve(options.epsilon, 0.128 / setting.samples);
  const double drift = std::isinf(q) ? 0 : std::pow(epsilon, q);
  require(drift <= 1e6, "--epsilon {} to the power --q {} is too large", epsilon, q);

  Prior prior = difference_prior(setting, 1, kernels::Shape::kQuadratic, std::sqrt(setting.h()));
  prior.window_order = 1;
  prior.edges = {epsilon, resolve(options.v_scale, 1), drift};
  return prior;
}

}  // namespace

PriorKind hierarchical() {
  return {
      .info = {"hierarchical", "Smooth stretches between sharp edges (Helin)", {"epsilon", "q", "v-scale"}},
      .build = build,
      .needs = [](const ModelOptions& /*options*/) { return GridNeeds{.zero_nodes = 1}; }};
}

}  // namespace jumpwise::priors

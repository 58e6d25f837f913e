// Besov priors: independent wavelet coefficients, which shrink from level to level.
#include <bit>
#include <cmath>
#include <string>

#include "model/require.hpp"
#include "priors/kind.hpp"
#include "priors/wavelets.hpp"

namespace jumpwise::priors {
namespace {

int vanishing_moments(const std::string& wavelet) {
  int moments = kMostVanishingMoments;
  while (moments > 0 && wavelet != fmt::format("db{}", moments)) --moments;
  require(moments > 0 || wavelet == "haar", "--wavelet must be haar, or db1 to db{}", kMostVanishingMoments);
  return std::max(moments, 1);
}

kernels::Potential<double> power(double p) {
  return {p == 1 ? kernels::Shape::kAbsolute : kernels::Shape::kPower, p};
}

/// A wavelet of each level reaches a node by each tap of the filter.
GridNeeds needs(const ModelOptions& options) {
  constexpr int kLevels = 17;  // of a grid so large that they matter
  const int entries = 2 * vanishing_moments(options.wavelet.value_or("haar")) * kLevels;
  return {.power_of_two = true,
          .most_nodes = static_cast<int>(std::bit_floor(static_cast<unsigned>(kMostMatrixEntries / entries))),
          .entries_per_node = entries};
}

double entries_per_pixel(const ModelOptions& options, double side) {
  return 3 * kernels::square(2.0 * vanishing_moments(options.wavelet.value_or("haar")) - 1) * std::log2(side);
}

Prior build(const PriorSetting& setting, ModelOptions& options) {
  require_between("--smoothness", options.smoothness, -4.0, 8.0);
  require_between("--p", options.p, 1.0, 32.0);
  const int moments = vanishing_moments(resolve(options.wavelet, "haar"));
  const double p = resolve(options.p, 1);
  const double growth = resolve(options.smoothness, 1) + setting.dimensions() * (0.5 - 1 / p);

  const int rows = setting.down ? setting.down->size : 1;
  WaveletBasis basis = wavelet_basis(rows, setting.grid.size, daubechies_filter(moments));
  Triplets weights;
  for (int column = 1; column < setting.size(); ++column)
    weights.emplace_back(column - 1, column, std::exp2(growth * basis.levels[column]));
  PriorTerms terms{.matrix = {}, .basis_terms = make_sparse(setting.size() - 1, setting.size(), weights)};
  terms.basis.swap(basis.columns);
  terms.matrix = terms.basis_terms * terms.basis.transpose();
  if (!setting.down) terms.groupings = wavelet_groupings(setting.grid.size);
  return {.potential = power(p),
          .unit = std::pow(setting.h(), -0.5 * setting.dimensions()),
          .terms = std::make_shared<PriorTerms>(std::move(terms))};
}

}  // namespace

PriorKind besov() {
  return {.info = {"besov",
                   "Sparse in wavelets, and stable as the grid is refined",
                   {"wavelet", "smoothness", "p"}},
          .build = build,
          .needs = needs,
          .entries_per_pixel = entries_per_pixel};
}

}  // namespace jumpwise::priors

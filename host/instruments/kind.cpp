#include "instruments/kind.hpp"

#include <cmath>

#include "model/require.hpp"

namespace jumpwise {

bool InstrumentSetting::even() const {
  for (int i = 0; i < samples(); ++i)
    if (std::abs(positions[i] / sample_spacing() - i) > 0.1) return false;
  return true;
}

Grid InstrumentSetting::grid(double reach, std::optional<int> rows) const {
  const int nodes = options.nodes.value_or(samples());
  require(nodes <= kMostNodes, "--nodes must be at most {}, not {}", kMostNodes, nodes);
  const double reached = reach / length * nodes;
  const double entries = 2 * reached * rows.value_or(samples());
  require(entries <= kMostMatrixEntries,
          "this blur on {} nodes makes a matrix of {:.1g} entries, and the limit is {:g}; --nodes {:.0f} "
          "would fit",
          nodes, entries, kMostMatrixEntries, std::floor(nodes * (kMostMatrixEntries / entries)));
  return make_grid(start, length, nodes, options.boundary, static_cast<int>(std::ceil(reached)) + kSpareNodes,
                   needs);
}

std::vector<double> Response::at_samples(std::span<const double> u) const {
  const std::vector<double> rows = to_samples ? *to_samples * (matrix * u) : matrix * u;
  std::vector<double> samples = rows;
  for (std::size_t row = 0; row < order.size(); ++row) samples[order[row]] = rows[row];
  return samples;
}

}  // namespace jumpwise

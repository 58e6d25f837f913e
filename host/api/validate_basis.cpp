#include "api/validate_basis.hpp"

#include "model/require.hpp"

namespace jumpwise {

void validate_basis(const Signal& signal, const ModelOptions& model, const RunOptions& run) {
  constexpr int kMostNestedNodes = 4096;
  if (run.basis == Basis::kNodal) return;
  require(run.method == Method::kScam, "--basis applies only to --method scam");
  const int nodes = model.nodes.value_or(static_cast<int>(signal.x.size()));
  require(nodes <= kMostNestedNodes,
          "--basis nested takes at most {} nodes, not {}; give fewer --nodes, or --basis nodal",
          kMostNestedNodes, nodes);
}

}  // namespace jumpwise

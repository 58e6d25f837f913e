#include "api/validate_basis.hpp"

#include "api/job_size.hpp"
#include "instruments/kind.hpp"
#include "model/require.hpp"

namespace jumpwise {

void validate_basis(const Signal& signal, const ModelOptions& model, const RunOptions& run) {
  constexpr int kMostNestedNodes = 4096;  // the basis of v takes N^2 to make, and up to that a sweep
  if (run.basis == Basis::kNodal) return;
  require(run.method == Method::kScam, "--basis applies only to --method scam");
  const bool matrix = model.instrument && !instrument_kind(model.instrument->name).info.takes_vector;
  const auto nodes = static_cast<int>(JobSize(signal, model, 0).nodes());
  require(nodes <= kMostNestedNodes, "--basis nested takes at most {} nodes, not {}; give {}--basis nodal",
          kMostNestedNodes, nodes, matrix ? "" : "fewer --nodes, or ");
}

}  // namespace jumpwise

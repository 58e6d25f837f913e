#include "cuda_backend.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "algorithms.hpp"
#include "blas.hpp"
#include "capacity.hpp"
#include "cards.hpp"
#include "graph_runner.hpp"
#include "kernels.hpp"
#include "products.hpp"
#include "runtime.hpp"

namespace jumpwise {
namespace gpu {
namespace {

bool refreshes_residual(const Program& program) {
  return std::ranges::any_of(program, [](const auto& sweep) {
    return std::ranges::count(sweep, kernels::Kernel::kAddToResidual, &kernels::Launch::kernel) > 0;
  });
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(int index) : card_(inspect(index)), stream_(index), frame_(largest_frame()) {}

  std::string id() const override { return card_.device.id; }
  std::string hardware() const override { return card_.device.description; }
  std::optional<double> memory() const override { return static_cast<double>(card_.capacity.memory); }
  int tile(Precision /*precision*/) const override { return kernels::kWarp; }
  /// Threads count into one copy, atomically.
  int histogram_shards(int /*tiles*/) const override { return 1; }
  int default_chains(int nodes, int rows) const override {
    return chains_to_fill(card_.capacity, static_cast<std::int64_t>(frame_), nodes, rows);
  }
  int blocks_to_fill(int chains) const override { return gpu::blocks_to_fill(card_.capacity, chains); }

  Memory allocate(std::size_t bytes) const override { return stream_.allocate(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) const override { stream_.copy(to, from, bytes); }

  std::unique_ptr<Runner> prepare(const AnyWorkspace& workspace, const Program& program) const override {
    return std::visit(
        [&]<class Real>(const kernels::Workspace<Real>& space) -> std::unique_ptr<Runner> {
          const Blas* blas = refreshes_residual(program) ? blas_for(space.forward) : nullptr;
          return std::make_unique<GraphRunner<Real>>(*this, stream_, blas, space, program);
        },
        workspace);
  }

  std::vector<kernels::Moments> moments(const kernels::Summariser& summariser) const override {
    const Buffer<kernels::Moments> result(*this, summariser.quantities);
    find_moments(stream_, summariser, result.data());
    return result.read(0, summariser.quantities);
  }

  std::vector<kernels::Interval> intervals(const kernels::IntervalReader& reader) const override {
    const Buffer<kernels::Interval> result(*this, reader.nodes);
    find_intervals(stream_, reader, result.data());
    return result.read(0, reader.nodes);
  }

 private:
  /// Null where a product does not pay, or cuBLAS is absent.
  template <class Real>
  const Blas* blas_for(const kernels::ForwardOperator<Real>& forward) const {
    std::vector<kernels::Panel> panels(panel_count(forward.nodes));
    copy(panels.data(), forward.panels, panels.size() * sizeof(kernels::Panel));
    if (!product_pays(panels, forward.nodes, forward.rows) || !Blas::available()) return nullptr;
    if (!blas_) blas_.emplace(stream_);
    return &*blas_;
  }

  Card card_;
  Stream stream_;
  std::size_t frame_;  ///< After the stream, which selects the device.
  mutable std::optional<Blas> blas_;
};

}  // namespace
}  // namespace gpu

std::unique_ptr<Backend> make_cuda_backend(int index) { return std::make_unique<gpu::CudaBackend>(index); }

}  // namespace jumpwise

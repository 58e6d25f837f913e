#include "device/emulated_backend.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <random>
#include <vector>

#include "device/fence.hpp"
#include "distinct_sweeps.hpp"
#include "geometry.hpp"
#include "products.hpp"

namespace jumpwise::testing {
namespace {

/// As BLAS defines it, and knowing nothing of tiles.
template <class Real>
void multiply(const gpu::Gemm<Real>& gemm) {
  for (int item = 0; item < gemm.batch; ++item) {
    const auto at = [&](const auto& matrix, int row, int column) -> auto& {
      return matrix.data[item * matrix.stride + std::int64_t{column} * matrix.leading + row];
    };
    for (int j = 0; j < gemm.n; ++j) {
      for (int i = 0; i < gemm.m; ++i) at(gemm.c, i, j) *= gemm.beta;
      for (int l = 0; l < gemm.k; ++l) {
        const Real b = gemm.transpose_b ? at(gemm.b, j, l) : at(gemm.b, l, j);
        for (int i = 0; i < gemm.m; ++i) at(gemm.c, i, j) += at(gemm.a, i, l) * b;
      }
    }
  }
}

template <class Real>
std::vector<Real> dense_copy(const kernels::ForwardOperator<Real>& forward, bool wanted) {
  if (!forward.panels) return {};
  const std::span panels(forward.panels, gpu::panel_count(forward.nodes));
  const gpu::DenseEntries<Real> entries{forward};
  std::vector<Real> dense(wanted && gpu::product_pays(panels, forward.nodes, forward.rows) ? entries.size()
                                                                                           : 0);
  for (std::size_t i = 0; i < dense.size(); ++i) dense[i] = entries(i);
  return dense;
}

template <class Real>
class EmulatedRunner final : public Runner {
 public:
  EmulatedRunner(const Backend& backend, const kernels::Workspace<Real>& space, const Program& program,
                 const Emulation& emulation, int& products)
      : dense_(dense_copy(space.forward, emulation.products)),
        steps_(space, dense_.empty() ? nullptr : dense_.data(),
               gpu::read_blocks(backend, space.blocks, program)),
        space_(steps_.space()),
        program_(program),
        fences_(emulation.fences),
        random_(emulation.shuffle),
        products_(products) {}

  void run(kernels::Clock clock, std::int64_t sweeps) override {
    const auto launch = [&](const kernels::Launch& step) { run_launch(step, clock); };
    const auto product = [&](const gpu::Gemm<Real>& gemm) {
      multiply(gemm);
      ++products_;
    };
    for (; sweeps > 0; --sweeps, clock.tick())
      steps_.for_each_step(program_.sweeps()[program_.due(clock.sweep)], launch, product);
  }

 private:
  void run_launch(const kernels::Launch& launch, const kernels::Clock& clock) {
    const gpu::Geometry geometry(launch, space_.chains);
    std::vector<unsigned> threads(geometry.groups() * gpu::kGroupThreads);
    std::iota(threads.begin(), threads.end(), 0U);
    std::ranges::shuffle(threads, random_);

    if (!fences_) {
      run_threads(launch.kernel, geometry, clock, threads);
      return;
    }
    for (int block = launch.first_block; block < launch.first_block + launch.blocks; ++block) {
      std::vector<unsigned> own;
      std::ranges::copy_if(threads, std::back_inserter(own), [&](unsigned thread) {
        return geometry.block(thread / gpu::kGroupThreads, thread % gpu::kGroupThreads) == block;
      });
      const Fence<Real> fence(space_, launch, block);
      run_threads(launch.kernel, geometry, clock, own);
    }
  }

  void run_threads(kernels::Kernel kernel, const gpu::Geometry& geometry, const kernels::Clock& clock,
                   std::span<const unsigned> threads) const {
    kernels::with_kernel(kernel, [&](auto which) {
      for (const unsigned thread : threads)
        gpu::run_thread<decltype(which)::value>(space_, geometry, clock, thread / gpu::kGroupThreads,
                                                thread % gpu::kGroupThreads);
    });
  }

  std::vector<Real> dense_;
  gpu::Products<Real> steps_;
  kernels::Workspace<Real> space_;
  gpu::DistinctSweeps program_;
  bool fences_;
  std::mt19937_64 random_;
  int& products_;
};

}  // namespace

Backend::Memory EmulatedBackend::allocate(std::size_t bytes) const {
  return {bytes == 0 ? nullptr : std::calloc(bytes, 1), [](void* address) { std::free(address); }};
}

std::unique_ptr<Runner> EmulatedBackend::prepare(const AnyWorkspace& workspace,
                                                 const Program& program) const {
  return std::visit(
      [&]<class Real>(const kernels::Workspace<Real>& space) -> std::unique_ptr<Runner> {
        return std::make_unique<EmulatedRunner<Real>>(*this, space, program, emulation_, products_);
      },
      workspace);
}

}  // namespace jumpwise::testing

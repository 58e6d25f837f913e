#include "kernels.hpp"

#include "geometry.hpp"

namespace jumpwise::gpu {
namespace {

using kernels::Clock;
using kernels::Kernel;
using kernels::Workspace;

/// The groups that must fit in a multiprocessor's 65536 registers. Eight leave a thread 128, which is enough
/// for all but windows. They get the most there is, 255: at 128 they spill twice as much.
template <Kernel Which>
constexpr int kResidentGroups =
    kernels::is_window(Which) || kernels::is_coarse_window(Which) ? 4 : 8;  // NOLINT(*-c-style-cast): no cast

/// Work items keep the workspace's address. Without __grid_constant__, each thread would copy it to its
/// stack.
template <Kernel Which, class Real>
__global__ void __launch_bounds__(kGroupThreads, kResidentGroups<Which>)
    run_blocks(const __grid_constant__ Workspace<Real> space, const Geometry geometry,
               const Clock* __restrict__ clock) {
  run_thread<Which>(space, geometry, *clock, blockIdx.x, threadIdx.x);
}

/// A graph's arguments are fixed, so the time is in memory. It moves in a launch of its own, when all who
/// read it are done.
__global__ void tick_clock(Clock* clock) { clock->tick(); }

}  // namespace

template <class Real>
void enqueue(const Stream& stream, const kernels::Launch& launch, const Workspace<Real>& space,
             const Clock* clock) {
  const Geometry geometry(launch, space.chains);
  if (geometry.groups() == 0) return;  // CUDA refuses an empty grid
  kernels::with_kernel(launch.kernel, [&](auto which) {
    run_blocks<decltype(which)::value, Real>
        <<<geometry.groups(), kGroupThreads, 0, stream.get()>>>(space, geometry, clock);
  });
  check(cudaGetLastError(), "launching a kernel");
}

template void enqueue(const Stream&, const kernels::Launch&, const Workspace<float>&, const Clock*);
template void enqueue(const Stream&, const kernels::Launch&, const Workspace<double>&, const Clock*);

void enqueue_tick(const Stream& stream, Clock* clock) {
  tick_clock<<<1, 1, 0, stream.get()>>>(clock);
  check(cudaGetLastError(), "launching a kernel");
}

std::size_t largest_frame() {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, run_blocks<Kernel::kCoarseKinkWindow, double>),
        "loading the kernels");
  return attributes.localSizeBytes;
}

}  // namespace jumpwise::gpu

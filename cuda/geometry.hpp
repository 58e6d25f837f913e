// Which thread does which work item. Plain C++, so that the tests' emulation of a GPU shares it.
#pragma once

#include <cstdint>
#include <limits>

#include "jumpwise/errors.hpp"
#include "jumpwise/kernels/dispatch.hpp"

namespace jumpwise::gpu {

/// A group is CUDA's thread block; "block" already means a block of nodes. Its threads share nothing, so it
/// is as small as lets a multiprocessor fill up (32 groups, 2048 threads), and small launches spread widely.
inline constexpr int kGroupWarps = 2;
inline constexpr int kGroupThreads = kGroupWarps * kernels::kWarp;

/// A thread is one chain on one block. A warp has one block, so its threads branch alike, read the shared
/// tables at one address, and read their own arrays at neighbouring ones. A group's warps may have different
/// blocks, so that a single warp of chains leaves none of them idle.
class Geometry {
 public:
  /// Only a grid's x is used, which ends at 2^31 - 1 groups: y and z end at 65535, which both the chains and
  /// the blocks can exceed.
  static constexpr std::int64_t kMostWarps = std::numeric_limits<std::uint32_t>::max() - 1;

  Geometry(const kernels::Launch& launch, int chains)
      : first_block_(launch.first_block),
        blocks_(launch.blocks),
        warps_per_block_((chains + kernels::kWarp - 1) / kernels::kWarp) {
    if (std::int64_t{blocks_} * warps_per_block_ > kMostWarps)
      throw MachineError("the run is too large for one GPU; try fewer --chains");
  }

  unsigned groups() const { return (blocks_ * warps_per_block_ + kGroupWarps - 1) / kGroupWarps; }

  JUMPWISE_INLINE int block(unsigned group, unsigned thread) const {
    return first_block_ + static_cast<int>(warp(group, thread) / warps_per_block_);
  }

  /// It is past the last chain for a thread that has nothing to do.
  JUMPWISE_INLINE int chain(unsigned group, unsigned thread) const {
    if (warp(group, thread) >= blocks_ * warps_per_block_)
      return static_cast<int>(warps_per_block_) * kernels::kWarp;
    return static_cast<int>(warp(group, thread) % warps_per_block_ * kernels::kWarp +
                            thread % kernels::kWarp);
  }

 private:
  JUMPWISE_INLINE static unsigned warp(unsigned group, unsigned thread) {
    return group * kGroupWarps + thread / kernels::kWarp;
  }

  int first_block_;
  unsigned blocks_;
  unsigned warps_per_block_;
};

/// All that one thread does.
template <kernels::Kernel Which, class Real>
JUMPWISE_INLINE void run_thread(const kernels::Workspace<Real>& space, const Geometry& geometry,
                                const kernels::Clock& clock, unsigned group, unsigned thread) {
  const int chain = geometry.chain(group, thread);
  if (chain < space.chains)
    kernels::run_block<Which, Real>(space, chain, geometry.block(group, thread), clock);
}

}  // namespace jumpwise::gpu

// How many chains suit a GPU. Plain C++, so that it is tested without one.
#pragma once

#include <algorithm>
#include <cstdint>

#include "jumpwise/kernels/workspace.hpp"

namespace jumpwise::gpu {

struct Capacity {
  int multiprocessors = 0;
  std::int64_t resident_threads = 0;  ///< On the whole device.
  std::int64_t memory = 0;            ///< In all and not what is free, so that a run repeats.
};

/// All that a multiprocessor's registers hold of windows.
inline constexpr std::int64_t kThreadsPerMultiprocessor = 256;

inline int blocks_to_fill(const Capacity& device, int chains) {
  return static_cast<int>((device.multiprocessors * kThreadsPerMultiprocessor + chains - 1) / chains);
}

/// Enough chains to fill the device with one colour of windows, in whole tiles, and no more than fit.
/// `frame_bytes` is the largest stack frame of any kernel.
inline int chains_to_fill(const Capacity& device, std::int64_t frame_bytes, int nodes, int rows) {
  constexpr std::int64_t kTypicalColours = 4;
  constexpr std::int64_t kChainBytesPerNode = 270;
  constexpr std::int64_t kChainBytesPerRow = 16;
  // Every chain pays for its own warm-up, and this many reach a tolerance of 0.01 in about one draw each.
  constexpr std::int64_t kMost = 8192;

  const std::int64_t blocks = std::max<std::int64_t>(1, nodes / (kernels::kWindowCells * kTypicalColours));
  const std::int64_t filling = device.multiprocessors * kThreadsPerMultiprocessor / blocks;
  // The driver sets a frame aside for every thread that could be resident. Half of the rest stays free, for
  // the shared tables and for other programs.
  const std::int64_t budget = (device.memory - device.resident_threads * frame_bytes) / 2;
  const std::int64_t fitting = budget / (kChainBytesPerNode * nodes + kChainBytesPerRow * rows);
  const std::int64_t tiles = std::min({filling, fitting, kMost}) / kernels::kWarp;
  return static_cast<int>(std::max<std::int64_t>(tiles, 1)) * kernels::kWarp;
}

}  // namespace jumpwise::gpu

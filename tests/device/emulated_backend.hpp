// A GPU, acted by one CPU thread. It runs the device's own instantiation of each kernel, with the device's
// geometry and choice of products, and runs the threads of each launch in a shuffled order.
#pragma once

#include <cstdint>

#include "cpu/cpu_backend.hpp"

namespace jumpwise::testing {

struct Emulation {
  std::uint64_t shuffle = 1;  ///< The seed of the threads' order.
  bool products = true;       ///< Whether cuBLAS is taken to be there.
  bool fences = false;        ///< Whether each block runs inside a Fence, which is slow.
};

/// The reductions are the CPU's, which call the same functions as the device's.
class EmulatedBackend final : public CpuBackend {
 public:
  explicit EmulatedBackend(Emulation emulation = {}) : CpuBackend(1), emulation_(emulation) {}

  std::string id() const override { return "emulated"; }
  std::optional<double> memory() const override { return 8e10; }
  int tile(Precision /*precision*/) const override { return kernels::kWarp; }
  int default_chains(int /*nodes*/, int /*rows*/) const override { return kernels::kWarp; }
  int blocks_to_fill(int chains) const override { return kThreadsOfALargeCard / chains + 1; }

  /// Of the exact size, so that AddressSanitizer sees the first byte too many.
  Memory allocate(std::size_t bytes) const override;
  std::unique_ptr<Runner> prepare(const AnyWorkspace& workspace, const Program& program) const override;

  /// How many matrix products its runners have done.
  int products() const { return products_; }

 private:
  static constexpr int kThreadsOfALargeCard = 1 << 15;

  Emulation emulation_;
  mutable int products_ = 0;
};

}  // namespace jumpwise::testing

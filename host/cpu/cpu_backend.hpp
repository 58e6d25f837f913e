#pragma once

#include "cpu/instruction_set.hpp"
#include "sampling/backend.hpp"

namespace jumpwise {

/// SIMD lanes run a tile of chains, and threads share out the tiles.
class CpuBackend : public Backend {
 public:
  explicit CpuBackend(int threads, const InstructionSet& instructions = supported_instruction_sets().front())
      : threads_(threads), instructions_(instructions) {}

  std::string id() const override { return "cpu"; }
  std::string hardware() const override;
  std::optional<double> memory() const override { return std::nullopt; }
  int tile(Precision precision) const override;
  int histogram_shards(int tiles) const override;
  int default_chains(int nodes, int rows) const override;
  /// Threads share out the chains, and never the blocks.
  int blocks_to_fill(int /*chains*/) const override { return 1; }

  Memory allocate(std::size_t bytes) const override;
  void copy(void* to, const void* from, std::size_t bytes) const override;

  std::unique_ptr<Runner> prepare(const AnyWorkspace& workspace, const Program& program) const override;
  std::vector<kernels::Moments> moments(const kernels::Summariser& summariser) const override;
  std::vector<kernels::Interval> intervals(const kernels::IntervalReader& reader) const override;

 private:
  int threads_;
  InstructionSet instructions_;
};

/// The processors that this process may run on, which a scheduler may have cut down.
int available_threads();

}  // namespace jumpwise

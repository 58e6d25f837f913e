#include "cpu/cpu_backend.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <new>
#include <thread>
#include <utility>

#include "cpu/huge_pages.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace jumpwise {
namespace {

constexpr std::size_t kCacheLine = 64;

/// The far tails of a blur breed subnormal numbers, which some processors take a hundred cycles over.
class FlushSubnormals {
#ifdef __x86_64__
 public:
  FlushSubnormals() { _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON); }
  ~FlushSubnormals() { _MM_SET_FLUSH_ZERO_MODE(before_); }

 private:
  unsigned before_ = _MM_GET_FLUSH_ZERO_MODE();
#endif
};

template <class Real>
class CpuRunner final : public Runner {
 public:
  CpuRunner(const kernels::Workspace<Real>& space, Program program, CpuKernels<Real> code, int threads)
      : space_(space), program_(std::move(program)), code_(code), threads_(threads) {}

  /// Tiles are independent, so a thread takes one through all the sweeps while it is in that thread's cache.
  void run(kernels::Clock clock, std::int64_t sweeps) override {
    const int tiles = (space_.chains + code_.tile - 1) / code_.tile;
    std::atomic<int> next_tile = 0;
    const auto work = [&](int shard) {
      [[maybe_unused]] const FlushSubnormals flush;
      kernels::Workspace<Real> space = space_;
      if (space.tally.histograms)
        space.tally.histograms += std::size_t{kernels::kBins} * space.forward.nodes * shard;
      for (int tile = next_tile++; tile < tiles; tile = next_tile++)
        for (kernels::Clock now = clock; now.sweep < clock.sweep + sweeps; now.tick())
          for (const kernels::Launch& launch : program_[now.sweep % program_.size()])
            code_.run(space, launch, tile * code_.tile, now);
    };
    std::vector<std::jthread> helpers;
    for (int shard = 1; shard < std::min(threads_, tiles); ++shard) helpers.emplace_back(work, shard);
    work(0);
  }

 private:
  kernels::Workspace<Real> space_;
  Program program_;
  CpuKernels<Real> code_;
  int threads_;
};

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);)
    if (line.starts_with("model name")) return line.substr(std::min(line.find(':') + 2, line.size()));
  return "CPU";
}

}  // namespace

std::string CpuBackend::hardware() const {
  return fmt::format("{}, {}, {} thread{}", processor_name(), instructions_.name, threads_,
                     threads_ == 1 ? "" : "s");
}

int CpuBackend::tile(Precision precision) const {
  return precision == Precision::kSingle ? instructions_.single_precision.tile
                                         : instructions_.double_precision.tile;
}

int CpuBackend::histogram_shards(int tiles) const { return std::min(threads_, tiles); }

int CpuBackend::default_chains(int /*nodes*/, int /*rows*/) const {
  // Every chain pays for its own warm-up, so past this many more threads buy little.
  constexpr int kMost = 256;
  return std::min(std::min(threads_, available_threads()) * tile(Precision::kSingle), kMost);
}

Backend::Memory CpuBackend::allocate(std::size_t bytes) const {
  const std::size_t alignment = bytes >= kHugePage ? kHugePage : kCacheLine;
  void* address = nullptr;
  if (posix_memalign(&address, alignment, std::max<std::size_t>(bytes, 1)) != 0) throw std::bad_alloc();
  Memory memory(address, std::free);
  ask_for_huge_pages(address, bytes);
  std::memset(memory.get(), 0, bytes);
  return memory;
}

void CpuBackend::copy(void* to, const void* from, std::size_t bytes) const { std::memcpy(to, from, bytes); }

std::unique_ptr<Runner> CpuBackend::prepare(const AnyWorkspace& workspace, const Program& program) const {
  if (const auto* space = std::get_if<kernels::Workspace<float>>(&workspace))
    return std::make_unique<CpuRunner<float>>(*space, program, instructions_.single_precision, threads_);
  return std::make_unique<CpuRunner<double>>(std::get<kernels::Workspace<double>>(workspace), program,
                                             instructions_.double_precision, threads_);
}

std::vector<kernels::Moments> CpuBackend::moments(const kernels::Summariser& summariser) const {
  std::vector<kernels::Moments> result(summariser.quantities);
  for (int quantity = 0; quantity < summariser.quantities; ++quantity) {
    kernels::Totals totals;
    for (int chain = 0; chain < summariser.chains; ++chain)
      totals = totals + summariser.of_chain(quantity, chain);
    result[quantity] = summariser.moments(totals);
  }
  return result;
}

std::vector<kernels::Interval> CpuBackend::intervals(const kernels::IntervalReader& reader) const {
  std::vector<kernels::Interval> result(reader.nodes);
  for (int node = 0; node < reader.nodes; ++node) result[node] = reader(node);
  return result;
}

int available_threads() {
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace jumpwise

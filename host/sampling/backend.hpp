// What the sampler needs of a device: memory, a way to run launches, and two reductions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "jumpwise/kernels/summary.hpp"
#include "jumpwise/kernels/workspace.hpp"

namespace jumpwise {

enum class Precision { kSingle, kDouble };

using AnyWorkspace = std::variant<kernels::Workspace<float>, kernels::Workspace<double>>;

/// Sweep t runs the launches of entry t modulo the size, one after another.
using Program = std::vector<std::vector<kernels::Launch>>;

/// A program, bound to a workspace.
class Runner {
 public:
  virtual ~Runner() = default;
  /// Runs sweeps, ticking a copy of the clock after each. Returns when they are done.
  virtual void run(kernels::Clock clock, std::int64_t sweeps) = 0;
};

class Backend {
 public:
  using Memory = std::unique_ptr<void, void (*)(void*)>;

  virtual ~Backend() = default;

  virtual std::string id() const = 0;
  virtual std::string hardware() const = 0;
  /// In bytes, if it has memory of its own.
  virtual std::optional<double> memory() const = 0;
  /// Chains that are stored together. Per-chain arrays are padded to whole tiles.
  virtual int tile(Precision precision) const = 0;
  /// Copies of the histograms that its runners fill, for so many tiles.
  virtual int histogram_shards(int tiles) const = 0;
  /// The fewest chains that keep it busy on a problem of this size.
  virtual int default_chains(int nodes, int rows) const = 0;
  /// The blocks that a launch needs to keep it busy with so many chains.
  virtual int blocks_to_fill(int chains) const = 0;

  /// Zeroed, and aligned for any lane.
  virtual Memory allocate(std::size_t bytes) const = 0;
  /// Either address may be the host's or the device's.
  virtual void copy(void* to, const void* from, std::size_t bytes) const = 0;

  virtual std::unique_ptr<Runner> prepare(const AnyWorkspace& workspace, const Program& program) const = 0;
  virtual std::vector<kernels::Moments> moments(const kernels::Summariser& summariser) const = 0;
  virtual std::vector<kernels::Interval> intervals(const kernels::IntervalReader& reader) const = 0;
};

/// An array in a back end's memory.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Backend& backend, std::size_t size)
      : backend_(&backend), size_(size), memory_(backend.allocate(bytes())) {}
  Buffer(const Backend& backend, const std::vector<T>& values) : Buffer(backend, values.size()) {
    write(0, values);
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t bytes() const { return size_ * sizeof(T); }

  void write(std::size_t first, std::span<const T> values) {
    if (!values.empty()) backend_->copy(data() + first, values.data(), values.size_bytes());
  }

  std::vector<T> read(std::size_t first, std::size_t count) const {
    std::vector<T> values(count);
    backend_->copy(values.data(), data() + first, count * sizeof(T));
    return values;
  }

  Buffer clone() const {
    Buffer twin(*backend_, size_);
    backend_->copy(twin.data(), data(), bytes());
    return twin;
  }

 private:
  const Backend* backend_ = nullptr;
  std::size_t size_ = 0;
  Backend::Memory memory_{nullptr, nullptr};
};

/// A table that kernels only read. A back end with no memory of its own reads the host's, which must last.
template <class T>
class SharedTable {
 public:
  SharedTable(const Backend& backend, const std::vector<T>& values)
      : copy_(backend.memory() ? Buffer<T>(backend, values) : Buffer<T>()),
        data_(backend.memory() ? copy_.data() : values.data()),
        bytes_(values.size() * sizeof(T)) {}

  const T* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }

 private:
  Buffer<T> copy_;
  const T* data_;
  std::size_t bytes_;
};

}  // namespace jumpwise

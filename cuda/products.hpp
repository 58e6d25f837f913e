// A dense operator's products over all chains: the residual's refresh, and each block's pull and push. All
// its blocks share rows, so kernels would do them one block after another, a thread a chain. Plain C++, so
// that the layout is tested without a GPU.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sampling/backend.hpp"

namespace jumpwise::gpu {

/// Whether the operator is large and mostly dense. Its dense copy is then at most twice its panels' size.
inline bool product_pays(std::span<const kernels::Panel> panels, int nodes, int rows) {
  constexpr std::int64_t kLeastEntries = 512 * 512;
  const std::int64_t entries = std::int64_t{nodes} * rows;
  std::int64_t stored = 0;
  for (const kernels::Panel& panel : panels) stored += kernels::kPanelWidth * panel.rows.count;
  return entries >= kLeastEntries && 2 * stored >= entries;
}

inline int panel_count(int nodes) { return (nodes + kernels::kPanelWidth - 1) / kernels::kPanelWidth; }

/// The operator's entries, row by row, zeros included.
template <class Real>
struct DenseEntries {
  kernels::ForwardOperator<Real> forward;

  std::size_t size() const { return static_cast<std::size_t>(forward.rows) * forward.nodes; }

  JUMPWISE_INLINE Real operator()(std::size_t index) const {
    const auto row = static_cast<int>(index / forward.nodes);
    const auto node = static_cast<int>(index % forward.nodes);
    const kernels::Panel panel = forward.panels[node / kernels::kPanelWidth];
    const int depth = kernels::wrap(row - panel.rows.first + forward.rows, forward.rows);
    if (depth >= panel.rows.count) return 0;
    return forward.values[panel.offset + depth * kernels::kPanelWidth + node % kernels::kPanelWidth];
  }
};

/// In BLAS's terms: column-major, with matrix i of a batch at data + i * stride.
template <class T>
struct StridedMatrix {
  T* data = nullptr;
  int leading = 0;
  std::int64_t stride = 0;
};

/// C = A B + beta C for each matrix of a batch. A is m by k, and B is k by n once it is transposed, if it is.
template <class Real>
struct Gemm {
  int m = 0;
  int n = 0;
  int k = 0;
  int batch = 0;
  StridedMatrix<const Real> a;
  StridedMatrix<const Real> b;
  StridedMatrix<Real> c;
  bool transpose_b = false;
  Real beta = 1;
};

/// Read column-major, a tile is a matrix with a row for each chain, and DenseEntries is the operator's
/// transpose, which all tiles share. The chains that pad the last tile take part, and nothing reads them.
template <class Real>
class Products {
  static constexpr int kTile = kernels::LaneTraits<Real>::kTile;

 public:
  /// With null `dense_entries` there are no products. `blocks` is the host's copy of the workspace's.
  Products(const kernels::Workspace<Real>& space, const Real* dense_entries,
           std::vector<kernels::Block> blocks)
      : space_(space), dense_(dense_entries), blocks_(std::move(blocks)) {
    space_.outside_products = dense_ != nullptr;
  }

  /// What kernels must run on.
  const kernels::Workspace<Real>& space() const { return space_; }

  /// Calls launch(l) and product(gemm) for the steps of a sweep, in order. One product stands for each run of
  /// kAddToResidual launches, whose blocks must hold every node once.
  template <class OnLaunch, class OnProduct>
  void for_each_step(std::span<const kernels::Launch> sweep, const OnLaunch& launch,
                     const OnProduct& product) const {
    bool in_run = false;
    for (const kernels::Launch& step : sweep) {
      const bool replaced = stands_in_for(step) && step.kernel == kernels::Kernel::kAddToResidual;
      if (replaced && !in_run) product(push(space_.u, 0, space_.forward.nodes));
      in_run = replaced;
      if (replaced) continue;
      for_each_piece(step, [&](int first, int count) { product(pull(first, count)); });
      launch(step);
      for_each_piece(step, [&](int first, int count) { product(push(space_.step, first, count)); });
    }
  }

 private:
  /// Blocks that move against shares of the residual run at once as they are.
  bool stands_in_for(const kernels::Launch& launch) const {
    return dense_ && launch.blocks > 0 && blocks_[launch.first_block].shares == 1;
  }

  template <class Visit>
  void for_each_piece(const kernels::Launch& launch, const Visit& visit) const {
    if (!stands_in_for(launch) || !kernels::pulls_and_pushes(launch.kernel)) return;
    for (const kernels::Block& block : std::span(blocks_).subspan(launch.first_block, launch.blocks)) {
      const int unwrapped = std::min(block.nodes.count, space_.forward.nodes - block.nodes.first);
      visit(block.nodes.first, unwrapped);
      if (unwrapped < block.nodes.count) visit(0, block.nodes.count - unwrapped);
    }
  }

  /// step = A' residual, at `count` nodes from `first`.
  Gemm<Real> pull(int first, int count) const {
    const int rows = space_.forward.rows;
    return {.m = kTile,
            .n = count,
            .k = rows,
            .batch = tiles(),
            .a = tiled<const Real>(space_.residual, 0, rows),
            .b = operator_from(first),
            .c = tiled<Real>(space_.step, first, space_.forward.nodes),
            .transpose_b = true,
            .beta = 0};
  }

  /// residual += A change, likewise.
  Gemm<Real> push(const Real* change, int first, int count) const {
    const int rows = space_.forward.rows;
    return {.m = kTile,
            .n = rows,
            .k = count,
            .batch = tiles(),
            .a = tiled<const Real>(change, first, space_.forward.nodes),
            .b = operator_from(first),
            .c = tiled<Real>(space_.residual, 0, rows)};
  }

  int tiles() const { return (space_.chains + kTile - 1) / kTile; }
  StridedMatrix<const Real> operator_from(int node) const { return {dense_ + node, space_.forward.nodes, 0}; }

  template <class T>
  static StridedMatrix<T> tiled(T* array, int first, int length) {
    return {array + std::int64_t{kTile} * first, kTile, std::int64_t{kTile} * length};
  }

  kernels::Workspace<Real> space_;
  const Real* dense_;
  std::vector<kernels::Block> blocks_;
};

/// The blocks that a program refers to, from a back end's memory.
inline std::vector<kernels::Block> read_blocks(const Backend& backend, const kernels::Block* blocks,
                                               const Program& program) {
  std::size_t count = 0;
  for (const auto& sweep : program)
    for (const kernels::Launch& launch : sweep)
      count = std::max<std::size_t>(count, launch.first_block + launch.blocks);
  std::vector<kernels::Block> copy(count);
  if (count > 0) backend.copy(copy.data(), blocks, count * sizeof(kernels::Block));
  return copy;
}

}  // namespace jumpwise::gpu

// Lays out the coarse cells of kernels/coarse_cell.hpp, and their windows.
#pragma once

#include <vector>

#include "jumpwise/kernels/workspace.hpp"
#include "model/problem.hpp"
#include "sampling/move_set.hpp"
#include "sampling/panels.hpp"

namespace jumpwise {

/// The host's copy of kernels::CoarseGrids. The moments are before the matrix's gain.
struct CoarseTables {
  std::vector<kernels::CoarseCell> cells;
  std::vector<double> moments;
  int slots = 0;
  int responses = 0;
};

class CoarseTiling {
 public:
  /// Adds itself to the tables. A `shifted` grid has its borders where the other has none.
  CoarseTiling(const Problem& problem, const PanelLayout& layout, CoarseLevel level, bool shifted,
               CoarseTables& tables);

  /// A block for each coarse cell.
  const std::vector<kernels::Block>& cells() const { return cells_; }
  /// End to end, with a border `offset` coarse cells from the first.
  std::vector<kernels::Block> windows(int offset) const;

 private:
  kernels::Block window(int first, int size) const;

  const Problem& problem_;
  const CoarseTables& tables_;
  std::vector<kernels::Block> cells_;
};

}  // namespace jumpwise

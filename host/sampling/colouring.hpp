#pragma once

#include <vector>

#include "jumpwise/kernels/workspace.hpp"
#include "sampling/line_table.hpp"

namespace jumpwise {

/// The sizes of what blocks may share, and how far beyond its own nodes a block reads.
struct Sharing {
  int nodes = 0;
  int rows = 0;
  int reach = 1;
  int terms = 0;
  const LineTable* effects = nullptr;  ///< Of the atoms that blocks name, if they name any.
  int shares = 1;                      ///< Of the residual.
};

/// Splits blocks into colours. Within one, no two blocks have in common a stored term or a row of one share,
/// and none reads a node that another moves.
std::vector<std::vector<kernels::Block>> colour_blocks(const std::vector<kernels::Block>& blocks,
                                                       const Sharing& sharing);

}  // namespace jumpwise

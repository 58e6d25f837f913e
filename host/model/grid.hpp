#pragma once

#include <limits>

#include "jumpwise/options.hpp"

namespace jumpwise {

/// What a prior asks of the grid.
struct GridNeeds {
  int zero_nodes = 0;  ///< Nodes that stand for a zero boundary, for moves that read their neighbours.
  bool power_of_two = false;
  int most_nodes = std::numeric_limits<int>::max();  ///< With the margins.
  int entries_per_node = 0;                          ///< In its terms, where they are more than a few.
};

/// The nodes, numbered around a ring. Periodic ends are the plain ring. Free ends add a margin on each side
/// and cut the ring between the two. Zero ends may add pinned nodes at the start, where u stays 0 and v
/// stays 1.
struct Grid {
  Boundary boundary = Boundary::kFree;
  int reported = 0;  ///< N
  int margin = 0;    ///< Nodes before the first reported one.
  int size = 0;      ///< All nodes.
  int padding = 0;   ///< The last of them, which only the prior sees.
  double start = 0;  ///< Where the first reported node lies.
  double length = 0;

  double spacing() const { return length / reported; }
  double position(double node) const { return start + (node - margin) * spacing(); }
  bool is_reported(int node) const { return node >= margin && node < margin + reported; }
  int pinned() const { return boundary == Boundary::kZero ? margin : 0; }
  /// Whether the last node is a neighbour of the first.
  bool closed() const { return pinned() > 0 || (boundary == Boundary::kPeriodic && padding == 0); }
};

/// `free_margin` is the nodes on each side where the ends are free. Throws InputError if the prior takes
/// no grid so large.
Grid make_grid(double start, double length, int nodes, Boundary boundary, int free_margin, GridNeeds needs);

}  // namespace jumpwise

// Which blocks a sweep moves, and in what order. It is the same for every chain.
#pragma once

#include <vector>

#include "jumpwise/kernels/workspace.hpp"
#include "model/problem.hpp"
#include "sampling/atom_maker.hpp"
#include "sampling/backend.hpp"
#include "sampling/coarse_tiling.hpp"
#include "sampling/image_atoms.hpp"
#include "sampling/move_set.hpp"
#include "sampling/nested_tables.hpp"
#include "sampling/panels.hpp"

namespace jumpwise {

/// Sweeps before the tilings repeat. The residual is recomputed at the start of each such cycle.
inline constexpr int kCycle = 8;

using Sweep = std::vector<kernels::Launch>;

inline void append(Sweep& sweep, const Sweep& more) { sweep.insert(sweep.end(), more.begin(), more.end()); }

/// A cycle of sweeps, and the blocks that their launches refer to.
struct Timetable {
  std::vector<kernels::Block> blocks;
  Program program;

  /// Appends a launch to a sweep, unless it has no blocks. Each block gets a number, and so random draws, of
  /// its own.
  void add(std::vector<kernels::Launch>& sweep, kernels::Kernel kernel,
           const std::vector<kernels::Block>& more);
};

struct Schedule {
  MoveSet moves;
  PanelLayout layout;
  std::vector<double> grams;  ///< Of the problem's matrix, before its gain.
  double stiffest_cell = 0;   ///< The greatest entry in a window's.
  AtomTables atoms;
  Timetable timetable;
  NestedTables nested = {};
  CoarseTables coarse = {};
  ImageAtomTables image = {};
  int most_shares = 1;

  bool has(kernels::Kernel kernel) const;
};

/// The problem must outlive the schedule.
Schedule make_schedule(const Problem& problem, const MoveSet& moves);

/// A ring cut into consecutive spans of at most `length`.
std::vector<kernels::Span> split(int size, int length);

}  // namespace jumpwise

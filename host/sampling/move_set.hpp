#pragma once

#include <vector>

#include "jumpwise/options.hpp"
#include "model/problem.hpp"

namespace jumpwise {

/// A grid of coarse cells; see kernels/coarse_cell.hpp.
struct CoarseLevel {
  int stride = 0;  ///< The most cells in a coarse one.
  bool pick = false;

  bool operator==(const CoarseLevel&) const = default;
};

/// Which moves a sweep has. Widths are half-widths, in cells.
struct MoveSet {
  Method method = Method::kAuto;
  int widest_hat = 0;
  int widest_bridge = 0;
  bool lift = false;
  double atom_gain = 0;  ///< The gain for which atoms are made, or 0 for none.
  Basis basis = Basis::kNodal;
  std::vector<CoarseLevel> coarse = {};
  int window_period = 1;  ///< In sweeps.
  /// While a launch has fewer blocks, the residual is split into shares; see kernels/shares.hpp.
  int blocks_to_fill = 1;
  /// The most shares with which a block of one node still hardly feels the data. It falls as the square of
  /// the nodes.
  double harmless_shares = 1;
  int mirrors = 0;  ///< Passes of over-relaxation in an image's sweep.

  /// Whether these would do in place of others, so that a schedule lasts while values settle.
  bool serves_for(const MoveSet& wanted) const {
    constexpr double kLeeway = 2.5;
    return widest_hat == wanted.widest_hat && widest_bridge == wanted.widest_bridge && lift == wanted.lift &&
           coarse == wanted.coarse && atom_gain <= kLeeway * wanted.atom_gain &&
           wanted.atom_gain <= kLeeway * atom_gain;
  }
};

/// Leaves out the scales at which the data, or v's prior, already make the posterior's parts independent.
MoveSet choose_moves(const Problem& problem, const Parameters& parameters, Method method,
                     Basis basis = Basis::kNodal);

}  // namespace jumpwise

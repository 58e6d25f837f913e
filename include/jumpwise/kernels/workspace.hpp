// Everything that kernels read and write. The arrays belong to the caller, on the host or on a device.
#pragma once

#include <cstdint>

#include "jumpwise/kernels/forward_operator.hpp"
#include "jumpwise/kernels/lanes.hpp"
#include "jumpwise/kernels/nested_bases.hpp"
#include "jumpwise/kernels/prior.hpp"
#include "jumpwise/kernels/random.hpp"
#include "jumpwise/kernels/ring.hpp"
#include "jumpwise/kernels/stencils.hpp"

namespace jumpwise::kernels {

inline constexpr int kWindowCells = 32;

/// Kinks are to second differences what edges are to first ones.
enum class Kernel {
  kClearResidual,
  kAddToResidual,
  kSplitResidual,
  kJoinResidual,
  kTerms,
  kRingSums,
  kWeights,
  kEdgeWindow,
  kWeightWindow,
  kKinkWindow,
  kCoarsen,
  kCoarseWindow,
  kCoarseKinkWindow,
  kProlong,
  kHat,
  kKinkHat,
  kLift,
  kBridge,
  kAtoms,
  kScam,
  kScamAtoms,
  kNestedScam,
  kProjectImage,
  kHiddenTerms,
  kImageDraws,
  kImageMirrors,
  kImageLeaps,
  kTallyNodes,
  kTallyJumps,
  kEnergy
};

JUMPWISE_INLINE constexpr bool is_window(Kernel kernel) {
  return kernel == Kernel::kEdgeWindow || kernel == Kernel::kWeightWindow || kernel == Kernel::kKinkWindow;
}

JUMPWISE_INLINE constexpr bool is_coarse_window(Kernel kernel) {
  return kernel == Kernel::kCoarseWindow || kernel == Kernel::kCoarseKinkWindow;
}

/// Whether it meets the data only in one Work::pull at its start and one Work::push at its end.
JUMPWISE_INLINE constexpr bool pulls_and_pushes(Kernel kernel) {
  return is_window(kernel) || kernel == Kernel::kAtoms || kernel == Kernel::kScam ||
         kernel == Kernel::kScamAtoms;
}

/// The nodes that it reads beyond each end of its block.
JUMPWISE_INLINE constexpr int reach_of(Kernel kernel) {
  return kernel == Kernel::kKinkWindow || kernel == Kernel::kKinkHat ? 2 : 1;
}

/// A work item is one block for one lane. A move changes the block's nodes, and touches only the block's
/// rows.
struct Block {
  Span nodes;
  Span rows;
  int pivot = 0;          ///< A window's hinge or a hat's apex, counted from the node before the block.
  std::size_t table = 0;  ///< Where its Gram matrix starts; for a jump, its number.
  Span lines = {};        ///< Its atoms or its coarse cells, or the terms that it recomputes.
  int shares = 1;         ///< That the residual is split into; see shares.hpp.
  int share = 0;          ///< The one that it moves against.
};

/// A run of cells that moves as one; see coarse_cell.hpp.
struct CoarseCell {
  Span rows;
  int cells = 0;
  int slot = 0;      ///< Where a chain keeps its state.
  int response = 0;  ///< And what its rows see of its shape.
  std::size_t moments =
      0;  ///< Where the table has what they see of a lift of its nodes, and then of a slope.
  bool pick = false;
  bool cut = false;  ///< Whether it is the cut between free ends.
};

template <class Real>
struct CoarseGrids {
  const CoarseCell* cells = nullptr;
  const Real* moments = nullptr;
  int slots = 0;  ///< The most that any one grid needs, since they take turns. Likewise `responses`.
  int responses = 0;
};

/// An image's atoms are its nodes, and then the regions. Their shapes and effects are the workspace's.
template <class Real>
struct ImageAtoms {
  Stencils pixels;   ///< The forward matrix, before its gain.
  Stencils regions;  ///< That times each region's shape.
  /// A block with rows is a strip: the rows are its lines, and its pixels meet the data only through those.
  Stencils lines;
  Stencils pixels_on_lines;
  Real gain = 1;
  const int* order = nullptr;  ///< A block's lines are places in this list of atoms.
};

/// Blocks that have in common no row of a residual and no prior term, and so may run at once or in any order.
struct Launch {
  Kernel kernel = Kernel::kEdgeWindow;
  int first_block = 0;
  int blocks = 0;
};

template <class Real>
struct ScamSettings {
  std::int64_t burn_in = 0;  ///< Sweeps before the proposals adapt.
  Real least_u_variance = 0;
  Real least_v_variance = 0;
};

/// Draws of a node are summed as differences from `centre`, and binned on a scale of 1 / `inverse_spread`.
template <class Real>
struct Ruler {
  Real centre = 0;
  Real inverse_spread = 1;
};

/// A draw has the jump when u rises by more than `threshold` after multiplying by `sign`.
template <class Real>
struct JumpTest {
  Real sign = 1;
  Real threshold = 0;
};

template <class Real>
struct Tally {
  int quantities =
      0;  ///< u at each node, then the edge field if there is one, then kJumpQuantities for each jump.
  double* sums = nullptr;
  double* squares = nullptr;
  double* accepted = nullptr;  ///< One a chain, like `proposed` and `energy`.
  double* proposed = nullptr;
  double* energy = nullptr;
  const Ruler<Real>* rulers = nullptr;
  const JumpTest<Real>* jumps = nullptr;
  std::uint32_t* histograms = nullptr;  ///< kBins for each node, shared by chains.
};

/// Which sweep it is, and whether its draws go into the histograms.
struct Clock {
  std::int64_t sweep = 0;
  std::int64_t next_binned = 0;
  std::int64_t bin_every = 1;

  JUMPWISE_INLINE bool binning() const { return sweep == next_binned; }
  JUMPWISE_INLINE void tick() {
    if (binning()) next_binned += bin_every;
    ++sweep;
  }
};

template <class Real>
struct Workspace {
  ForwardOperator<Real> forward;
  Prior<Real> prior;
  ScamSettings<Real> scam;
  const Block* blocks = nullptr;
  const Real* grams = nullptr;
  SparseLines<Real> shapes;   ///< Each atom's change of u.
  SparseLines<Real> effects;  ///< And of the terms.
  NestedBases<Real> nested;
  CoarseGrids<Real> coarse;
  ImageAtoms<Real> image;
  int most_shares = 1;
  /// Whether the back end does pulls and pushes itself, as products over all chains, by way of `step`.
  bool outside_products = false;
  std::uint64_t seed = 0;
  int chains = 0;

  Real* u = nullptr;
  Real* v = nullptr;
  Real* residual = nullptr;  ///< A u - data.
  Real* step = nullptr;      ///< Scratch, one a node: a proposed change of u.
  Real* response = nullptr;  ///< Scratch, one a row and share: A times `step`.
  Real* shares = nullptr;
  Real* lines = nullptr;  ///< Scratch, two a row: a strip's lines as they are, and as they were.
  Real* coarse_states = nullptr;
  Real* coarse_responses = nullptr;
  Real* history = nullptr;       ///< SCAM's running mean and variance of each component.
  Real* coefficients = nullptr;  ///< Of v in its nested basis.
  Real* terms = nullptr;
  Real* hidden = nullptr;     ///< For each of an image's terms.
  Real* ring_sums = nullptr;  ///< For a finite q.
  Real* old_u = nullptr;      ///< Scratch, for a veto.
  Real* old_v = nullptr;
  Tally<Real> tally;
};

}  // namespace jumpwise::kernels

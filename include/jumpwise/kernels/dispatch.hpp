// The one table from a kernel's name to its code, for every back end.
#pragma once

#include <type_traits>

#include "jumpwise/kernels/atoms.hpp"
#include "jumpwise/kernels/bridge.hpp"
#include "jumpwise/kernels/coarse_window.hpp"
#include "jumpwise/kernels/hat.hpp"
#include "jumpwise/kernels/hidden_terms.hpp"
#include "jumpwise/kernels/image_moves.hpp"
#include "jumpwise/kernels/nested_scam.hpp"
#include "jumpwise/kernels/scam.hpp"
#include "jumpwise/kernels/shares.hpp"
#include "jumpwise/kernels/tally.hpp"
#include "jumpwise/kernels/upkeep.hpp"
#include "jumpwise/kernels/window.hpp"
#include "jumpwise/kernels/workspace.hpp"

namespace jumpwise::kernels {

template <Kernel Which, class Lane>
JUMPWISE_INLINE void keep_books(Work<Lane>& work) {
  if constexpr (Which == Kernel::kClearResidual) clear_residual(work);
  if constexpr (Which == Kernel::kAddToResidual) add_to_residual(work);
  if constexpr (Which == Kernel::kProjectImage) ImageMoves<Lane>(work).project();
  if constexpr (Which == Kernel::kSplitResidual) split_residual(work);
  if constexpr (Which == Kernel::kJoinResidual) join_residual(work);
  if constexpr (Which == Kernel::kTerms) recompute_terms(work);
  if constexpr (Which == Kernel::kRingSums) recompute_ring_sums(work);
  if constexpr (Which == Kernel::kTallyNodes) tally_nodes(work);
  if constexpr (Which == Kernel::kTallyJumps) tally_jump(work);
  if constexpr (Which == Kernel::kEnergy) add_energy(work);
}

template <Kernel Which, class Lane>
JUMPWISE_INLINE void make_move(Work<Lane>& work) {
  // Second differences are beyond single precision, and the host never asks for them in it.
  constexpr bool kKinks = sizeof(RealOf<Lane>) > sizeof(float);
  if constexpr (Which == Kernel::kWeights) draw_weights(work);
  if constexpr (Which == Kernel::kEdgeWindow) Window<Lane, EdgeField<Lane, kWindowCells>>(work).run();
  if constexpr (Which == Kernel::kWeightWindow) Window<Lane, WeightField<Lane, kWindowCells, 1>>(work).run();
  if constexpr (Which == Kernel::kKinkWindow && kKinks)
    Window<Lane, WeightField<Lane, kWindowCells, 2>>(work).run();
  if constexpr (Which == Kernel::kCoarsen) Coarsening<Lane>(work).coarsen();
  if constexpr (Which == Kernel::kCoarseWindow) CoarseWindow<Lane, 1>(work).run();
  if constexpr (Which == Kernel::kCoarseKinkWindow && kKinks) CoarseWindow<Lane, 2>(work).run();
  if constexpr (Which == Kernel::kProlong) Coarsening<Lane>(work).prolong();
  if constexpr (Which == Kernel::kHat) draw_hat(work);
  if constexpr (Which == Kernel::kKinkHat && kKinks) draw_kink_hat(work);
  if constexpr (Which == Kernel::kLift) draw_lift(work);
  if constexpr (Which == Kernel::kBridge) Bridge<Lane>(work).run();
  if constexpr (Which == Kernel::kAtoms) Atoms<Lane>(work).run();
  if constexpr (Which == Kernel::kScam) Scam<Lane>(work).run();
  if constexpr (Which == Kernel::kScamAtoms) Atoms<Lane>(work).run_scam();
  if constexpr (Which == Kernel::kNestedScam) NestedScam<Lane>(work).run();
}

template <Kernel Which, class Lane>
JUMPWISE_INLINE void move_image(Work<Lane>& work) {
  if constexpr (Which == Kernel::kHiddenTerms) draw_hidden_terms(work);
  if constexpr (Which == Kernel::kImageDraws) ImageMoves<Lane>(work).draw();
  if constexpr (Which == Kernel::kImageMirrors) ImageMoves<Lane>(work).mirror();
  if constexpr (Which == Kernel::kImageLeaps) ImageMoves<Lane>(work).leap();
}

/// A kernel is in one of the three lists above.
template <Kernel Which, class Lane>
JUMPWISE_KERNEL void run_block(const Workspace<RealOf<Lane>>& space, int chain, int block,
                               const Clock& clock) {
  Work<Lane> work(space, chain, block, clock, reach_of(Which));
  keep_books<Which>(work);
  make_move<Which>(work);
  move_image<Which>(work);
}

/// Calls visit(std::integral_constant<Kernel, which>).
template <int Index = 0, class Visit>
void with_kernel(Kernel which, const Visit& visit) {
  constexpr auto kKernel = static_cast<Kernel>(Index);
  if (which == kKernel)
    visit(std::integral_constant<Kernel, kKernel>{});
  else if constexpr (kKernel != Kernel::kEnergy)
    with_kernel<Index + 1>(which, visit);
}

}  // namespace jumpwise::kernels

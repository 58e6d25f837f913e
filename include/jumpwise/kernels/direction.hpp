#pragma once

#include "jumpwise/kernels/line.hpp"
#include "jumpwise/kernels/veto.hpp"

namespace jumpwise::kernels {

/// A change of u over a block of any length, held in the chain's scratch. Blocks of one launch share no node
/// and no row, so they share no scratch either.
template <class Lane>
class Direction {
 public:
  JUMPWISE_INLINE explicit Direction(const Work<Lane>& work)
      : work_(work),
        step_(work.nodal(work.space.step)),
        response_(work.share(work.space.response, work.block.share)) {}

  /// At the work item's node i.
  JUMPWISE_INLINE Lane& operator[](int i) const { return step_[work_.node(i)]; }

  /// The misfit along it.
  JUMPWISE_INLINE LineEnergy<Lane> measure() const {
    const auto& forward = work_.space.forward;
    for_each_place(work_.block.rows, forward.rows, [&](int row) { response_[row] = Lane(0); });
    forward.push(work_.block.nodes, response_, [&](int i) { return (*this)[work_.reach + i]; });
    LineEnergy<Lane> misfit;
    for_each_place(work_.block.rows, forward.rows, [&](int row) {
      misfit.slope += response_[row] * work_.residual[row];
      misfit.curvature += square(response_[row]);
    });
    return {work_.shares() * misfit.slope, work_.shares() * misfit.curvature};
  }

  /// Follows measure(). Returns 1 where the veto lets the move stand.
  JUMPWISE_INLINE Lane advance(const Lane& t, const Veto<Lane>& veto) const {
    const auto& forward = work_.space.forward;
    for_each_place(work_.block.nodes, forward.nodes, [&](int node) { work_.u[node] += t * step_[node]; });
    const Lane stands = veto.settle();
    const Lane done = t * stands;
    for_each_place(work_.block.rows, forward.rows,
                   [&](int row) { work_.residual[row] += done * response_[row]; });
    return stands;
  }

 private:
  const Work<Lane>& work_;
  Field<Lane> step_;
  Field<Lane> response_;
};

}  // namespace jumpwise::kernels

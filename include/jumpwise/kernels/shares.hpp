// Lets blocks that see the same data move at once. On a fine grid hundreds of them do, and a GPU would stand
// idle while they took turns.
//
// The residual r is split at random into n shares that add up to it, each with energy n r_k^2 / 2. Those are
// independent normal variables whose sum has the misfit's energy r^2 / 2, so drawing them given their sum is
// exact. A block then moves against one share, and at the end the shares are added up again. The price is
// that each block feels the data n times as strongly, which is nothing where it is too small for them to see.
#pragma once

#include "jumpwise/kernels/work.hpp"

namespace jumpwise::kernels {

/// In both, the block has the rows, and as its pivot the number of shares.
template <class Lane>
JUMPWISE_KERNEL void split_residual(Work<Lane>& work) {
  using Real = RealOf<Lane>;
  const int shares = work.block.pivot;
  const Real part = Real(1) / static_cast<Real>(shares);
  for_each_place(work.block.rows, work.space.forward.rows, [&](int row) {
    Lane missing = work.residual[row];
    for (int first = 0; first < shares; first += 4) {
      const Four<Lane> noise = work.random.normals();
      JUMPWISE_UNROLL
      for (int j = 0; j < 4; ++j)
        if (first + j < shares)
          missing -= work.share(work.space.shares, first + j)[row] = sqrt(part) * noise.at[j];
    }
    for (int k = 0; k < shares; ++k) work.share(work.space.shares, k)[row] += part * missing;
  });
}

template <class Lane>
JUMPWISE_KERNEL void join_residual(const Work<Lane>& work) {
  for_each_place(work.block.rows, work.space.forward.rows, [&](int row) {
    Lane sum(0);
    for (int k = 0; k < work.block.pivot; ++k) sum += work.share(work.space.shares, k)[row];
    work.residual[row] = sum;
  });
}

}  // namespace jumpwise::kernels

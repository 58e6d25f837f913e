// An image's forward matrix. A pixel meets a few cells of every angle, so its column is a list and not a run.
// Columns that differ only by a shift, as under a blur, share one list.
#pragma once

#include <cstddef>

#include "jumpwise/kernels/lanes.hpp"

namespace jumpwise::kernels {

/// Single precision halves the traffic. The matrix is defined as these rounded weights, for the host too.
struct Tap {
  int offset = 0;
  float weight = 0;
};

struct Stencil {
  std::size_t start = 0;  ///< Of its taps.
  int taps = 0;
  int first = 0;  ///< The row that their offsets count from.
  double squared_norm = 0;
};

struct Stencils {
  const Stencil* columns = nullptr;
  const Tap* taps = nullptr;

  /// Four sums hide the latency of an addition.
  template <class Lane>
  JUMPWISE_INLINE Lane dot(int column, const Field<Lane>& rows) const {
    const Stencil stencil = columns[column];
    const Tap* tap = taps + stencil.start;
    const Field<Lane> own = rows.from(stencil.first);
    const auto term = [&](int i) { return static_cast<RealOf<Lane>>(tap[i].weight) * own[tap[i].offset]; };
    Lane sums[4] = {};
    int i = 0;
    for (; i + 4 <= stencil.taps; i += 4) {
      JUMPWISE_UNROLL
      for (int j = 0; j < 4; ++j) sums[j] += term(i + j);
    }
    for (; i < stencil.taps; ++i) sums[0] += term(i);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  /// rows += times * column. Four are loaded before any is stored, which a GPU could not otherwise overlap.
  template <class Lane>
  JUMPWISE_INLINE void add(int column, Lane times, const Field<Lane>& rows) const {
    const Stencil stencil = columns[column];
    const Tap* tap = taps + stencil.start;
    const Field<Lane> own = rows.from(stencil.first);
    const auto moved = [&](Tap one) {
      return own[one.offset] + static_cast<RealOf<Lane>>(one.weight) * times;
    };
    int i = 0;
    for (; i + 4 <= stencil.taps; i += 4) {
      const Tap four[4] = {tap[i], tap[i + 1], tap[i + 2], tap[i + 3]};
      const Lane values[4] = {moved(four[0]), moved(four[1]), moved(four[2]), moved(four[3])};
      JUMPWISE_UNROLL
      for (int j = 0; j < 4; ++j) own[four[j].offset] = values[j];
    }
    for (; i < stencil.taps; ++i) own[tap[i].offset] = moved(tap[i]);
  }
};

}  // namespace jumpwise::kernels

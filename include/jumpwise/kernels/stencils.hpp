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
    const auto change = [&](int i) { return static_cast<RealOf<Lane>>(tap[i].weight) * times; };
    int i = 0;
    for (; i + 4 <= stencil.taps; i += 4) {
      Lane& a = own[tap[i].offset];
      Lane& b = own[tap[i + 1].offset];
      Lane& c = own[tap[i + 2].offset];
      Lane& d = own[tap[i + 3].offset];
      const Lane new_a = a + change(i);
      const Lane new_b = b + change(i + 1);
      const Lane new_c = c + change(i + 2);
      d += change(i + 3);
      a = new_a;
      b = new_b;
      c = new_c;
    }
    for (; i < stencil.taps; ++i) own[tap[i].offset] += change(i);
  }
};

}  // namespace jumpwise::kernels

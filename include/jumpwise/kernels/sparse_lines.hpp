#pragma once

#include <type_traits>

#include "jumpwise/kernels/lanes.hpp"

namespace jumpwise::kernels {

/// Consecutive entries of a sparse vector.
struct Stretch {
  int first = 0;
  int count = 0;
  std::size_t offset = 0;  ///< Of its values.
};

template <int Value>
using Count = std::integral_constant<int, Value>;

/// Sparse vectors that all chains share. They are stored in stretches, so that loops over them read no
/// indices.
template <class Real>
struct SparseLines {
  const int* starts = nullptr;  ///< Each line's first stretch, and one past the last line's.
  const Stretch* stretches = nullptr;
  const Real* values = nullptr;

  /// Calls visit(index, value) along a line.
  template <class Visit>
  JUMPWISE_INLINE void for_each(int line, const Visit& visit) const {
    for (int s = starts[line]; s < starts[line + 1]; ++s) {
      const Stretch stretch = stretches[s];
      for (int i = 0; i < stretch.count; ++i) visit(stretch.first + i, values[stretch.offset + i]);
    }
  }

  /// Calls visit(first index, values, count) for neighbours along a line, `Size` at a time where there are as
  /// many, and else singly. The count is known when compiling, so that loops over it unroll.
  template <int Size, class Visit>
  JUMPWISE_INLINE void for_each_group(int line, const Visit& visit) const {
    for (int s = starts[line]; s < starts[line + 1]; ++s) {
      const Stretch stretch = stretches[s];
      const Real* own = values + stretch.offset;
      int i = 0;
      for (; i + Size <= stretch.count; i += Size) visit(stretch.first + i, own + i, Count<Size>{});
      for (; i < stretch.count; ++i) visit(stretch.first + i, own + i, Count<1>{});
    }
  }

  JUMPWISE_INLINE int entries(int line) const {
    if (starts[line] == starts[line + 1]) return 0;
    const Stretch last = stretches[starts[line + 1] - 1];
    return static_cast<int>(last.offset - stretches[starts[line]].offset) + last.count;
  }

  template <class Lane>
  JUMPWISE_INLINE Lane dot(int line, const Field<Lane>& field) const {
    Lane sum(0);
    for_each(line, [&](int index, Real value) { sum += value * field[index]; });
    return sum;
  }

  /// field += times * line
  template <class Lane>
  JUMPWISE_INLINE void add(int line, Lane times, Field<Lane> field) const {
    for_each_group<4>(line, [&](int first, const Real* own, auto count) {
      JUMPWISE_UNROLL
      for (int i = 0; i < decltype(count)::value; ++i) field[first + i] += own[i] * times;
    });
  }
};

}  // namespace jumpwise::kernels

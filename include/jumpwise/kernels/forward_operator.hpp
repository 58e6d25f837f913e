// The measurement, in units where the misfit is |A u - data|^2 / 2. Moves reach it by pull and push alone.
#pragma once

#include <type_traits>

#include "jumpwise/kernels/lanes.hpp"
#include "jumpwise/kernels/ring.hpp"

namespace jumpwise::kernels {

/// Neighbouring columns are stored together, so that one load of a residual serves them all.
inline constexpr int kPanelWidth = 4;

struct Panel {
  Span rows;
  std::size_t offset = 0;  ///< Of its values, which are row by row.
};

template <class Real>
struct ForwardOperator {
  int nodes = 0;
  int rows = 0;
  const Panel* panels = nullptr;
  const Real* values = nullptr;
  const Real* data = nullptr;

  /// Calls take(i, (A' r)[node i of the span]).
  template <class Lane, class Take>
  JUMPWISE_INLINE void pull(Span span, const Field<Lane>& r, const Take& take) const {
    for_each_panel(span, [&](const Panel& panel, int base, int begin, int end) {
      Lane sums[kPanelWidth] = {};
      for_each_row(panel, [&](int row, const Real* entries) {
        JUMPWISE_UNROLL
        for (int q = 0; q < kPanelWidth; ++q) sums[q] += entries[q] * r[row];
      });
      JUMPWISE_UNROLL
      for (int q = 0; q < kPanelWidth; ++q)
        if (base + q >= begin && base + q < end) take(base + q, sums[q]);
    });
  }

  /// r += A du, where du is change(i) at node i of the span. It asks for each once, in order.
  template <class Rows, class Change>
  JUMPWISE_INLINE void push(Span span, const Rows& r, const Change& change) const {
    using Lane = std::remove_reference_t<decltype(r[0])>;
    for_each_panel(span, [&](const Panel& panel, int base, int begin, int end) {
      Lane du[kPanelWidth] = {};
      JUMPWISE_UNROLL
      for (int q = 0; q < kPanelWidth; ++q)
        if (base + q >= begin && base + q < end) du[q] = change(base + q);
      for_each_row(panel, [&](int row, const Real* entries) {
        Lane sum = r[row];
        JUMPWISE_UNROLL
        for (int q = 0; q < kPanelWidth; ++q) sum += entries[q] * du[q];
        r[row] = sum;
      });
    });
  }

 private:
  /// visit(panel, base, begin, end): its column q is the span's node base + q, if that is in [begin, end).
  template <class Visit>
  JUMPWISE_INLINE void for_each_panel(Span span, const Visit& visit) const {
    for_each_piece(span, nodes, [&](int first, int count, int done) {
      for (int p = first / kPanelWidth; p * kPanelWidth < first + count; ++p)
        visit(panels[p], p * kPanelWidth - first + done, done, done + count);
    });
  }

  template <class Visit>
  JUMPWISE_INLINE void for_each_row(const Panel& panel, const Visit& visit) const {
    const Real* entries = values + panel.offset;
    for_each_place(panel.rows, rows, [&](int row) {
      visit(row, entries);
      entries += kPanelWidth;
    });
  }
};

}  // namespace jumpwise::kernels

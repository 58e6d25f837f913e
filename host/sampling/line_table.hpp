#pragma once

#include <algorithm>
#include <vector>

#include "jumpwise/kernels/ring.hpp"
#include "jumpwise/kernels/sparse_lines.hpp"

namespace jumpwise {

/// The host's copy of kernels::SparseLines.
struct LineTable {
  std::vector<int> starts{0};
  std::vector<kernels::Stretch> stretches;
  std::vector<double> values;

  int lines() const { return static_cast<int>(starts.size()) - 1; }
  kernels::SparseLines<double> view() const { return {starts.data(), stretches.data(), values.data()}; }

  /// To the open line, in rising order.
  void add(int index, double value) {
    const bool continues =
        std::ssize(stretches) > starts.back() && stretches.back().first + stretches.back().count == index;
    if (!continues) stretches.push_back({index, 0, values.size()});
    ++stretches.back().count;
    values.push_back(value);
  }

  void end_line() { starts.push_back(static_cast<int>(stretches.size())); }

  /// Where these lines have entries, in rising spans that do not touch.
  std::vector<kernels::Span> spans(kernels::Span of_lines) const {
    std::vector<kernels::Stretch> sorted(stretches.begin() + starts[of_lines.first],
                                         stretches.begin() + starts[of_lines.first + of_lines.count]);
    std::ranges::sort(sorted, {}, &kernels::Stretch::first);
    std::vector<kernels::Span> result;
    for (const kernels::Stretch& next : sorted) {
      if (result.empty() || next.first > result.back().first + result.back().count)
        result.push_back({next.first, 0});
      result.back().count = std::max(result.back().count, next.first + next.count - result.back().first);
    }
    return result;
  }
};

}  // namespace jumpwise

#pragma once

#include <algorithm>
#include <cmath>

#include "jumpwise/options.hpp"

namespace jumpwise {

inline int longest_side(ImageSize size) { return std::max(size.rows, size.columns); }

/// Of the same proportions, to the nearest pixel.
inline ImageSize with_longest_side(ImageSize size, int side) {
  const auto scaled = [&](int count) {
    return std::max(std::min(side, 1),
                    static_cast<int>(std::lround(static_cast<double>(count) * side / longest_side(size))));
  };
  return {scaled(size.rows), scaled(size.columns)};
}

}  // namespace jumpwise

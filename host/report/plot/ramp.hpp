#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace jumpwise {

/// For series that have an order: from light on the first to dark on the last, along viridis.
inline std::string_view ramp_colour(std::size_t index, std::size_t count) {
  constexpr auto kRamp =
      std::to_array<std::string_view>({"#c2df23", "#86d549", "#52c569", "#2ab07f", "#1e9b8a", "#25858e",
                                       "#2d708e", "#38588c", "#433e85", "#482173", "#440154"});
  return kRamp[kRamp.size() - 1 -
               (count - 1 - index) * (kRamp.size() - 1) / std::max<std::size_t>(count - 1, 1)];
}

}  // namespace jumpwise

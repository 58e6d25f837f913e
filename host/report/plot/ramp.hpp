#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace jumpwise {

/// From light to dark, at even steps.
inline constexpr auto kViridis =
    std::to_array<std::string_view>({"#fde725", "#c2df23", "#86d549", "#52c569", "#2ab07f", "#1e9b8a",
                                     "#25858e", "#2d708e", "#38588c", "#433e85", "#482173", "#440154"});

/// For series that have an order: from light on the first to dark on the last. Yellow is too pale for a line.
inline std::string_view ramp_colour(std::size_t index, std::size_t count) {
  return kViridis[kViridis.size() - 1 -
                  (count - 1 - index) * (kViridis.size() - 2) / std::max<std::size_t>(count - 1, 1)];
}

}  // namespace jumpwise

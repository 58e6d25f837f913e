#pragma once

#include <cstddef>

namespace jumpwise {

inline constexpr int kMostNodes = 1 << 20;
inline constexpr std::size_t kMostSamples = 10'000'000;

}  // namespace jumpwise

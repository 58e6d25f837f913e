#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace jumpwise {

using Rgb = std::array<std::uint8_t, 3>;

/// A PNG file. `pixels` lists one row after another, from the top.
std::string encode_png(int rows, int columns, std::span<const Rgb> pixels);

/// The same, for pixels that index a palette of up to 256 colours.
std::string encode_png(int rows, int columns, std::span<const std::uint8_t> pixels,
                       std::span<const Rgb> palette);

}  // namespace jumpwise

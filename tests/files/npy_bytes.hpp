// NPY files made by hand.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace jumpwise {

template <typename Number>
std::string bytes_of(const std::vector<Number>& values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const Number value : values) {
    auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(value);
    if (order != std::endian::native) std::ranges::reverse(raw);
    bytes.append(raw.data(), raw.size());
  }
  return bytes;
}

inline std::string npy_start(const std::string& dictionary) {
  return std::string("\x93NUMPY\1\0", 8) +
         bytes_of<std::uint16_t>({static_cast<std::uint16_t>(dictionary.size())}) + dictionary;
}

inline std::string npy(std::string_view type, std::string_view shape, const std::string& data,
                       bool fortran = false) {
  return npy_start(fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type,
                               fortran ? "True" : "False", shape)) +
         data;
}

}  // namespace jumpwise

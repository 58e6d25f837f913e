#include "files/npy_writer.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdint>

#include "files/npy_header.hpp"

namespace jumpwise {
namespace {

void append_little_endian(std::string& bytes, std::uint64_t number, unsigned size) {
  for (unsigned i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
}

}  // namespace

std::string encode_npy(int rows, int columns, std::span<const double> values) {
  // Padded so that the values start at byte 128, since the format asks for a multiple of 64.
  const std::string dictionary = fmt::format(
      "{:117}\n",
      fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", rows, columns));
  std::string bytes(kNpyMagic);
  bytes += {1, 0};
  append_little_endian(bytes, dictionary.size(), 2);
  bytes += dictionary;
  bytes.reserve(bytes.size() + values.size_bytes());
  for (const double value : values)
    append_little_endian(bytes, std::bit_cast<std::uint64_t>(value), sizeof value);
  return bytes;
}

}  // namespace jumpwise

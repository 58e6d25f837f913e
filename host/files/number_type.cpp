#include "files/number_type.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace jumpwise {
namespace {

/// IEEE binary16, for which C++20 has no type.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 0x1f;
    const int fraction = bits & 0x3ff;
    double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 0x400, exponent - 25);
    if (exponent == 0x1f) size = fraction == 0 ? INFINITY : NAN;
    return (bits & 0x8000) == 0 ? size : -size;
  }
};

template <typename Number>
void decode(std::string_view bytes, bool swap, std::span<double> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::array<char, sizeof(Number)> raw{};
    std::memcpy(raw.data(), &bytes[i * raw.size()], raw.size());
    if (swap) std::ranges::reverse(raw);
    values[i] = static_cast<double>(std::bit_cast<Number>(raw));
  }
}

template <typename Number>
constexpr NumberType stored_as(std::string_view code) {
  return {code, sizeof(Number), decode<Number>};
}

constexpr std::array kNumberTypes = {
    stored_as<Half>("f2"),          stored_as<float>("f4"),         stored_as<double>("f8"),
    stored_as<std::int8_t>("i1"),   stored_as<std::int16_t>("i2"),  stored_as<std::int32_t>("i4"),
    stored_as<std::int64_t>("i8"),  stored_as<std::uint8_t>("u1"),  stored_as<std::uint16_t>("u2"),
    stored_as<std::uint32_t>("u4"), stored_as<std::uint64_t>("u8"), stored_as<std::uint8_t>("b1")};

}  // namespace

const NumberType* find_number_type(std::string_view code) {
  const auto* found = std::ranges::find(kNumberTypes, code, &NumberType::code);
  return found == kNumberTypes.end() ? nullptr : found;
}

}  // namespace jumpwise

#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace jumpwise {

/// A way to store a number in bytes.
struct NumberType {
  std::string_view code;  ///< NumPy's, such as "u2".
  std::size_t size;
  /// `swap`: the bytes are not in this machine's order.
  void (*decode)(std::string_view bytes, bool swap, std::span<double> values);

  bool is_integer() const { return !code.starts_with('f'); }
};

/// Null if there is none.
const NumberType* find_number_type(std::string_view code);

}  // namespace jumpwise

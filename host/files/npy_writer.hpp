#pragma once

#include <span>
#include <string>

namespace jumpwise {

/// A file of NumPy's format, version 1.0: little-endian float64. `values` lists one row after another.
std::string encode_npy(int rows, int columns, std::span<const double> values);

}  // namespace jumpwise

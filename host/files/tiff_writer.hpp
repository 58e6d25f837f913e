#pragma once

#include <span>
#include <string>

namespace jumpwise {

/// An uncompressed TIFF file of float32. `values` lists one row after another, from the top.
std::string encode_tiff(int rows, int columns, std::span<const double> values);

}  // namespace jumpwise

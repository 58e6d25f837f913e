#pragma once

#include <vector>

namespace jumpwise {

/// A measurement: values along x, or else a picture or a sinogram, row by row.
struct Signal {
  std::vector<double> x;           ///< Finite and monotonic, rising or falling; the spacing may be uneven.
  std::vector<double> values;      ///< One for each x; NaN where nothing was measured.
  std::vector<double> noise = {};  ///< Each value's noise sd, in place of ModelOptions::noise; or empty.
  int columns = 0;                 ///< Of a picture or a sinogram, whose x is empty.

  int rows() const { return columns > 0 ? static_cast<int>(values.size()) / columns : 0; }
};

}  // namespace jumpwise

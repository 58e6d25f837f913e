#pragma once

#include <vector>

#include "model/band_matrix.hpp"

namespace jumpwise {

/// The sum of squares |matrix x - data|^2 + leftover.
struct LeastSquares {
  BandMatrix matrix;
  std::vector<double> data;
  double leftover = 0;
};

/// The same sum in fewer rows: each run of rows that has the same columns is rotated into a triangle. A
/// column that wraps around may hold only zeros past the last row.
LeastSquares condense(const LeastSquares& rows);

}  // namespace jumpwise

#pragma once

#include <span>
#include <vector>

#include "jumpwise/options.hpp"

// Which of the data are used, and in what order.
namespace jumpwise {

/// How a matrix counts an image's pixels: row after row, or column after column as MATLAB does.
enum class MatrixOrder { kRows, kColumns };

/// Marks as not measured the data whose entry in `mask` is 0 or NaN. Returns how many had been measured.
int apply_mask(Signal& data, std::span<const double> mask);

/// Keeps row floor(i * rows / count) of a sinogram, and its angle, for each i below `count`. Throws
/// InputError.
void keep_views(Signal& sinogram, std::vector<double>& angles, int count);

/// A picture or a sinogram as a signal whose x counts its values.
Signal flattened(Signal grid, MatrixOrder order);

/// An image's pixels row by row, from a list of them in `order`.
std::vector<double> by_rows(std::vector<double> pixels, ImageSize shape, MatrixOrder order);

/// Of values that are listed by rows.
Matrix as_matrix(std::span<const double> values, int columns);

/// Renumbers the columns of a matrix that counts the pixels in `order`, so that it counts them by rows. One
/// of the wrong size stays as it is.
void count_by_rows(Matrix& matrix, ImageSize shape, MatrixOrder order);

}  // namespace jumpwise

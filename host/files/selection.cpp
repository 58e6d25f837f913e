#include "files/selection.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "jumpwise/errors.hpp"

namespace jumpwise {
namespace {

/// The place by rows of the pixel that is at `index` by columns.
int row_major(int index, ImageSize shape) { return index % shape.rows * shape.columns + index / shape.rows; }

std::vector<double> even_rows(const std::vector<double>& values, std::ptrdiff_t rows, int count) {
  const std::ptrdiff_t columns = std::ssize(values) / rows;
  std::vector<double> kept;
  for (int i = 0; i < count; ++i) {
    const auto first = values.begin() + i * rows / count * columns;
    kept.insert(kept.end(), first, first + columns);
  }
  return kept;
}

}  // namespace

int apply_mask(Signal& data, std::span<const double> mask) {
  int masked = 0;
  for (std::size_t i = 0; i < mask.size(); ++i) {
    if (std::abs(mask[i]) > 0 || std::isnan(data.values[i])) continue;
    data.values[i] = NAN;
    ++masked;
  }
  return masked;
}

void keep_views(Signal& sinogram, std::vector<double>& angles, int count) {
  const int views = sinogram.rows();
  if (count < 1 || count > views)
    throw InputError(fmt::format("--views must be from 1 to the scan's {}, not {}", views, count));
  for (std::vector<double>* values : {&sinogram.values, &sinogram.noise, &angles})
    *values = even_rows(*values, views, count);
}

Signal flattened(Signal grid, MatrixOrder order) {
  const ImageSize transposed{.rows = grid.columns, .columns = grid.rows()};
  Signal signal{.x = std::vector<double>(grid.values.size()),
                .values = by_rows(std::move(grid.values), transposed, order),
                .noise = by_rows(std::move(grid.noise), transposed, order)};
  std::iota(signal.x.begin(), signal.x.end(), 0);
  return signal;
}

std::vector<double> by_rows(std::vector<double> pixels, ImageSize shape, MatrixOrder order) {
  if (order == MatrixOrder::kRows) return pixels;
  std::vector<double> moved(pixels.size());
  for (int i = 0; i < std::ssize(pixels); ++i) moved[row_major(i, shape)] = pixels[i];
  return moved;
}

Matrix as_matrix(std::span<const double> values, int columns) {
  const auto size = static_cast<int>(values.size());
  Matrix matrix{.rows = size / columns, .columns = columns, .entries = {}};
  for (int i = 0; i < size; ++i) {
    if (values[i] != 0) matrix.entries.push_back({i / columns, i % columns, values[i]});
  }
  return matrix;
}

void count_by_rows(Matrix& matrix, ImageSize shape, MatrixOrder order) {
  if (order == MatrixOrder::kRows || matrix.columns != std::int64_t{shape.rows} * shape.columns) return;
  for (Matrix::Entry& entry : matrix.entries) entry.column = row_major(entry.column, shape);
}

}  // namespace jumpwise

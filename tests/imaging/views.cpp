#include "imaging/views.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/setting.hpp"

namespace jumpwise::testing {

std::vector<Sighting> column_of(const View& view, int row, int column) {
  std::vector<Sighting> sightings;
  view.see(row, column, sightings);
  return sightings;
}

std::vector<double> measure(const View& view, int data, const Pixels& image) {
  std::vector<double> values(data, view.offset);
  const int beyond = view.margin + 2;
  for (int row = -beyond; row < view.shape.rows + beyond; ++row)
    for (int column = -beyond; column < view.shape.columns + beyond; ++column) {
      const std::vector<Sighting> sightings = column_of(view, row, column);
      if (sightings.empty()) continue;
      EXPECT_TRUE(covers(view.shape, view.margin, row, column));
      EXPECT_EQ(std::ranges::adjacent_find(sightings, std::greater_equal{}, &Sighting::datum),
                sightings.end());
      const double value = image(row, column);
      for (const auto [datum, weight] : sightings) values.at(datum) += weight * value;
    }
  return values;
}

double speckle(int row, int column) {
  return 0.5 + 0.5 * std::sin(12.9 * row * row + 78.2 * column + 3.7 * row * column);
}

Matrix matrix_of(ImageSize size, const Pixels& entry) {
  Matrix matrix{size.rows, size.columns, {}};
  for (int row = 0; row < size.rows; ++row)
    for (int column = 0; column < size.columns; ++column)
      if (const double value = entry(row, column); value != 0) matrix.entries.push_back({row, column, value});
  return matrix;
}

std::vector<double> angles(double first, double last, int count) {
  std::vector<double> result(count);
  for (int i = 0; i < count; ++i) result[i] = first + (last - first) * i / count;
  return result;
}

ModelOptions scanned(Scan scan, std::optional<ImageSize> shape) {
  ModelOptions options;
  options.scan = std::move(scan);
  options.shape = shape;
  return options;
}

double rms_difference(std::span<const double> one, std::span<const double> other) {
  EXPECT_EQ(one.size(), other.size());
  double squares = 0;
  for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i)
    squares += std::pow(one[i] - other[i], 2);
  return std::sqrt(squares / static_cast<double>(one.size()));
}

}  // namespace jumpwise::testing

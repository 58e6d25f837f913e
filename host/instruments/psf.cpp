// A discrete convolution with the user's kernel, which is sampled like the data.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "instruments/kind.hpp"
#include "model/require.hpp"

namespace jumpwise::instruments {
namespace {

/// Scaled to unit sum.
std::vector<double> taps_of(const Matrix& array) {
  require(std::min(array.rows, array.columns) == 1, "--psf must be one row or one column, not {} by {}",
          array.rows, array.columns);
  std::vector<double> taps(std::max(array.rows, array.columns));
  for (const Matrix::Entry& entry : array.entries) taps[entry.row + entry.column] += entry.value;
  const double sum = std::reduce(taps.begin(), taps.end());
  const double bulk = std::transform_reduce(taps.begin(), taps.end(), 0.0, std::plus{},
                                            [](double tap) { return std::abs(tap); });
  require(bulk > 0, "--psf is all zeros");
  require(std::abs(sum) > 1e-6 * bulk,
          "--psf sums to zero, so it cannot be scaled to unit sum; give it as a --matrix");
  for (double& tap : taps) tap /= sum;
  return taps;
}

Response build(const InstrumentSetting& setting) {
  require(setting.even(), "--psf needs evenly spaced samples; mark those that are missing with NaN");
  std::vector<double> taps = taps_of(setting.array);
  int origin = static_cast<int>(taps.size() / 2);
  if (setting.reversed) {
    std::ranges::reverse(taps);
    origin = static_cast<int>(taps.size()) - 1 - origin;
  }
  // Zeros at the ends are often padding to the data's length.
  while (taps.back() == 0) taps.pop_back();
  const auto zeros = std::ranges::find_if(taps, [](double tap) { return tap != 0; }) - taps.begin();
  taps.erase(taps.begin(), taps.begin() + zeros);
  origin -= static_cast<int>(zeros);
  const int length = static_cast<int>(taps.size());
  const int samples = setting.samples();
  const Grid grid = setting.grid(std::max(origin, length - 1 - origin) * setting.sample_spacing());

  // The convolution reads u on the samples' lattice, beyond their ends too.
  const double per_node = static_cast<double>(samples) / grid.reported;
  BandMatrix matrix(samples);
  for (int node = 0; node < grid.size; ++node) {
    const double centre = (node - grid.margin) * per_node;
    const int first_point = static_cast<int>(std::floor(centre - per_node)) + 1;
    std::vector<double> column;
    const bool seen = node >= grid.pinned() && node < grid.size - grid.padding;
    for (int point = first_point; seen && point < centre + per_node; ++point) {
      column.resize(point - first_point + length);
      const double hat = 1 - std::abs(point - centre) / per_node;
      for (int tap = 0; tap < length; ++tap) column[point - first_point + tap] += hat * taps[tap];
    }
    const int first_row = first_point - origin;
    const int size = static_cast<int>(column.size());
    const bool wraps = grid.boundary == Boundary::kPeriodic;
    const int begin = wraps ? 0 : std::clamp(-first_row, 0, size);
    const int end = wraps ? size : std::clamp(samples - first_row, begin, size);
    matrix.add_column(first_row + begin, std::span(column).subspan(begin, end - begin));
  }
  return {grid, std::move(matrix)};
}

double reach(const Matrix& array) {
  int first = std::max(array.rows, array.columns);
  int last = 0;
  for (const auto& [row, column, value] : array.entries) {
    if (value == 0) continue;
    first = std::min(first, row + column);
    last = std::max(last, row + column);
  }
  return 0.5 * std::max(last - first, 0);
}

}  // namespace

InstrumentKind psf() {
  return {{"psf", "A point-spread function, sampled like the data", true}, build, reach};
}

}  // namespace jumpwise::instruments

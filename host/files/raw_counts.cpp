#include "files/raw_counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "jumpwise/errors.hpp"

namespace jumpwise {
namespace {

/// Of the median response to the open beam.
constexpr double kLeastResponse = 0.01;
/// Fewer readings may agree by chance.
constexpr int kViewsToTellStuck = 8;

double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// A column that always reads its flat value is no fault: it sees air, without noise or in saturation.
bool is_stuck(const Signal& sinogram, int column, double flat) {
  const double first = sinogram.values[column];
  for (int row = 1; row < sinogram.rows(); ++row) {
    if (sinogram.values[row * sinogram.columns + column] != first) return false;
  }
  return sinogram.rows() >= kViewsToTellStuck && first != flat;
}

}  // namespace

DetectorFaults to_attenuation(Signal& sinogram, std::span<const double> flat, std::span<const double> dark) {
  std::vector<double> response(flat.size());
  std::ranges::transform(flat, dark, response.begin(), [](double open, double shut) {
    return std::isfinite(open - shut) ? std::max(open - shut, 0.0) : 0;
  });
  const double least = kLeastResponse * median(response);
  if (least == 0)
    throw InputError(
        "--flat is not above --dark, or 0, in half of the columns or more; are the two swapped?");

  DetectorFaults faults;
  for (int column = 0; column < sinogram.columns; ++column) {
    const bool dead = response[column] < least || is_stuck(sinogram, column, flat[column]);
    if (dead) faults.dead_columns.push_back(column);
    for (int row = 0; row < sinogram.rows(); ++row) {
      double& value = sinogram.values[row * sinogram.columns + column];
      const bool opaque = !dead && value <= dark[column];
      faults.opaque += opaque ? 1 : 0;
      value = dead || opaque ? NAN : -std::log((value - dark[column]) / response[column]);
    }
  }
  if (2 * std::ssize(faults.dead_columns) >= sinogram.columns) {
    throw InputError(
        fmt::format("with --flat, {} of the {} columns are dead or never change; are these raw counts?",
                    faults.dead_columns.size(), sinogram.columns));
  }
  return faults;
}

}  // namespace jumpwise

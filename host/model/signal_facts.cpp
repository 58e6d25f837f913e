#include "model/signal_facts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace jumpwise {
namespace {

constexpr double kMedianOfAbsoluteNormal = 0.6745;

}  // namespace

double covered_length(const Signal& signal) {
  const auto samples = static_cast<double>(signal.x.size());
  return std::abs(signal.x.back() - signal.x.front()) * samples / (samples - 1);
}

std::vector<double> measured_values(const Signal& signal) {
  std::vector<double> values = signal.values;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return values;
}

double neighbour_noise(const Signal& signal) {
  const std::vector<double> values = measured_values(signal);
  if (values.size() < 2) return 0;
  // Most of a picture or a sinogram may be sloped, which second differences do not see.
  const bool second = signal.columns > 0 && values.size() > 2;
  std::vector<double> steps;
  for (std::size_t i = second ? 2 : 1; i < values.size(); ++i)
    steps.push_back(std::abs(second ? (values[i] - 2 * values[i - 1] + values[i - 2]) / std::numbers::sqrt3
                                    : values[i] - values[i - 1]));
  const double mean = std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size());
  // The median ignores edges. Coarsely rounded data can make it 0.
  const double median = quantile(steps, 0.5);
  return (median > 0 ? median / kMedianOfAbsoluteNormal : mean) / std::numbers::sqrt2;
}

// Immerkær (1996): second differences along both axes, whose weights have a length of 6.
std::optional<double> finest_noise(const Signal& picture) {
  constexpr std::size_t kFewest = 64;
  const auto across = [&](int row, int column) {
    const double* middle = &picture.values[row * picture.columns + column];
    return middle[-1] - 2 * middle[0] + middle[1];
  };
  std::vector<double> sizes;
  for (int row = 1; row + 1 < picture.rows(); ++row)
    for (int column = 1; column + 1 < picture.columns; ++column)
      if (const double check = across(row - 1, column) - 2 * across(row, column) + across(row + 1, column);
          !std::isnan(check))
        sizes.push_back(std::abs(check) / 6);
  if (sizes.size() < kFewest) return std::nullopt;
  return quantile(std::move(sizes), 0.5) / kMedianOfAbsoluteNormal;
}

double typical_noise(const Signal& signal) {
  std::vector<double> levels;
  for (std::size_t i = 0; i < signal.noise.size(); ++i)
    if (!std::isnan(signal.values[i])) levels.push_back(signal.noise[i]);
  return quantile(levels, 0.5);
}

double quantile(std::vector<double> values, double share) {
  const auto chosen =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

double interpolate(std::span<const double> x, std::span<const double> values, double at) {
  const std::size_t after = std::ranges::upper_bound(x, at) - x.begin();
  const std::size_t left = after == 0 ? 0 : after - 1;
  const std::size_t right = std::min(after, x.size() - 1);
  return std::lerp(values[left], values[right], left == right ? 0 : (at - x[left]) / (x[right] - x[left]));
}

}  // namespace jumpwise

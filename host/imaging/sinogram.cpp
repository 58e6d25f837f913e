#include "imaging/sinogram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "model/signal_facts.hpp"

namespace jumpwise {
namespace {

/// Level beyond the outermost values, of which there is at least one.
void bridge_gaps(std::span<double> row) {
  const int cells = static_cast<int>(row.size());
  for (int before = -1, after = 0; after <= cells; ++after) {
    if (after < cells && std::isfinite(row[after])) {
      for (int cell = before + 1; cell < after; ++cell)
        row[cell] = before < 0 ? row[after]
                               : std::lerp(row[before], row[after], 1.0 * (cell - before) / (after - before));
      before = after;
    } else if (after == cells) {
      std::ranges::fill(row.subspan(before + 1), row[before]);
    }
  }
}

/// The first place, from one side, where three cells on end stand out from air; one or two may be faulty.
std::optional<ShadowEnd> shadow_end(std::span<const double> row, int side, double threshold) {
  const int cells = static_cast<int>(row.size());
  const auto column = [&](double depth) { return side < 0 ? depth : cells - 1 - depth; };
  const auto at = [&](int depth) { return std::abs(row[side < 0 ? depth : cells - 1 - depth]); };
  for (int depth = 0, run = 0; depth < cells; ++depth) {
    run = at(depth) > threshold ? run + 1 : 0;
    if (run < 3) continue;
    const int first = depth - 2;
    if (first == 0) return ShadowEnd{0, side, column(0), true, side < 0 ? row.front() : row.back()};
    // Behind a rounded outline, the square of a chord's length grows linearly with its depth.
    const double growth = std::pow(at(first + 1) / at(first), 2) - 1;
    return ShadowEnd{0, side, column(first - (growth > 1 ? 1 / growth : 1))};
  }
  return std::nullopt;
}

}  // namespace

Sinogram::Sinogram(const Signal& data, std::span<const double> angles) : cells_(data.columns) {
  values_.reserve(data.values.size());
  for (std::size_t view = 0; view < angles.size(); ++view) {
    const auto given = std::span(data.values).subspan(view * cells_, cells_);
    if (4 * std::ranges::count_if(given, [](double value) { return std::isfinite(value); }) < cells_)
      continue;
    angles_.push_back(angles[view]);
    values_.insert(values_.end(), given.begin(), given.end());
    bridge_gaps(std::span(values_).last(cells_));
  }
  if (values_.empty()) return;

  // An even sample is enough, with a stride that does not keep to some of the cells.
  std::size_t stride = 1 + values_.size() / 20000;
  while (std::gcd(stride, cells_) > 1) ++stride;
  std::vector<double> sample;
  for (std::size_t i = 0; i < values_.size(); i += stride) sample.push_back(values_[i]);
  std::vector<double> bends;
  for (std::size_t i = 1; i + 1 < data.values.size(); i += stride) {
    const double bend = data.values[i - 1] - 2 * data.values[i] + data.values[i + 1];
    if (std::isfinite(bend)) bends.push_back(std::abs(bend));
  }
  constexpr double kMedianBend = 1.652;  // Of unit noise: 0.6745 sqrt(6).
  if (!bends.empty()) noise_ = quantile(std::move(bends), 0.5) / kMedianBend;
  low_ = quantile(sample, 0.005);
  high_ = quantile(std::move(sample), 0.995);
}

void Sinogram::subtract(double level) {
  for (double& value : values_) value -= level;
  low_ -= level;
  high_ -= level;
}

std::vector<ShadowEnd> shadow_ends(const Sinogram& sinogram) {
  const double threshold = std::max(3 * sinogram.noise(), 0.03 * std::max(sinogram.high(), -sinogram.low()));
  std::vector<ShadowEnd> ends;
  for (int view = 0; view < sinogram.views(); ++view)
    for (const int side : {-1, 1})
      if (std::optional<ShadowEnd> end = shadow_end(sinogram.row(view), side, threshold)) {
        end->view = view;
        ends.push_back(*end);
      }
  return ends;
}

bool runs_off(std::span<const ShadowEnd> ends) {
  return 50 * std::ranges::count(ends, true, &ShadowEnd::cut) > std::ssize(ends);
}

}  // namespace jumpwise

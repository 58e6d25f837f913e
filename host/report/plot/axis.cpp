#include "report/plot/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

// Between these, sums and powers of ten neither overflow nor vanish.
constexpr double kHuge = 1e300;
constexpr double kTiny = 1e-290;

double magnitude(Range range) { return std::max(std::abs(range.lo), std::abs(range.hi)); }

Range widened(Range range, double margin) { return {.lo = range.lo - margin, .hi = range.hi + margin}; }

Range linear_range(Range range) {
  if (range.empty()) return {.lo = 0, .hi = 1};
  const double size = magnitude(range);
  if (size < kTiny) return {.lo = -1, .hi = 1};
  const bool only_rounding = range.hi - range.lo < 1e-14 * size;
  return only_rounding ? widened(range, size / 10) : range;
}

/// At least a decade, so that there are ticks to read.
Range log_range(Range range) {
  if (range.empty()) return {.lo = 0, .hi = 1};
  const Range logs{.lo = std::log10(range.lo), .hi = std::log10(range.hi)};
  return widened(logs, std::max(0.0, 1 - (logs.hi - logs.lo)) / 2);
}

/// The nearest of 1, 2 and 5 times a power of ten.
double round_step(double rough) {
  const double power = std::pow(10.0, decimal_exponent(rough));
  if (rough < 1.5 * power) return power;
  if (rough < 3.2 * power) return 2 * power;
  return rough < 7.5 * power ? 5 * power : 10 * power;
}

/// A round number near the range, if labels would otherwise differ only in their sixth digit or later.
double label_offset(Range range) {
  const double span = range.hi - range.lo;
  if (magnitude(range) < 1e4 * span) return 0;
  const double unit = std::pow(10.0, decimal_exponent(span) + 2);
  return std::round(range.lo / unit) * unit;
}

/// A multiple of 3, or 0 while plain labels are short.
int label_exponent(double largest) {
  const int exponent = decimal_exponent(largest);
  return exponent >= -2 && exponent <= 4 ? 0 : 3 * static_cast<int>(std::floor(exponent / 3.0));
}

}  // namespace

bool is_drawable(double value, Scale scale) {
  return std::abs(value) < kHuge && (scale == Scale::kLinear || value > kTiny);
}

Axis::Axis(Scale scale, Range range, const Layout& layout)
    : scale_(scale), layout_(layout), range_(scale == Scale::kLog ? log_range(range) : linear_range(range)) {
  range_ = widened(range_, layout.padding * (range_.hi - range_.lo));
  const double count = std::max(3.5, std::abs(layout.end - layout.start) / layout.tick_spacing);
  if (scale == Scale::kLog) {
    place_log_ticks(count);
  } else {
    place_linear_ticks(count);
  }
}

double Axis::pixel(double value) const {
  if (!is_drawable(value, scale_)) return std::numeric_limits<double>::quiet_NaN();
  const double along = scale_ == Scale::kLog ? std::log10(value) : value;
  const double share = std::clamp((along - range_.lo) / (range_.hi - range_.lo), 0.0, 1.0);
  return layout_.start + share * (layout_.end - layout_.start);
}

void Axis::mark_counts(Values counts) {
  offset_ = 0;
  exponent_ = 0;
  ticks_.clear();
  for (const double count : counts) {
    if (ticks_.empty() || std::abs(pixel(count) - pixel(ticks_.back().value)) >= layout_.tick_spacing / 2)
      ticks_.push_back({.value = count, .label = format_count(std::llround(count))});
  }
}

std::string Axis::title(std::string_view name) const {
  std::string text(name);
  if (offset_ != 0) {
    text += fmt::format(" {} {}", offset_ > 0 ? "−" : "+", format_number(std::abs(offset_), 14));
    if (exponent_ != 0) text = "(" + text + ")";
  }
  if (exponent_ != 0) text += " / " + format_power_of_ten(exponent_);
  return text;
}

void Axis::place_linear_ticks(double count) {
  offset_ = label_offset(range_);
  const Range labelled{.lo = range_.lo - offset_, .hi = range_.hi - offset_};
  exponent_ = label_exponent(magnitude(labelled));

  const double step = round_step((labelled.hi - labelled.lo) / count);
  const double label_step = step / std::pow(10.0, exponent_);
  const int decimals = std::max(0, -decimal_exponent(1.5 * label_step));  // 1.5: 0.0999... counts as 0.1.
  constexpr double kSlack = 1e-9;  // Keeps a tick that rounding puts just beyond an end.
  const auto first = static_cast<int>(std::ceil(labelled.lo / step - kSlack));
  const auto last = static_cast<int>(std::floor(labelled.hi / step + kSlack));
  for (int i = first; i <= last; ++i) {
    ticks_.push_back({.value = offset_ + i * step, .label = format_fixed(i * label_step, decimals)});
  }
}

void Axis::place_log_ticks(double count) {
  const double decades_per_tick = (range_.hi - range_.lo) / count;
  const int stride = static_cast<int>(std::ceil(decades_per_tick));
  std::vector<double> factors{1};
  if (decades_per_tick < 0.4) {
    factors = {1, 2, 5};
  } else if (decades_per_tick < 0.65) {
    factors = {1, 3};
  }
  for (int decade = static_cast<int>(std::floor(range_.lo)); decade <= range_.hi; ++decade) {
    if (decade % stride != 0) continue;
    for (const double factor : factors) {
      const double along = decade + std::log10(factor);
      if (along < range_.lo || along > range_.hi) continue;
      const double value = factor * std::pow(10.0, decade);
      ticks_.push_back({.value = value, .label = format_number(value, 1)});
    }
  }
}

}  // namespace jumpwise

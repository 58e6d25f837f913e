#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jumpwise {

using Values = std::span<const double>;

enum class Scale { kLinear, kLog };

/// A closed interval, empty by default.
struct Range {
  double lo = std::numeric_limits<double>::infinity();
  double hi = -std::numeric_limits<double>::infinity();

  bool empty() const { return lo > hi; }

  /// Grows to hold `value`. NaN changes nothing.
  void include(double value) {
    lo = value < lo ? value : lo;
    hi = value > hi ? value : hi;
  }

  void include(Range other) {
    if (other.empty()) return;
    include(other.lo);
    include(other.hi);
  }
};

/// Whether the value is finite and, on a log scale, positive.
bool is_drawable(double value, Scale scale);

struct Tick {
  double value = 0;
  std::string label;
};

/// Maps values to pixels, and finds round ticks with short labels.
class Axis {
 public:
  struct Layout {
    double start = 0;  ///< The pixels of the low and the high end.
    double end = 1;
    double tick_spacing = 1;  ///< Ticks lie about this many pixels apart.
    double padding = 0;       ///< Room beyond each end of the range, as a share of it.
  };

  /// An empty range, or one too narrow to divide, is widened.
  Axis(Scale scale, Range range, const Layout& layout);

  /// NaN for a value that is not drawable; the nearer end for one out of range.
  double pixel(double value) const;

  /// From end to end; on a log scale, of the logarithms.
  Range range() const { return range_; }

  const std::vector<Tick>& ticks() const { return ticks_; }

  /// Puts the ticks at these rising whole numbers, less those that would crowd the one before.
  void mark_counts(Values counts);

  /// What the tick labels measure. They leave out any large offset and power of ten, which show here
  /// instead, as in "(depth − 1000) / 10⁻⁶".
  std::string title(std::string_view name) const;

 private:
  void place_linear_ticks(double count);
  void place_log_ticks(double count);

  Scale scale_;
  Layout layout_;
  Range range_;
  double offset_ = 0;
  int exponent_ = 0;
  std::vector<Tick> ticks_;
};

}  // namespace jumpwise

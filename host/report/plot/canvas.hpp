#pragma once

#include <string>
#include <string_view>

#include "report/plot/marks.hpp"

// What plots of curves and of images have in common. Lengths are in pixels, and text is escaped when drawn.
namespace jumpwise {

/// Enough for all but the longest labels, so that stacked plots line up.
inline constexpr double kLeftMargin = 60;
inline constexpr double kRightMargin = 8;
inline constexpr double kBottomMargin = 42;

double text_width(std::string_view text);

/// SVG elements that reach down from the origin.
struct Picture {
  std::string svg;
  double height = 0;

  /// Adds another with its origin at `corner`.
  void place(const Picture& part, Pixel corner);
};

std::string document(const Picture& picture, double width, std::string_view description);

/// Items in rows above a plot, where they hide no data.
class Legend {
 public:
  Legend(double left, double right) : left_(left), right_(right), next_(left) {}

  /// How many characters of a title fit in `width`.
  static std::size_t title_room(double width);

  /// Either may be empty.
  void add_heading(std::string_view title, std::string_view alert);
  void add_note(std::string_view text);

  /// Returns the place for its swatch, which add() draws.
  Rect add_entry(std::string_view label);
  void add(std::string_view svg) { picture_.svg += svg; }

  const Picture& picture() const { return picture_; }

 private:
  static constexpr double kRow = 19;

  /// The start of an item's baseline.
  Pixel claim(double width);

  double left_;
  double right_;
  double next_;
  Picture picture_{.svg = {}, .height = kRow};
};

std::string draw_x_axis(const Axis& axis, std::string_view name, const Rect& area);

/// Each tick is a line of this colour across the area.
std::string draw_y_axis(const Axis& axis, std::string_view name, const Rect& area, std::string_view colour);

}  // namespace jumpwise

#include "report/plot/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/text/escape.hpp"

namespace jumpwise {
namespace {

constexpr double kCharacterWidth = 6.2;  // A generous average, as the font is the viewer's.
constexpr double kTitleWidening = 1.3;

std::string draw_text(Pixel at, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", at.x, at.y, attributes,
                     escape_markup(text));
}

std::string draw_segment(Pixel from, Pixel to, std::string_view colour) {
  // Through the pixels' centres, to stay sharp.
  const auto snap = [](double coordinate) { return std::floor(coordinate) + 0.5; };
  return fmt::format("<path d=\"M{},{} {},{}\" stroke=\"{}\"/>\n", snap(from.x), snap(from.y), snap(to.x),
                     snap(to.y), colour);
}

/// The name gives way to the offset and the power of ten, without which the ticks would mislead.
std::string fitted_title(const Axis& axis, std::string_view name, double length) {
  const double room = (length - text_width(axis.title(""))) / kCharacterWidth;
  return axis.title(shorten(name, static_cast<std::size_t>(std::max(room, 8.0))));
}

}  // namespace

double text_width(std::string_view text) {
  return kCharacterWidth * static_cast<double>(count_characters(text));
}

void Picture::place(const Picture& part, Pixel corner) {
  svg += fmt::format("<g transform=\"translate({},{})\">\n{}</g>\n", corner.x, corner.y, part.svg);
  height = std::max(height, corner.y + part.height);
}

std::string document(const Picture& picture, double width, std::string_view description) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#3d444d" )"
      R"(stroke-linecap="round" stroke-linejoin="round">)"
      "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      width, picture.height, escape_markup(description), picture.svg);
}

std::size_t Legend::title_room(double width) {
  return static_cast<std::size_t>(width / (kTitleWidening * kCharacterWidth));
}

void Legend::add_heading(std::string_view title, std::string_view alert) {
  if (!title.empty()) {
    add(draw_text(claim(kTitleWidening * text_width(title)), title,
                  R"(font-weight="bold" font-size="14" fill="#1c2128")"));
  }
  if (!alert.empty())
    add(draw_text(claim(1.15 * text_width(alert)), alert, R"(font-weight="bold" fill="#a63c00")"));
}

void Legend::add_note(std::string_view text) { add(draw_text(claim(text_width(text)), text)); }

Rect Legend::add_entry(std::string_view label) {
  constexpr double kSwatch = 16;
  const Pixel at = claim(kSwatch + 5 + text_width(label));
  add(draw_text({at.x + kSwatch + 5, at.y}, label));
  return {.left = at.x, .top = at.y - 10, .right = at.x + kSwatch, .bottom = at.y + 1};
}

Pixel Legend::claim(double width) {
  constexpr double kGap = 14;
  if (next_ > left_ && next_ + width > right_) {
    next_ = left_;
    picture_.height += kRow;
  }
  const Pixel baseline{.x = next_, .y = picture_.height - 5};
  next_ += width + kGap;
  return baseline;
}

std::string draw_x_axis(const Axis& axis, std::string_view name, const Rect& area) {
  std::string svg = draw_segment({area.left, area.bottom}, {area.right, area.bottom}, palette::kGrey);
  for (const Tick& tick : axis.ticks()) {
    const double x = axis.pixel(tick.value);
    const double last_centre = area.right + kRightMargin - text_width(tick.label) / 2;
    svg += draw_segment({x, area.bottom}, {x, area.bottom + 4}, palette::kGrey);
    svg += draw_text({std::min(x, last_centre), area.bottom + 18}, tick.label, R"(text-anchor="middle")");
  }
  if (name.empty()) return svg;
  return svg + draw_text({(area.left + area.right) / 2, area.bottom + 36},
                         fitted_title(axis, name, area.right - area.left), R"(text-anchor="middle")");
}

std::string draw_y_axis(const Axis& axis, std::string_view name, const Rect& area, std::string_view colour) {
  std::string svg;
  for (const Tick& tick : axis.ticks()) {
    const double y = axis.pixel(tick.value);
    svg += draw_segment({area.left, y}, {area.right, y}, colour);
    svg += draw_text({area.left - 5, y + 4}, tick.label, R"(text-anchor="end")");
  }
  if (name.empty()) return svg;
  return svg + draw_text({-(area.top + area.bottom) / 2, 11},
                         fitted_title(axis, name, area.bottom - area.top + kBottomMargin),
                         R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

}  // namespace jumpwise

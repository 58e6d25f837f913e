#include "report/plot/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace jumpwise {
namespace {

/// An SVG path, to a tenth of a pixel. An empty one draws no element.
class Path {
 public:
  /// A single point is drawn too, by the stroke's round cap.
  void add(std::span<const Pixel> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      append(i == 0 ? 'M' : ' ', points[i].x);
      append(',', points[i].y);
    }
    if (points.size() == 1) data_ += "h.01";
  }
  void add(std::initializer_list<Pixel> points) { add(std::span(points.begin(), points.size())); }

  std::string stroke(std::string_view colour, double width, Dash dash = Dash::kSolid,
                     double opacity = 1) const {
    constexpr std::string_view kPatterns[] = {"none", "5 4", "1 4"};  // In the order of Dash.
    if (data_.empty()) return {};
    return fmt::format(
        R"(<path d="{}" fill="none" stroke="{}" stroke-width="{:.2g}" stroke-dasharray="{}" opacity="{}"/>)"
        "\n",
        data_, colour, width, kPatterns[static_cast<int>(dash)], opacity);
  }

  std::string fill(std::string_view colour, double opacity = 1) const {
    if (data_.empty()) return {};
    return fmt::format("<path d=\"{}\" fill=\"{}\" opacity=\"{}\"/>\n", data_, colour, opacity);
  }

 private:
  void append(char separator, double coordinate) {
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), coordinate, std::chars_format::fixed, 1);
    data_ += separator;
    data_.append(digits.data(), written.ptr);
  }

  std::string data_;
};

constexpr double kLineWidth = 1.8;
constexpr double kRuleWidth = 1.2;
constexpr double kBandOpacity = 0.22;

/// Broken lines are references, and stay lighter than what they are compared with.
double line_width(Dash dash) { return dash == Dash::kSolid ? kLineWidth : kRuleWidth; }

void add_flag(Path& path, Pixel tip) {
  path.add({tip, {tip.x - 4, tip.y - kMarkerHeight + 1}, {tip.x + 4, tip.y - kMarkerHeight + 1}});
}

std::string rule(Pixel from, Pixel to, std::string_view colour, Dash dash) {
  Path path;
  if (!std::isnan(from.x) && !std::isnan(from.y)) path.add({from, to});
  return path.stroke(colour, kRuleWidth, dash);
}

struct LayerPainter {
  std::string_view colour;
  const Frame* frame;
  Rect area;

  double width() const { return area.right - area.left; }

  std::string operator()(const Line& line) const {
    Path path;
    for (const Polyline& piece : decimate_line(*frame, line.x, line.y)) path.add(piece);
    const bool crowded = static_cast<double>(line.x.size()) > 2 * width();
    return path.stroke(colour, crowded ? kRuleWidth : line_width(line.dash), line.dash);
  }

  std::string operator()(const Band& band) const {
    Path path;
    for (const Polyline& outline : decimate_band(*frame, band.x, band.lo, band.hi)) path.add(outline);
    return path.fill(colour, kBandOpacity);
  }

  std::string operator()(const Points& points) const {
    constexpr double kMostPerPixel = 8;
    constexpr double kSmallestDot = 2;
    const std::size_t count = std::min(points.x.size(), points.y.size());
    const double per_pixel = static_cast<double>(count) / width();
    Path path;
    if (per_pixel > kMostPerPixel) {
      // Cells narrower than the dots leave no seams between columns.
      for (const Bar& bar : decimate_points(*frame, points.x, points.y, 0.75 * kSmallestDot)) {
        path.add({{bar.x, bar.y.lo}, {bar.x, bar.y.hi + 0.1}});
      }
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        const Pixel dot{.x = frame->x.pixel(points.x[i]), .y = frame->y.pixel(points.y[i])};
        if (!std::isnan(dot.x) && !std::isnan(dot.y)) path.add({dot});
      }
    }
    const double diameter = 2.6 - 1.7 * std::log10(per_pixel);  // The fewer, the larger.
    return path.stroke(colour, std::clamp(diameter, kSmallestDot, 6.0));
  }

  std::string operator()(const ErrorBars& bars) const {
    constexpr double kCap = 3;
    Path path;
    for (std::size_t i = 0; i < bars.x.size(); ++i) {
      const double x = frame->x.pixel(bars.x[i]);
      const double top = frame->y.pixel(bars.hi[i]);
      const double bottom = frame->y.pixel(bars.lo[i]);
      if (std::isnan(x) || std::isnan(top)) continue;
      path.add({{x, top}, {x, std::isnan(bottom) ? area.bottom : bottom}});
      for (const double end : {top, bottom}) {
        if (!std::isnan(end)) path.add({{x - kCap, end}, {x + kCap, end}});
      }
    }
    return path.stroke(colour, kRuleWidth);
  }

  std::string operator()(const Markers& markers) const {
    // Crowded flags would merge into a bar and their guides shade the plot, so they become short strokes.
    const bool crowded = 16 * static_cast<double>(markers.x.size()) > width();
    Path flags;
    Path strokes;
    double previous = -1;
    for (const double x : markers.x) {
      const double pixel = frame->x.pixel(x);
      if (std::isnan(pixel) || pixel < previous + 1) continue;
      add_flag(flags, {pixel, area.top - 1});
      strokes.add({{pixel, area.top - 1}, {pixel, crowded ? area.top - kMarkerHeight : area.bottom}});
      previous = pixel;
    }
    if (crowded) return strokes.stroke(colour, 1);
    return strokes.stroke(colour, 1, Dash::kSolid, 0.3) + flags.fill(colour);
  }

  std::string operator()(const HorizontalRule& mark) const {
    const double y = frame->y.pixel(mark.y);
    return rule({area.left, y}, {area.right, y}, colour, mark.dash);
  }

  std::string operator()(const VerticalRule& mark) const {
    const double x = frame->x.pixel(mark.x);
    return rule({x, area.top}, {x, area.bottom}, colour, mark.dash);
  }
};

struct SwatchPainter {
  std::string_view colour;
  Rect box;

  Pixel centre() const { return {.x = (box.left + box.right) / 2, .y = (box.top + box.bottom) / 2}; }

  std::string operator()(const Line& line) const {
    Path path;
    path.add({{box.left, centre().y}, {box.right, centre().y}});
    return path.stroke(colour, line_width(line.dash), line.dash);
  }

  std::string operator()(const Band& /*band*/) const {
    Path path;
    path.add({{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}});
    return path.fill(colour, kBandOpacity);
  }

  std::string operator()(const Points& /*points*/) const {
    Path path;
    path.add({centre()});
    return path.stroke(colour, 5);
  }

  std::string operator()(const ErrorBars& /*bars*/) const {
    return rule({centre().x, box.top}, {centre().x, box.bottom}, colour, Dash::kSolid);
  }

  std::string operator()(const Markers& /*markers*/) const {
    Path path;
    add_flag(path, {centre().x, centre().y + kMarkerHeight / 2});
    return path.fill(colour);
  }

  std::string operator()(const HorizontalRule& mark) const {
    return rule({box.left, centre().y}, {box.right, centre().y}, colour, mark.dash);
  }

  std::string operator()(const VerticalRule& mark) const {
    return rule({centre().x, box.top}, {centre().x, box.bottom}, colour, mark.dash);
  }
};

}  // namespace

std::string draw_layer(const Layer& layer, const Frame& frame, const Rect& area) {
  return std::visit(LayerPainter{.colour = layer.colour, .frame = &frame, .area = area}, layer.mark);
}

std::string draw_swatch(const Layer& layer, const Rect& box) {
  return std::visit(SwatchPainter{.colour = layer.colour, .box = box}, layer.mark);
}

}  // namespace jumpwise

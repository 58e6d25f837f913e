#include "report/plot/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "report/plot/marks.hpp"
#include "report/text/escape.hpp"

namespace jumpwise {
namespace {

// In pixels.
constexpr double kCharacterWidth = 6.2;  // A generous average, as the font is the viewer's.
constexpr double kLegendRow = 19;
constexpr double kLeftMargin = 60;  // Enough for all but the longest labels, so that stacked plots line up.
constexpr double kRightMargin = 8;
constexpr double kBottomMargin = 42;
constexpr double kTickLabelMargin = 34;  // In its place, under an axis without a name.

double text_width(std::string_view text) {
  return kCharacterWidth * static_cast<double>(count_characters(text));
}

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

/// The values that the axes must reach.
class Extent {
 public:
  explicit Extent(const Plot& plot) : x_(plot.x), y_(plot.y) {
    for (const Layer& layer : plot.layers) std::visit([this](const auto& mark) { add(mark); }, layer.mark);
  }

  Range x() const { return x_.at_least; }
  Range y() const { return y_.at_least; }

 private:
  static void include(AxisOptions& axis, Values values) {
    for (const double value : values) {
      if (is_drawable(value, axis.scale)) axis.at_least.include(value);
    }
  }
  void include(Values x, Values y) {
    include(x_, x);
    include(y_, y);
  }

  void add(const Line& line) { include(line.x, line.y); }
  void add(const Points& points) { include(points.x, points.y); }
  void add(const Markers& markers) { include(x_, markers.x); }
  void add(const HorizontalRule& rule) { include(y_, {&rule.y, 1}); }
  void add(const VerticalRule& rule) { include(x_, {&rule.x, 1}); }
  void add(const Band& band) {
    include(band.x, band.lo);
    include(y_, band.hi);
  }

  AxisOptions x_;
  AxisOptions y_;
};

struct Legend {
  std::string svg;
  double bottom = 0;
};

/// Front layers first, in rows above the plot, where it hides no data.
Legend draw_legend(const Plot& plot, double right) {
  constexpr double kSwatch = 16;
  constexpr double kGap = 14;
  constexpr double kTitleWidening = 1.3;
  Legend legend{.svg = {}, .bottom = kLegendRow};
  double next = kLeftMargin;
  const auto claim = [&](double width) {
    if (next > kLeftMargin && next + width > right) {
      next = kLeftMargin;
      legend.bottom += kLegendRow;
    }
    const Pixel baseline{.x = next, .y = legend.bottom - 5};
    next += width + kGap;
    return baseline;
  };
  if (!plot.title.empty()) {
    const Pixel at = claim(kTitleWidening * text_width(plot.title));
    legend.svg += draw_text(at, plot.title, R"(font-weight="bold" font-size="14" fill="#1c2128")");
  }
  if (!plot.alert.empty()) {
    const Pixel at = claim(1.15 * text_width(plot.alert));
    legend.svg += draw_text(at, plot.alert, R"(font-weight="bold" fill="#a63c00")");
  }
  for (const Layer& layer : std::views::reverse(plot.layers)) {
    if (layer.label.empty()) continue;
    const Pixel at = claim(kSwatch + 5 + text_width(layer.label));
    const Box swatch{.left = at.x, .top = at.y - 10, .right = at.x + kSwatch, .bottom = at.y + 1};
    legend.svg += draw_swatch(layer, swatch) + draw_text({swatch.right + 5, at.y}, layer.label);
  }
  return legend;
}

/// The name gives way to the offset and the power of ten, without which the ticks would mislead.
std::string fitted_title(const Axis& axis, std::string_view name, double length) {
  const double room = (length - text_width(axis.title(""))) / kCharacterWidth;
  return axis.title(shorten(name, static_cast<std::size_t>(std::max(room, 8.0))));
}

std::string draw_x_axis(const Axis& axis, std::string_view name, const Box& area) {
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

std::string draw_y_axis(const Axis& axis, std::string_view name, const Box& area) {
  std::string svg;
  for (const Tick& tick : axis.ticks()) {
    const double y = axis.pixel(tick.value);
    svg += draw_segment({area.left, y}, {area.right, y}, "#e8ebef");
    svg += draw_text({area.left - 5, y + 4}, tick.label, R"(text-anchor="end")");
  }
  if (name.empty()) return svg;
  return svg + draw_text({-(area.top + area.bottom) / 2, 11},
                         fitted_title(axis, name, area.bottom - area.top + kBottomMargin),
                         R"svg(text-anchor="middle" transform="rotate(-90)")svg");
}

double left_margin(const Axis& y) {
  constexpr double kTitleRoom = 22;
  double margin = kLeftMargin;
  for (const Tick& tick : y.ticks()) margin = std::max(margin, kTitleRoom + text_width(tick.label));
  return margin;
}

/// SVG elements that reach down from the origin.
struct Picture {
  std::string svg;
  double height = 0;
};

Picture draw_plot(const Plot& plot, PlotSize size) {
  const Extent extent(plot);
  const Legend legend = draw_legend(plot, size.width);
  Box area{.top = legend.bottom + kMarkerHeight + 4, .right = size.width - kRightMargin};
  area.bottom = area.top + size.area_height;
  const Axis y(plot.y.scale, extent.y(),
               {.start = area.bottom, .end = area.top, .tick_spacing = 44, .padding = 0.05});
  area.left = left_margin(y);
  Axis x(plot.x.scale, extent.x(),
         {.start = area.left, .end = area.right, .tick_spacing = 90, .padding = 0.01});
  if (!plot.x.ticks.empty()) x.mark_counts(plot.x.ticks);
  const Frame frame{.x = x, .y = y};

  std::string svg = draw_y_axis(y, plot.y.name, area) + draw_x_axis(x, plot.x.name, area);
  for (const Layer& layer : plot.layers) svg += draw_layer(layer, frame, area);
  return {svg + legend.svg, area.bottom + (plot.x.name.empty() ? kTickLabelMargin : kBottomMargin)};
}

std::string document(const Picture& picture, double width, std::string_view description) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#3d444d" )"
      R"(stroke-linecap="round" stroke-linejoin="round">)"
      "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      width, picture.height, escape_markup(description), picture.svg);
}

/// The legend of the plot that has the most to explain.
Legend draw_shared_legend(std::span<const Plot> plots, double right) {
  Plot fullest = std::ranges::max(plots, {}, [](const Plot& plot) { return plot.layers.size(); });
  fullest.title.clear();
  fullest.alert.clear();
  return draw_legend(fullest, right);
}

}  // namespace

std::string render_svg(const Plot& plot, PlotSize size) {
  return document(draw_plot(plot, size), size.width, plot.description);
}

std::string render_grid(std::span<const Plot> plots, std::size_t columns, PlotSize size) {
  columns = std::min(columns, plots.size());
  const double cell_width = std::floor(size.width / static_cast<double>(columns));
  const Legend legend = draw_shared_legend(plots, size.width);
  Picture grid{legend.svg, legend.bottom + kMarkerHeight};
  std::string titles;
  double top = 0;
  for (std::size_t i = 0; i < plots.size(); ++i) {
    Plot plot = plots[i];
    for (Layer& layer : plot.layers) layer.label.clear();
    // Only the outer plots name the axes.
    if (i + columns < plots.size()) plot.x.name.clear();
    if (i % columns > 0) plot.y.name.clear();
    if (i % columns == 0) top = grid.height;
    const Picture cell = draw_plot(plot, {.width = cell_width, .area_height = size.area_height});
    grid.svg += fmt::format("<g transform=\"translate({},{})\">\n{}</g>\n",
                            cell_width * static_cast<double>(i % columns), top, cell.svg);
    grid.height = std::max(grid.height, top + cell.height);
    titles += (i == 0 ? "" : ", ") + plot.title;
  }
  return document(grid, size.width, "Side by side: " + titles);
}

Range y_extent(const Plot& plot) { return Extent(plot).y(); }

void share_axes(std::span<Plot> plots) {
  Range x;
  Range y;
  for (const Plot& plot : plots) {
    const Extent extent(plot);
    x.include(extent.x());
    y.include(extent.y());
  }
  for (Plot& plot : plots) {
    plot.x.at_least = x;
    plot.y.at_least = y;
  }
}

}  // namespace jumpwise

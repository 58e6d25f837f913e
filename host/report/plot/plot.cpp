#include "report/plot/plot.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "report/plot/canvas.hpp"

namespace jumpwise {
namespace {

constexpr double kTickLabelMargin = 34;  // In pixels, under an axis without a name.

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

/// Front layers first.
Picture draw_legend(const Plot& plot, double right) {
  Legend legend(kLeftMargin, right);
  legend.add_heading(plot.title, plot.alert);
  for (const Layer& layer : std::views::reverse(plot.layers)) {
    if (!layer.label.empty()) legend.add(draw_swatch(layer, legend.add_entry(layer.label)));
  }
  return legend.picture();
}

double left_margin(const Axis& y) {
  constexpr double kTitleRoom = 22;
  double margin = kLeftMargin;
  for (const Tick& tick : y.ticks()) margin = std::max(margin, kTitleRoom + text_width(tick.label));
  return margin;
}

Picture draw_plot(const Plot& plot, PlotSize size) {
  const Extent extent(plot);
  const Picture legend = draw_legend(plot, size.width);
  Rect area{.top = legend.height + kMarkerHeight + 4, .right = size.width - kRightMargin};
  area.bottom = area.top + size.area_height;
  const Axis y(plot.y.scale, extent.y(),
               {.start = area.bottom, .end = area.top, .tick_spacing = 44, .padding = 0.05});
  area.left = left_margin(y);
  Axis x(plot.x.scale, extent.x(),
         {.start = area.left, .end = area.right, .tick_spacing = 90, .padding = 0.01});
  if (!plot.x.ticks.empty()) x.mark_counts(plot.x.ticks);
  const Frame frame{.x = x, .y = y};

  std::string svg = draw_y_axis(y, plot.y.name, area, "#e8ebef") + draw_x_axis(x, plot.x.name, area);
  for (const Layer& layer : plot.layers) svg += draw_layer(layer, frame, area);
  return {svg + legend.svg, area.bottom + (plot.x.name.empty() ? kTickLabelMargin : kBottomMargin)};
}

/// The legend of the plot that has the most to explain.
Picture draw_shared_legend(std::span<const Plot> plots, double right) {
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
  const Picture legend = draw_shared_legend(plots, size.width);
  Picture grid{legend.svg, legend.height + kMarkerHeight};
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
    grid.place(cell, {cell_width * static_cast<double>(i % columns), top});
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

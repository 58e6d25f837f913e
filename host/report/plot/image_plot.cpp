#include "report/plot/image_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/plot/canvas.hpp"
#include "report/plot/raster.hpp"
#include "report/text/escape.hpp"

namespace jumpwise {
namespace {

// In pixels.
constexpr double kTallest = 480;
constexpr double kThinnest = 12;
constexpr double kBarHeight = 10;
constexpr double kPadding = 8;

/// `start` and `end` are where the first pixel begins and the last one ends.
Axis axis_of(const ImageAxis& axis, double start, double end) {
  const bool rises = axis.first <= axis.last;
  const auto [lo, hi] = std::minmax(axis.first, axis.last);
  return {Scale::kLinear,
          {lo, hi},
          {.start = rises ? start : end, .end = rises ? end : start, .tick_spacing = 60}};
}

Picture draw_heading(const ImagePlot& plot, const Rect& cell) {
  Legend legend(cell.left, cell.right);
  legend.add_heading(shorten(plot.title, Legend::title_room(cell.right - cell.left)), plot.alert);
  if (!plot.note.empty()) legend.add_note(plot.note);
  if (std::ranges::any_of(plot.values, [](double value) { return std::isnan(value); })) {
    const Rect swatch = legend.add_entry("Not measured");
    legend.add(fmt::format("<path d=\"M{},{}H{}V{}H{}z\" fill=\"{}\"/>\n", swatch.left, swatch.top,
                           swatch.right, swatch.bottom, swatch.left, kUnmeasuredColour));
  }
  return legend.picture();
}

/// From the top left of `cell`, and as large as its width allows.
Rect image_area(const ImagePlot& plot, const Rect& cell) {
  const double aspect = plot.aspect.value_or(static_cast<double>(plot.size.columns) / plot.size.rows);
  const double width = std::min(cell.right - cell.left, kTallest * aspect);
  return {.left = cell.left,
          .top = cell.top,
          .right = cell.left + std::max(kThinnest, std::round(width)),
          .bottom = cell.top + std::max(kThinnest, std::round(width / aspect))};
}

std::string draw_frame(const Rect& box) {
  return fmt::format("<path d=\"M{},{}H{}V{}H{}z\" fill=\"none\" stroke=\"{}\"/>\n", box.left - 0.5,
                     box.top - 0.5, box.right + 0.5, box.bottom + 0.5, box.left - 0.5, palette::kLightGrey);
}

std::string draw_marks(const ImagePlot& plot, const Rect& area) {
  std::string path;
  if (const auto row = plot.marked_row) {
    path += fmt::format("M{},{:.1f}H{}", area.left,
                        std::lerp(area.top, area.bottom, (*row + 0.5) / plot.size.rows), area.right);
  }
  if (const auto column = plot.marked_column) {
    path +=
        fmt::format("M{:.1f},{}V{}", std::lerp(area.left, area.right, (*column + 0.5) / plot.size.columns),
                    area.top, area.bottom);
  }
  if (path.empty()) return path;
  return fmt::format("<path d=\"{}\" stroke=\"{}\" stroke-dasharray=\"1 5\"/>\n", path, palette::kOrange);
}

Rect cell_of(const ImagePlot& plot, double width) {
  return {.left = plot.y.name.empty() ? kPadding : kLeftMargin, .right = width - kRightMargin};
}

/// The image starts at `top`, under its heading.
Picture draw_image(const ImagePlot& plot, double width, double top) {
  Rect cell = cell_of(plot, width);
  cell.top = top;
  const Rect area = image_area(plot, cell);
  // Without an axis beside it, the bar makes its own room for its first label.
  const double bar_left = std::max(cell.left, 2 * kPadding);
  const Axis bar_axis(Scale::kLinear, plot.scale.range,
                      {.start = bar_left, .end = cell.right, .tick_spacing = 70});
  ColourScale scale = plot.scale;
  scale.range = bar_axis.range();

  Picture picture{draw_heading(plot, cell).svg + draw_raster(plot.values, plot.size, scale, area) +
                      draw_frame(area) + draw_marks(plot, area),
                  area.bottom + kPadding};
  if (!plot.y.name.empty()) {
    picture.svg += draw_y_axis(axis_of(plot.y, area.top, area.bottom), plot.y.name,
                               {area.left - 4, area.top, area.left - 1, area.bottom}, palette::kGrey);
  }
  if (!plot.x.name.empty()) {
    picture.svg += draw_x_axis(axis_of(plot.x, area.left, area.right), plot.x.name, area);
    picture.height += kBottomMargin;
  }
  if (scale.name.empty()) return picture;
  const Rect bar{bar_left, picture.height, cell.right, picture.height + kBarHeight};
  picture.svg += draw_colours(scale.colours, bar) + draw_frame(bar) + draw_x_axis(bar_axis, scale.name, bar);
  picture.height = bar.bottom + kBottomMargin + kPadding;
  return picture;
}

}  // namespace

ImageGrid render_images(std::span<const ImagePlot> plots, std::size_t columns, double width) {
  const double cell_width = std::floor(width / static_cast<double>(columns));
  ImageGrid grid;
  Picture whole;
  std::string titles;
  for (std::size_t first = 0; first < plots.size(); first += columns) {
    const auto row = plots.subspan(first, std::min(columns, plots.size() - first));
    double headings = 0;
    for (const ImagePlot& plot : row)
      headings = std::max(headings, draw_heading(plot, cell_of(plot, cell_width)).height + 2);
    Pixel corner{.x = 0, .y = whole.height};
    for (const ImagePlot& plot : row) {
      const Picture panel = plot.values.empty() ? Picture() : draw_image(plot, cell_width, headings);
      grid.panels.push_back(document(panel, cell_width, plot.title));
      whole.place(panel, corner);
      corner.x += cell_width;
      if (!plot.title.empty()) titles += (titles.empty() ? "" : ", ") + plot.title;
    }
  }
  grid.whole = document(whole, width, titles);
  return grid;
}

Range range_of(Values values) {
  Range range;
  for (const double value : values) {
    if (is_drawable(value, Scale::kLinear)) range.include(value);
  }
  return range;
}

}  // namespace jumpwise

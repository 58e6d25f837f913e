#include "report/image_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "report/signal_plot.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

std::string attenuation_name(const Scan& scan) {
  if (scan.cell == 1) return "attenuation per cell width";
  return fmt::format("attenuation per unit length (a cell is {})", format_number(scan.cell));
}

/// The middle of a file's first pixel is at 0.
ImageAxis pixel_axis(std::string name, double length) { return {std::move(name), -0.5, length - 0.5}; }

/// Uneven angles have no place on an axis, so their rows are counted.
ImageAxis angle_axis(const std::vector<double>& angles) {
  const auto views = static_cast<double>(angles.size());
  const double step = (angles.back() - angles.front()) / std::max(views - 1, 1.0);
  for (double expected = angles.front(); const double angle : angles) {
    if (std::abs(angle - expected) >= std::abs(step)) return pixel_axis("view", views);
    expected += step;
  }
  return {"angle in degrees", angles.front() - step / 2, angles.back() + step / 2};
}

}  // namespace

ImageFrame::ImageFrame(const ModelOptions& model, double pixel, bool converged) {
  blank_.alert = alert_unless(converged);
  blank_.size = model.shape.value_or(ImageSize());
  const double width = blank_.size.columns * pixel;
  const double height = blank_.size.rows * pixel;
  blank_.scale.name = model.scan ? attenuation_name(*model.scan) : "value";
  blank_.x = model.scan ? ImageAxis{"x", -width / 2, width / 2} : pixel_axis("column", width);
  blank_.y = model.scan ? ImageAxis{"y", height / 2, -height / 2} : pixel_axis("row", height);
}

ImageFrame::ImageFrame(const Solution& solution)
    : ImageFrame(solution.model, solution.pixel, solution.converged) {}

ImagePlot ImageFrame::image(std::string title, Values values, Range range) const {
  ImagePlot plot = blank_;
  plot.title = std::move(title);
  plot.values = values;
  plot.scale.range = range;
  return plot;
}

ImagePlot ImageFrame::spread(std::string title, Values sd, double most) const {
  ImagePlot plot = image(std::move(title), sd, {0, most > 0 ? most : 1});
  plot.scale.colours = Colours::kSequential;
  return plot;
}

ImagePlot ImageFrame::difference(std::string title, Values values) const {
  const Range range = range_of(values);
  const double reach = std::max(-range.lo, range.hi);
  ImagePlot plot = image(std::move(title), values, {-reach, reach});
  plot.scale.colours = Colours::kDiverging;
  return plot;
}

ImagePlot data_plot(std::string title, Values values, int columns, const ModelOptions& model,
                    const ReportContext& context) {
  const Binning& binning = context.preparation.binning;
  const int rows = static_cast<int>(values.size()) / columns;
  ImagePlot plot{.title = std::move(title),
                 .values = values,
                 .size = {rows, columns},
                 .scale = {.name = "value", .range = range_of(values)},
                 .x = {"column", binning.file_column(-0.5), binning.file_column(columns - 0.5)},
                 .y = pixel_axis("row", rows * binning.factor())};
  if (!model.scan) return plot;
  plot.scale.name = "line integral, or −log transmission";
  plot.x.name = "detector cell";
  plot.y = angle_axis(model.scan->angles);
  plot.aspect = 1.25;
  return plot;
}

ImagePlot without_axes(ImagePlot plot) {
  plot.x.name.clear();
  plot.y.name.clear();
  return plot;
}

std::size_t columns_for(const ImagePlot& plot, std::size_t most) {
  constexpr double kWide = 2.5;
  return !plot.aspect && plot.size.columns >= kWide * plot.size.rows ? 1 : most;
}

}  // namespace jumpwise

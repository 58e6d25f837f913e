#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "files/statistics.hpp"
#include "report/image_plots.hpp"
#include "report/sections.hpp"
#include "report/signal_plot.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

void add_pairs(Page& page, std::string_view name, const std::vector<ImagePlot>& plots,
               std::string_view caption_html) {
  page.add_images(name, plots, columns_for(plots.front(), std::min<std::size_t>(plots.size(), 2)),
                  caption_html);
}

bool is_picture(const Solution& solution) { return solution.fit.columns > 0 && !solution.model.scan; }

/// The greys that an estimate shares with the truth, and with a picture's data.
Range grey_range(const Solution& solution, Values estimate, const ReportContext& context) {
  Range range = range_of(estimate);
  range.include(range_of(context.truth));
  if (is_picture(solution)) range.include(range_of(solution.fit.data));
  return range;
}

ImagePlot fit_plot(std::string title, Values values, const Solution& solution, const ReportContext& context) {
  return data_plot(std::move(title), values, solution.fit.columns, solution.model, context);
}

/// A picture's data, and then the estimate with the places of its profiles.
std::vector<ImagePlot> estimate_plots(std::string title, const Solution& solution, Values estimate,
                                      const ReportContext& context) {
  ImagePlot plot =
      ImageFrame(solution).image(std::move(title), estimate, grey_range(solution, estimate, context));
  plot.marked_row = plot.size.rows / 2;
  plot.marked_column = plot.size.columns / 2;
  if (!is_picture(solution)) return {plot};
  ImagePlot data = fit_plot("Data", solution.fit.data, solution, context);
  data.scale = plot.scale;
  return {data, plot};
}

/// The middle row or column of an image, in the order in which its axis rises.
class Cut {
 public:
  Cut(const ImageFrame& frame, bool is_row) : axis_(is_row ? frame.x() : frame.y()) {
    const auto [rows, columns] = frame.size();
    const int length = is_row ? columns : rows;
    for (int i = 0; i < length; ++i) {
      const int step = axis_.first < axis_.last ? i : length - 1 - i;
      pixels_.push_back(is_row ? rows / 2 * columns + step : step * columns + columns / 2);
      places_.push_back(std::lerp(axis_.first, axis_.last, (step + 0.5) / length));
    }
  }

  std::vector<double> of(Values image) const {
    return image.empty() ? std::vector<double>() : each(pixels_, [&](int pixel) { return image[pixel]; });
  }

  const std::string& name() const { return axis_.name; }
  Values places() const { return places_; }

 private:
  ImageAxis axis_;
  std::vector<int> pixels_;
  std::vector<double> places_;
};

struct Profiled {
  std::string_view label;
  std::string_view colour;
  Values estimate;
  Values lo = {};
  Values hi = {};
};

void add_profile(Page& page, const Solution& solution, const Profiled& image, const ReportContext& context,
                 bool is_row) {
  const ImageFrame frame(solution);
  const Cut cut(frame, is_row);
  const bool has_data = is_picture(solution) && solution.fit.data.size() == image.estimate.size();
  const std::vector<double> data = cut.of(has_data ? Values(solution.fit.data) : Values());
  const std::vector<double> truth = cut.of(context.truth);
  const std::vector<double> lo = cut.of(image.lo);
  const std::vector<double> hi = cut.of(image.hi);
  const std::vector<double> estimate = cut.of(image.estimate);

  const std::string title = is_row ? "The middle row" : "The middle column";
  Plot plot{.description = title,
            .title = title,
            .alert = std::string(alert_unless(solution.converged)),
            .x = {.name = cut.name()},
            .y = {.name = solution.model.scan ? "attenuation" : frame.value_name()}};
  if (has_data) plot.layers.push_back(data_layer(cut.places(), data));
  if (!truth.empty()) plot.layers.push_back(truth_layer(cut.places(), truth));
  if (!lo.empty()) plot.layers.push_back(band_layer(Band{cut.places(), lo, hi}));
  plot.layers.push_back({std::string(image.label), image.colour, Line{cut.places(), estimate}});
  add_bounds(plot, solution.model);
  page.add_figure(draw(is_row ? "row" : "column", plot, kMedium));
}

template <typename Estimate>
void add_details(Page& page, const Estimate& solution, const Profiled& image, const ReportContext& context) {
  page.add_heading("Profiles");
  for (const bool is_row : {true, false}) add_profile(page, solution, image, context, is_row);
  if (context.truth.empty()) return;

  const ImageFrame frame(solution);
  const std::vector<double> error = differences(image.estimate, context.truth);
  ImagePlot truth = frame.image("Truth", context.truth, grey_range(solution, image.estimate, context));
  truth.alert.clear();
  page.add_heading("Against the truth");
  add_pairs(page, "truth", {truth, frame.difference("Estimate minus truth", error)},
            truth_sentence(score_against(context.truth, solution), "pixels"));
}

}  // namespace

void add_image(Page& page, const Result& result, const ReportContext& context) {
  std::vector<ImagePlot> plots = estimate_plots("Mean", result, result.u.mean, context);
  plots.push_back(ImageFrame(result).spread("Standard deviation", result.u.sd, range_of(result.u.sd).hi));
  page.add_heading("Estimate");
  add_pairs(page, "estimate", plots,
            "The posterior mean of the image <i>u</i>, and how far the model lets each pixel stray from it. "
            "The dotted lines show where the profiles below are taken.");
  add_details(page, result, {"Estimate", palette::kBlue, result.u.mean, result.u_lo, result.u_hi}, context);
}

void add_image(Page& page, const Mode& mode, const ReportContext& context) {
  page.add_heading("Estimate");
  add_pairs(
      page, "estimate", estimate_plots("MAP estimate", mode, mode.u, context),
      "The posterior’s mode: the most probable image <i>u</i>. It does not show how well the data pin "
      "<i>u</i> down; <code>jumpwise sample</code> does. The dotted lines show where the profiles below "
      "are taken.");
  add_details(page, mode, {"MAP estimate", palette::kVermilion, mode.u}, context);
}

void add_grid_fit(Page& page, const Solution& solution, const ReportContext& context) {
  constexpr double kReach = 4;
  const Fit& fit = solution.fit;
  const std::vector<double> residuals = standardised_residuals(fit);
  ImagePlot misfit = fit_plot("Data minus fit", residuals, solution, context);
  misfit.alert = alert_unless(solution.converged);
  misfit.scale = {"residual / noise sd", Colours::kDiverging, {-kReach, kReach}};
  // A picture's data stand beside its estimate.
  const ImagePlot first = is_picture(solution) ? fit_plot("Fit", fit.predicted, solution, context)
                                               : fit_plot("Data", fit.data, solution, context);
  page.add_heading("Fit to the data");
  add_pairs(page, "residuals", {first, misfit},
            "The fit is the estimate as the instrument would see it. " + residual_sentences(residuals));
}

void add_error_image(Page& page, const Result& result, std::string_view caption_html) {
  const std::vector<double> error = relative_mcse(result.u);
  ImagePlot plot = ImageFrame(result).spread("Monte Carlo error", error,
                                             std::max(result.run.tolerance, range_of(error).hi));
  plot.note = "tolerance " + format_number(result.run.tolerance);
  plot.scale.name = "MCSE / posterior sd";
  page.add_images("mcse", {&plot, 1}, columns_for(plot, 2), caption_html);
}

void add_true_image(Page& page, const Simulation& simulation, const ReportContext& context) {
  const ModelOptions& model = simulation.model;
  const Signal& data = simulation.data;
  const Signal& truth = simulation.truth;
  const double in_picture = data.columns > 0 ? static_cast<double>(data.columns) / truth.columns : 1;
  const ImageFrame frame(model, model.scan ? model.scan->pixel.value_or(1) : in_picture);
  std::vector<ImagePlot> plots = {frame.image("Truth", truth.values, range_of(truth.values))};
  if (data.columns > 0) plots.push_back(data_plot("Data", data.values, data.columns, model, context));
  add_pairs(page, "simulation", plots,
            "The true image, and what the instrument measures of it, noise included.");
  if (data.columns > 0) return;
  const Plot list{.description = "The data",
                  .x = {.name = context.x_name},
                  .y = {.name = context.value_name},
                  .layers = {data_layer(data.x, data.values)}};
  page.add_figure(draw("data", list, kMedium));
}

}  // namespace jumpwise

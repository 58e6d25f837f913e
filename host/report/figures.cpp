#include <fmt/core.h>

#include "files/statistics.hpp"
#include "report/sections.hpp"
#include "report/signal_plot.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

Layer jump_layer(Values places) {
  return {places.empty() ? "" : "Jump", palette::kVermilion, Markers{places}};
}

std::string_view removed_effects(const ModelOptions& model) {
  if (model.instrument) return "the instrument’s response and noise";
  return model.blur > 0 ? "blur and noise" : "noise";
}

std::string_view how_fit_is_made(const ModelOptions& model) {
  if (model.instrument) return "as the instrument would see it";
  return model.blur > 0 ? "blurred again, as the instrument would see it" : "at the places measured";
}

template <typename Estimate>
std::string truth_remark(const Estimate& estimate, Values truth) {
  return truth.empty() ? "" : fmt::format(" {}", truth_sentence(score_against(truth, estimate), "nodes"));
}

void add_edge_field(Page& page, const Solution& solution, const ReportContext& context, const Layer& field,
                    Values jumps, std::string_view caption_html) {
  Plot plot = signal_plot(solution, context, "The edge field v", {.name = "v", .at_least = {0, 1}});
  plot.layers = {jump_layer(jumps), {"", palette::kBlack, HorizontalRule{1}}, field};
  page.add_heading("Edge field");
  page.add_figure(draw("edge-field", plot, kShort), caption_html);
}

void add_residuals(Page& page, const Solution& solution, const ReportContext& context) {
  const std::vector<double> residuals = standardised_residuals(solution.fit);
  Plot plot = signal_plot(solution, context, "Standardised residuals",
                          {.name = "residual / noise sd", .at_least = {-3, 3}});
  plot.layers = {{"Data minus fit", palette::kGrey, Points{solution.fit.x, residuals}},
                 {"", palette::kGreen, HorizontalRule{0, Dash::kSolid}},
                 {"", palette::kBlack, HorizontalRule{-2}},
                 {"±2 noise sd", palette::kBlack, HorizontalRule{2}}};
  page.add_figure(draw("residuals", plot, kShort), residual_sentences(residuals));
}

}  // namespace

std::string truth_sentence(const TruthScore& score, std::string_view places) {
  const auto& coverage = score.coverage;
  return fmt::format("Against the truth the rms error is <b>{}</b>{}.", format_number(score.rms_error),
                     coverage ? fmt::format(", and the band holds it at <b>{}</b> of the {}",
                                            format_percent(*coverage), places)
                              : "");
}

std::string residual_sentences(Values residuals) {
  std::string caption =
      "Where the model suits the data, residuals show no pattern, with an rms near 1 or a little under and "
      "about 95% within ±2.";
  if (count_finite(residuals) > 0) {
    caption +=
        fmt::format(" Here the rms is <b>{}</b>, and <b>{}</b> lie within ±2.",
                    format_number(root_mean_square(residuals)), format_percent(share_within(residuals, 2)));
  }
  return caption;
}

void add_estimate(Page& page, const Result& result, const ReportContext& context) {
  const std::vector<double> jumps = each(result.jumps, &Jump::x);
  Plot plot =
      estimate_plot(result, context, "The estimate and its 95% band",
                    {band_layer(result), {"Estimate", palette::kBlue, Line{result.x, result.u.mean}}});
  plot.layers.insert(plot.layers.begin(), jump_layer(jumps));
  page.add_heading("Estimate");
  page.add_figure(draw("estimate", plot, kTall),
                  fmt::format("The line is the posterior mean of the signal <i>u</i>, freed of {}. At each "
                              "point, the model puts <i>u</i> inside the band with 95% probability.{}",
                              removed_effects(result.model), truth_remark(result, context.truth)));
}

void add_estimate(Page& page, const Mode& mode, const ReportContext& context) {
  const Plot plot = estimate_plot(mode, context, "The most probable signal",
                                  {{"MAP estimate", palette::kVermilion, Line{mode.x, mode.u}}});
  page.add_heading("Estimate");
  page.add_figure(
      draw("estimate", plot, kTall),
      fmt::format("The line is the posterior’s mode: the most probable signal <i>u</i>, freed of {}. It does "
                  "not show how well the data pin <i>u</i> down; <code>jumpwise sample</code> does.{}",
                  removed_effects(mode.model), truth_remark(mode, context.truth)));
}

void add_edge_field(Page& page, const Result& result, const ReportContext& context) {
  add_edge_field(
      page, result, context, {"Posterior mean of v", palette::kPurple, Line{result.x, result.v.mean}},
      each(result.jumps, &Jump::x),
      "The field <i>v</i> stays near 1 where the signal is smooth, and dips where it jumps. A deep, narrow "
      "dip is a well-placed edge; a shallow, wide one is an edge whose place is less sure.");
}

void add_edge_field(Page& page, const Mode& mode, const ReportContext& context) {
  add_edge_field(
      page, mode, context, {"v at the mode", palette::kPurple, Line{mode.x, mode.v}}, {},
      "The field <i>v</i> dips where the signal jumps. The mode is the joint one, in <i>u</i> and <i>v</i>.");
}

void add_fit(Page& page, const Solution& solution, const ReportContext& context) {
  const Fit& fit = solution.fit;
  Plot plot = signal_plot(solution, context, "The data and what the estimate predicts for them",
                          {.name = context.value_name});
  plot.layers = {data_layer(fit.x, fit.data), {"Fit", palette::kGreen, Line{fit.x, fit.predicted}}};
  page.add_heading("Fit to the data");
  page.add_figure(draw("fit", plot, kMedium),
                  fmt::format("The fit is the estimate {}. It should pass through the middle of the data.",
                              how_fit_is_made(solution.model)));
  add_residuals(page, solution, context);
}

void add_truth_and_data(Page& page, const Simulation& simulation, const ReportContext& context) {
  const Signal& data = simulation.data;
  const Signal& truth = simulation.truth;
  Plot plot{
      .description = "The true signal and the data made from it",
      .x = {.name = context.x_name},
      .y = {.name = context.value_name},
      .layers = {data_layer(data.x, data.values), {"Truth", palette::kBlack, Line{truth.x, truth.values}}}};
  page.add_figure(
      draw("simulation", plot, kTall),
      "The line is the true signal. The dots are what the instrument measures of it, noise included.");
}

}  // namespace jumpwise

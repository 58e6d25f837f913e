#include <algorithm>

#include "files/statistics.hpp"
#include "report/sections.hpp"
#include "report/signal_plot.hpp"

namespace jumpwise {
namespace {

constexpr std::string_view kErrorCaption =
    "The Monte Carlo standard error (MCSE) is about how far the mean would move in another run. To converge, "
    "it must lie under the tolerance everywhere.";

Layer tolerance_layer(const Result& result) {
  return {"Tolerance", palette::kBlack, HorizontalRule{result.run.tolerance}};
}

void add_error_along_signal(Page& page, const Result& result, const ReportContext& context) {
  const std::vector<double> u_error = relative_mcse(result.u);
  const std::vector<double> v_error = relative_mcse(result.v);
  Plot plot = signal_plot(result, context, "Monte Carlo error at each node",
                          {.name = "MCSE / posterior sd", .at_least = {0, 0}});
  plot.layers = {tolerance_layer(result)};
  if (!v_error.empty()) plot.layers.push_back({"Edge field v", palette::kPurple, Line{result.x, v_error}});
  plot.layers.push_back({"Estimate u", palette::kBlue, Line{result.x, u_error}});
  page.add_figure(draw("mcse", plot, kShort), kErrorCaption);
}

void add_error_history(Page& page, const Result& result) {
  const std::vector<double> sweeps = each(result.checks, &Check::sweep);
  const std::vector<double> errors = each(result.checks, &Check::worst_mcse);
  if (std::ranges::none_of(errors, [](double error) { return is_drawable(error, Scale::kLog); })) {
    page.add("<p class=\"note\">No check along the way measured an error, so there is no history.</p>\n");
    return;
  }

  Plot plot{.description = "The worst Monte Carlo error as the run went on",
            .alert = std::string(alert_unless(result.converged)),
            .x = {.name = "sweeps of each chain, warm-up included", .scale = Scale::kLog},
            .y = {.name = "worst MCSE / posterior sd", .scale = Scale::kLog}};
  if (result.warmup > 0) {
    plot.layers.push_back(
        {"End of warm-up", palette::kBlack, VerticalRule{static_cast<double>(result.warmup)}});
  }
  plot.layers.push_back(tolerance_layer(result));
  plot.layers.push_back({"", palette::kBlue, Points{sweeps, errors}});
  plot.layers.push_back(
      {result.model.shape ? "Worst pixel" : "Worst node", palette::kBlue, Line{sweeps, errors}});
  page.add_figure(draw("convergence", plot, kMedium),
                  "Each dot is one check of the run. After warm-up, whose draws are discarded, the error "
                  "should halve when the kept sweeps grow fourfold; a level curve suggests stuck chains.");
}

}  // namespace

void add_convergence(Page& page, const Result& result, const ReportContext& context) {
  page.add_heading("Convergence");
  if (result.model.shape) {
    add_error_image(page, result, kErrorCaption);
  } else {
    add_error_along_signal(page, result, context);
  }
  add_error_history(page, result);
}

}  // namespace jumpwise

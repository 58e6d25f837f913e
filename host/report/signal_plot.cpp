#include "report/signal_plot.hpp"

#include <utility>

namespace jumpwise {

void add_bounds(Plot& plot, const ModelOptions& model) {
  const Range shown = y_extent(plot);
  const double reach = (shown.hi - shown.lo) / 2;
  for (const auto& [name, bound] : {std::pair{"Lower bound", model.min}, {"Upper bound", model.max}}) {
    if (!bound || *bound < shown.lo - reach || *bound > shown.hi + reach) continue;
    plot.layers.insert(plot.layers.begin(), {name, palette::kBlack, HorizontalRule{*bound, Dash::kDotted}});
  }
}

std::string_view alert_unless(bool converged) { return converged ? "" : "Not converged"; }

Plot signal_plot(const Solution& solution, const ReportContext& context, std::string_view description,
                 AxisOptions y) {
  Plot plot{.description = std::string(description),
            .alert = std::string(alert_unless(solution.converged)),
            .x = {.name = context.x_name},
            .y = std::move(y)};
  for (const Values x : {Values(solution.x), Values(solution.fit.x)}) {
    if (x.empty()) continue;
    plot.x.at_least.include(x.front());
    plot.x.at_least.include(x.back());
  }
  return plot;
}

Plot estimate_plot(const Solution& solution, const ReportContext& context, std::string_view description,
                   const std::vector<Layer>& estimates, std::string_view data_colour) {
  Plot plot = signal_plot(solution, context, description,
                          {.name = context.data_resemble_signal ? context.value_name : "u"});
  if (context.data_resemble_signal) {
    plot.layers.push_back(data_layer(solution.fit.x, solution.fit.data, data_colour));
  }
  if (!context.truth.empty()) {
    plot.layers.push_back(truth_layer(solution.x, context.truth));
  }
  plot.layers.insert(plot.layers.end(), estimates.begin(), estimates.end());
  add_bounds(plot, solution.model);
  return plot;
}

Layer data_layer(Values x, Values data, std::string_view colour) { return {"Data", colour, Points{x, data}}; }

Layer truth_layer(Values x, Values truth) {
  return {"Truth", palette::kBlack, Line{x, truth, Dash::kDashed}};
}

Layer band_layer(const Band& band) { return {"95% band", palette::kBlue, band}; }

Layer band_layer(const Result& result) { return band_layer(Band{result.x, result.u_lo, result.u_hi}); }

}  // namespace jumpwise

#pragma once

#include <string_view>
#include <vector>

#include "report/plot/plot.hpp"
#include "report/report.hpp"

// What the plots along a signal have in common. The solution and the context must outlive them.
namespace jumpwise {

// Heights of the plots' areas, in pixels.
inline constexpr double kTall = 320;
inline constexpr double kMedium = 210;
inline constexpr double kShort = 140;

/// What every plot of a solution that has not converged says.
std::string_view alert_unless(bool converged);

/// Without layers. It spans both the nodes and the data, so that such plots line up.
Plot signal_plot(const Solution& solution, const ReportContext& context, std::string_view description,
                 AxisOptions y);

/// Shows `estimates` over the data and the truth, with the bounds.
Plot estimate_plot(const Solution& solution, const ReportContext& context, std::string_view description,
                   const std::vector<Layer>& estimates, std::string_view data_colour = palette::kGrey);

/// Adds --min and --max behind the layers, except one so far off that showing it would flatten them.
void add_bounds(Plot& plot, const ModelOptions& model);

Layer data_layer(Values x, Values data, std::string_view colour = palette::kGrey);
Layer truth_layer(Values x, Values truth);
Layer band_layer(const Band& band);
Layer band_layer(const Result& result);

}  // namespace jumpwise

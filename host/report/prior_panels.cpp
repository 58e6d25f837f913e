#include <fmt/core.h>

#include <array>

#include "report/sections.hpp"
#include "report/signal_plot.hpp"

namespace jumpwise {
namespace {

/// When the colours run out, they come round again with other dashes.
Layer overlay_layer(const Contender& contender, std::size_t index) {
  using palette::kSeries;
  constexpr std::array kDashes = {Dash::kSolid, Dash::kDashed, Dash::kDotted};
  return {contender.label, kSeries[index % kSeries.size()],
          Line{contender.cm.x, contender.cm.u.mean, kDashes[index / kSeries.size() % kDashes.size()]}};
}

Plot overlay(const std::vector<Contender>& contenders, const ReportContext& context) {
  std::vector<Layer> means;
  bool converged = true;
  // The first prior goes in front, and so leads the legend.
  for (std::size_t i = contenders.size(); i-- > 0;) {
    means.push_back(overlay_layer(contenders[i], i));
    converged = converged && contenders[i].cm.converged;
  }
  Plot plot = estimate_plot(contenders.front().cm, context, "Each prior's conditional mean", means,
                            palette::kLightGrey);
  plot.alert = alert_unless(converged);
  return plot;
}

Plot panel(const Contender& contender, const ReportContext& context) {
  const Result& cm = contender.cm;
  std::vector<Layer> estimates = {band_layer(cm)};
  if (contender.map)
    estimates.push_back({"MAP", palette::kVermilion, Line{contender.map->x, contender.map->u}});
  estimates.push_back({"CM", palette::kBlue, Line{cm.x, cm.u.mean}});
  Plot plot =
      estimate_plot(cm, context, fmt::format("The CM, its band and the MAP under {}", contender.label),
                    estimates, palette::kLightGrey);
  plot.title = contender.label;
  plot.alert = alert_unless(contender.converged());
  return plot;
}

}  // namespace

void add_estimates(Page& page, const Comparison& comparison, const ReportContext& context) {
  const std::vector<Contender>& contenders = comparison.contenders;
  std::vector<Plot> plots = {overlay(contenders, context)};
  for (const Contender& contender : contenders) plots.push_back(panel(contender, context));
  share_axes(plots);
  const auto panels = std::span(plots).subspan(1);

  page.add_heading("All priors together");
  page.add_figure(draw("overlay", plots.front(), kTall),
                  "Each line is the conditional mean (CM) under one prior. Where they agree, the data "
                  "decide; where they part, the prior does.");

  page.add_heading("Each prior");
  page.add(
      "<p class=\"note\">The CM averages all the signals that the data allow, and the band holds 95% of them "
      "at each point. The maximum a posteriori (MAP) estimate is the single most probable one; where it "
      "cannot be seen, it lies under the CM. All plots have the same axes.</p>\n");
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    page.add_figure(draw(contenders[i].stem, panels[i], kMedium));
  }
  page.attach({"priors", render_grid(panels, 2, {.width = kWideFigure, .area_height = kMedium})});
}

}  // namespace jumpwise

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "report/plot/ramp.hpp"
#include "report/sections.hpp"
#include "report/signal_plot.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

/// More would crowd a figure; edges.csv has them all.
constexpr std::size_t kMostEdgesShown = 6;

std::string alert_of(const Study& study) {
  return std::string(alert_unless(
      std::ranges::all_of(study.grids, [](const StudiedGrid& grid) { return grid.estimate.converged; })));
}

/// Each grid's mean of one field, from its last node before `shown` to its first beyond. The first grid
/// widens the range for the rest, so that all end together.
std::vector<Layer> mean_layers(const Study& study, FieldEstimate Result::* field, Range shown = {}) {
  std::vector<Layer> layers;
  for (const StudiedGrid& grid : study.grids) {
    const Values x = grid.estimate.x;
    std::size_t first = 0;
    std::size_t end = x.size();
    if (!shown.empty()) {
      first = std::ranges::upper_bound(x.begin() + 1, x.end(), shown.lo) - x.begin() - 1;
      end = std::ranges::lower_bound(x.begin(), x.end() - 1, shown.hi) - x.begin() + 1;
      if (layers.empty()) shown = {x[first], x[end - 1]};
    }
    layers.push_back({format_count(grid.nodes), ramp_colour(layers.size(), study.grids.size()),
                      Line{x.subspan(first, end - first),
                           Values((grid.estimate.*field).mean).subspan(first, end - first)}});
  }
  layers.back().label += " nodes";
  return layers;
}

/// The indices of those that rise most on any grid, in order of x.
std::vector<std::size_t> largest_edges(const Study& study) {
  const auto rise = [&](std::size_t edge) {
    return std::ranges::max(
        each(study.grids, [&](const StudiedGrid& grid) { return std::abs(grid.shapes[edge].rise); }));
  };
  std::vector<std::size_t> edges(study.edges.size());
  std::iota(edges.begin(), edges.end(), 0);
  std::ranges::sort(edges, std::greater(), rise);
  edges.resize(std::min(edges.size(), kMostEdgesShown));
  std::ranges::sort(edges);
  return edges;
}

/// Its place, as closely as tells it from its neighbours.
std::string edge_label(const Edge& edge) {
  const int digits = edge.x == 0 ? 1 : decimal_exponent(edge.x) - decimal_exponent(edge.to - edge.from) + 2;
  return "At " + format_number(edge.x, std::clamp(digits, 1, 15));
}

/// Figures against the number of nodes, on logarithmic axes. It keeps the values that its plot views.
class Trends {
 public:
  Trends(const Study& study, std::span<const StudiedGrid> grids, std::string description, std::string y_name)
      : grids_(grids),
        plot_{.description = std::move(description),
              .alert = alert_of(study),
              .x = {.name = study.settled.model.shape ? "pixels across" : "nodes",
                    .scale = Scale::kLog,
                    .ticks = keep(&StudiedGrid::nodes)},
              .y = {.name = std::move(y_name), .scale = Scale::kLog}} {}

  template <typename Pick>
  void add_reference(std::string label, std::string_view colour, Pick pick) {
    add_series(std::move(label), colour, keep(pick), Dash::kDashed);
  }

  template <typename Pick>
  void add(std::string label, std::string_view colour, Pick pick) {
    add_series(std::move(label), colour, keep(pick), Dash::kSolid);
  }

  /// `pick` gives a record with a `value` and an `error`.
  template <typename Pick>
  void add_measured(std::string label, std::string_view colour, Pick pick) {
    const auto shifted = [&](double errors) {
      return
          [&pick, errors](const StudiedGrid& grid) { return pick(grid).value + errors * pick(grid).error; };
    };
    plot_.layers.push_back({"", colour, ErrorBars{{plot_.x.ticks, keep(shifted(-1)), keep(shifted(1))}}});
    add(std::move(label), colour, shifted(0));
  }

  Drawing draw(std::string_view name) const { return jumpwise::draw(name, plot_, kMedium); }

 private:
  template <typename Pick>
  Values keep(Pick pick) {
    std::vector<double>& values = kept_.emplace_back();
    for (const StudiedGrid& grid : grids_) values.push_back(static_cast<double>(std::invoke(pick, grid)));
    return values;
  }

  void add_series(std::string label, std::string_view colour, Values y, Dash dash) {
    if (dash == Dash::kSolid) plot_.layers.push_back({"", colour, Points{plot_.x.ticks, y}});
    plot_.layers.push_back({std::move(label), colour, Line{plot_.x.ticks, y, dash}});
  }

  std::span<const StudiedGrid> grids_;
  std::deque<std::vector<double>> kept_;
  Plot plot_;
};

void add_distance_trend(Trends& trends, std::optional<Distance> StudiedGrid::* field, std::string_view name,
                        std::string_view colour) {
  const auto in_sd = [field](const StudiedGrid& grid) {
    const auto [value, error, floor, sd] = (grid.*field).value_or(Distance());
    return Distance{value / sd, error / sd, floor / sd, 1};
  };
  trends.add_reference("Its noise floor", colour, [&](const StudiedGrid& grid) { return in_sd(grid).floor; });
  trends.add_measured(std::string(name), colour, in_sd);
}

void add_close_ups(Page& page, const Study& study, const ReportContext& context,
                   const std::vector<std::size_t>& shown) {
  std::vector<Plot> panels;
  for (const std::size_t index : shown) {
    const Edge& edge = study.edges[index];
    panels.push_back({.description = {},
                      .title = edge_label(edge),
                      .alert = alert_of(study),
                      .x = {.name = context.x_name},
                      .y = {.name = context.value_name},
                      .layers = mean_layers(study, &Result::u, {edge.from, edge.to})});
  }
  page.add_figure(draw_panels("edges", panels, kShort),
                  shown.size() < study.edges.size()
                      ? fmt::format("The means about the {} largest of {} edges.", shown.size(),
                                    format_count(std::ssize(study.edges)))
                      : "The means about each edge.");
}

}  // namespace

void add_estimates(Page& page, const Study& study, const ReportContext& context) {
  const Result& finest = study.grids.back().estimate;
  std::vector<Layer> layers = mean_layers(study, &Result::u);
  layers.insert(layers.begin(), band_layer(finest));
  Plot u = estimate_plot(finest, context, "The conditional mean on each grid", layers, palette::kLightGrey);
  u.alert = alert_of(study);
  page.add_heading("The estimates");
  page.add_figure(draw("estimates", u, kTall),
                  "Each line is the posterior mean of the signal <i>u</i> on one grid, and the band is the "
                  "finest grid’s. A line that cannot be seen lies under a finer one.");
  if (!study.has_edge_field()) return;

  Plot v = signal_plot(finest, context, "The edge field v on each grid", {.name = "v", .at_least = {0, 1}});
  v.alert = u.alert;
  v.layers = mean_layers(study, &Result::v);
  page.add_figure(draw("edge-field", v, kMedium),
                  "The posterior mean of the field <i>v</i>, which dips where the signal jumps.");
}

void add_distances(Page& page, const Study& study) {
  if (study.grids.size() < 2) return;
  Trends trends(study, std::span(study.grids).subspan(1), "How far each mean lies from the one before",
                "distance / posterior sd");
  if (study.has_edge_field())
    add_distance_trend(trends, &StudiedGrid::v_distance, "Edge field v", palette::kPurple);
  add_distance_trend(trends, &StudiedGrid::u_distance, study.settled.model.shape ? "Image u" : "Signal u",
                     palette::kBlue);
  page.add_heading("Do they settle?");
  page.add_figure(trends.draw("distances"),
                  "Each dot is the rms distance from the mean on the grid before. Estimates that settle make "
                  "it fall, until it meets the floor: what Monte Carlo noise alone can give. A smaller "
                  "<code>--tolerance</code> lowers the floor.");
  add_table(page, distance_table(study),
            "Distances, their errors and the floors are in the field’s own units. “In sd” divides the "
            "distance by the rms posterior standard deviation. The errors are upper bounds, and allow for "
            "what the noise adds to a distance.");
}

void add_edges(Page& page, const Study& study, const ReportContext& context) {
  page.add_heading("Edges");
  if (study.edges.empty()) {
    page.add(
        "<p class=\"note\">No grid lists a jump. To measure widths all the same, name the places with "
        "<code>--edges</code>.</p>\n");
    return;
  }
  const std::vector<std::size_t> shown = largest_edges(study);
  add_close_ups(page, study, context, shown);

  Trends trends(study, study.grids, "The edges’ widths on each grid", "width in " + context.x_name);
  trends.add_reference("Half a cell", palette::kBlack,
                       [](const StudiedGrid& grid) { return (grid.estimate.x[1] - grid.estimate.x[0]) / 2; });
  for (std::size_t i = shown.size(); i-- > 0;) {
    trends.add_measured(edge_label(study.edges[shown[i]]), palette::kSeries[i],
                        [&](const StudiedGrid& grid) { return grid.shapes[shown[i]].width; });
  }
  page.add_figure(trends.draw("edge-widths"),
                  "An edge’s width is the length on which the mean is between 25% and 75% of its rise. A "
                  "step between two nodes is half a cell wide. A width that levels off is the posterior’s "
                  "own, and one that keeps growing is an edge being lost.");
}

void add_costs(Page& page, const Study& study) {
  page.add_heading("Each grid");
  add_table(page, grid_table(study),
            fmt::format("{}Fit is the rms of the residuals, in noise standard deviations; well above 1, the "
                        "grid is too coarse for the data.{} Time and memory are each grid’s own.",
                        study.edges.empty()
                            ? ""
                            : "The edge width is the mean over the edges, weighted by their squared rises. ",
                        study.truth.empty() ? "" : " Error and coverage are against the truth."));

  Trends time(study, study.grids, "The time that each grid took", "seconds");
  time.add("CPU time, of all threads", palette::kOrange,
           [](const StudiedGrid& grid) { return grid.cost.cpu_seconds; });
  time.add("Wall time", palette::kBlue, [](const StudiedGrid& grid) { return grid.cost.seconds; });
  page.add_figure(time.draw("time"));

  const auto megabytes = [](std::int64_t Cost::* member) {
    return [member](const StudiedGrid& grid) { return static_cast<double>(grid.cost.*member) / 1e6; };
  };
  Trends memory(study, study.grids, "The memory that each grid took", "MB");
  memory.add("The chains alone", palette::kOrange, megabytes(&Cost::chain_bytes));
  memory.add("Peak memory", palette::kBlue, megabytes(&Cost::bytes));
  page.add_figure(memory.draw("memory"));
}

}  // namespace jumpwise

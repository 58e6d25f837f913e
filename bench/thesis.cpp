// Writes the tables and figures of docs/thesis.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "cli/prior_options.hpp"
#include "estimates.hpp"
#include "files/statistics.hpp"
#include "jumpwise/back_projection.hpp"
#include "jumpwise/simulate.hpp"
#include "page.hpp"
#include "report/image_plots.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise::bench {
namespace {

constexpr std::string_view kPriors =
    "gaussian,matern,besov,besov:wavelet=db2,tv,tv:isotropic,cauchy,cauchy:isotropic";
constexpr int kSide = 96;
constexpr int kViews = 24;
constexpr double kTolerance = 0.1;
constexpr double kMostSeconds = 90;
constexpr Range kGreys = {0, 0.6};  // The skull is at 1, and all else under 0.5.
constexpr double kMostSd = 0.25;
constexpr std::size_t kColumns = 4;

struct Arc {
  std::string_view name;
  double degrees;
};

constexpr auto kArcs = std::to_array<Arc>({{"sparse", 180}, {"limited", 90}});

Simulation scan_phantom(const Arc& arc, int side) {
  Scan scan;
  for (int view = 0; view < kViews; ++view) scan.angles.push_back(arc.degrees * view / kViews);
  ModelOptions model;
  model.shape = {side, side};
  model.scan = scan;
  return simulate({.truth = "shepp-logan", .samples = side, .seed = 1}, model);
}

/// Of the simulation's model, only what the user of a scanner would know.
ModelOptions known_model(const Simulation& simulation) {
  ModelOptions model;
  model.shape = simulation.model.shape;
  model.scan = simulation.model.scan;
  model.noise = simulation.model.noise;
  return model;
}

struct Entry {
  std::string label;
  Estimates estimates;
};

ImagePlot bare(ImagePlot plot) {
  plot.scale.name.clear();
  return without_axes(std::move(plot));
}

/// A column a prior: its CM, sd and MAP.
void add_plots(std::vector<ImagePlot>& plots, std::span<const Entry> entries) {
  for (const auto& [label, found] : entries)
    plots.push_back(bare(ImageFrame(found.cm).image("CM, " + label, found.cm.u.mean, kGreys)));
  for (const auto& [label, found] : entries)
    plots.push_back(bare(ImageFrame(found.cm).spread("sd", found.cm.u.sd, kMostSd)));
  for (const auto& [label, found] : entries)
    plots.push_back(bare(ImageFrame(found.map).image("MAP", found.map.u, kGreys)));
}

void write_arc(const Page& page, const Arc& arc, int side) {
  const Simulation simulation = scan_phantom(arc, side);
  const ModelOptions model = known_model(simulation);
  const std::vector<double>& truth = simulation.truth.values;
  const std::vector<double> classical = filtered_back_projection(simulation.data, model).image.values;

  Table table{{"prior", "scale", "CM's error", "MAP's", "rms sd", "coverage", "converged", kTimesHeading}};
  std::vector<Entry> entries;
  for (const ModelOptions& prior : parse_priors(kPriors, model)) {
    fmt::print(stderr, "{} angles, {}\n", arc.name, prior_label(prior));
    entries.push_back({prior_label(prior), Estimates(simulation.data, prior, kTolerance, kMostSeconds)});
    const auto& [label, found] = entries.back();
    const TruthScore score = score_against(truth, found.cm);
    table.push_back({"`" + label + "`", format_number(found.settled.model.scale.value_or(NAN), 2),
                     format_fixed(score.rms_error, 3),
                     format_fixed(score_against(truth, found.map).rms_error, 3),
                     format_fixed(root_mean_square(found.cm.u.sd), 3),
                     format_percent(score.coverage.value_or(NAN)), found.convergence(), found.times()});
  }
  table.push_back(
      {"filtered back-projection", "", format_fixed(root_mean_square(differences(classical, truth)), 3)});
  table.back().resize(table.front().size());
  page.set_table(arc.name, table);

  const Result& any = entries.front().estimates.cm;
  const ImageFrame frame(any.model, any.pixel);
  std::vector<ImagePlot> plots = {without_axes(frame.image("Truth", truth, kGreys)),
                                  without_axes(frame.image("Back-projection", classical, kGreys))};
  plots.resize(kColumns);
  for (std::size_t first = 0; first < entries.size(); first += kColumns)
    add_plots(plots, std::span(entries).subspan(first, std::min(kColumns, entries.size() - first)));
  page.set_figure(fmt::format("thesis-{}", arc.name), render_images(plots, kColumns, kFigureWidth).whole);
}

}  // namespace
}  // namespace jumpwise::bench

int main(int argc, char** argv) try {
  using namespace jumpwise::bench;
  if (argc < 2 || argc > 3) {
    fmt::print(stderr, "usage: jumpwise_thesis PAGE [PIXELS_A_SIDE]\n");
    return 2;
  }
  const Page page(argv[1]);
  for (const Arc& arc : kArcs) write_arc(page, arc, argc > 2 ? std::stoi(argv[2]) : kSide);
} catch (const std::exception& error) {
  std::fprintf(stderr, "jumpwise_thesis: %s\n", error.what());
  return 1;
}

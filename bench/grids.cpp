// Writes the tables and figures of docs/fine-grids.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <deque>
#include <exception>
#include <functional>
#include <numeric>
#include <optional>
#include <span>

#include "files/statistics.hpp"
#include "jumpwise/preflight.hpp"
#include "jumpwise/refinement.hpp"
#include "page.hpp"
#include "replicates.hpp"
#include "report/plot/plot.hpp"
#include "report/plot/ramp.hpp"
#include "report/text/numbers.hpp"
#include "support/reference_case.hpp"

namespace jumpwise::bench {
namespace {

using testing::ReferenceCase;

constexpr std::array kGrids = {64, 256, 1024, 4096, 16384};
constexpr double kTimeLimit = 120;  // seconds, for each run

/// A prior, and how it changes from grid to grid.
struct Recipe {
  std::string name;
  std::string prior = "hierarchical";
  std::optional<double> epsilon = {};  ///< On the first grid, as is the scale.
  std::optional<double> scale = {};    ///< Empty to settle it from the data.
  Powers powers = {};
};

/// All meet at one of the paper's experiments: eps = 1e-3 and a scale of 1, on 256 nodes.
std::vector<Recipe> epsilon_recipes() {
  return {{.name = "eps fixed", .epsilon = 1e-3, .scale = 1},
          {.name = "eps ~ N^-1/4", .epsilon = 1.414e-3, .scale = 1, .powers = {0.25, {}}},
          {.name = "eps ~ N^-1/2", .epsilon = 2e-3, .scale = 1, .powers = {0.5, {}}},
          {.name = "eps ~ 1/N", .epsilon = 4e-3, .scale = 1, .powers = {1, {}}},
          {.name = "eps ~ 1/N, scale ~ N^-1/2", .epsilon = 4e-3, .scale = 2, .powers = {1, 0.5}}};
}

std::vector<Recipe> prior_recipes() {
  return {{.name = "TV, fixed", .prior = "tv"},
          {.name = "TV, weight ~ √N", .prior = "tv", .powers = {{}, 0.5}},
          {.name = "Cauchy", .prior = "cauchy"},
          {.name = "Besov", .prior = "besov"},
          {.name = "hierarchical", .epsilon = 1e-3}};
}

/// The paper's data and their truth, and the grids on which to estimate it.
struct Problem {
  explicit Problem(int finest) : known(testing::load_case(testing::case_folder("paper-256-1e-3"))) {
    std::ranges::copy_if(kGrids, std::back_inserter(grids), [&](int nodes) { return nodes <= finest; });
    // The truth's least jump is 45, and its steepest slope rises by under 4 a cell.
    constexpr double kLeastJump = 20;
    for (std::size_t node = 0; node < truth().size(); ++node) {
      const auto cells = static_cast<double>(truth().size());
      x.push_back(static_cast<double>(node) / cells);
      if (node > 0 && std::abs(truth()[node] - truth()[node - 1]) > kLeastJump)
        edges.push_back(x.back() - 0.5 / cells);
    }
  }

  const std::vector<double>& truth() const { return known.reference.at("truth"); }

  /// A scale is settled on one node a datum, and carried back to the first grid. It is rounded, so that the
  /// page's command line gives it exactly.
  ModelOptions first_model(const Recipe& recipe) const {
    ModelOptions model = known.model;
    model.prior = recipe.prior;
    model.epsilon = recipe.epsilon;
    model.scale = recipe.scale;
    if (recipe.scale) return model;
    const int data = static_cast<int>(known.signal.x.size());
    model.nodes = data;
    model.scale = settle_model(known.signal, model, on_one_thread(1)).model.scale;
    model = on_grid(model, data, kGrids.front(), recipe.powers);
    model.scale = std::stod(fmt::format("{:.3g}", model.scale.value_or(0)));
    return model;
  }

  ReferenceCase known;
  std::vector<int> grids;
  std::vector<double> x;      ///< The truth's nodes.
  std::vector<double> edges;  ///< The middles of the cells in which it jumps.
};

/// One recipe on every grid.
struct Series {
  Series(const Problem& problem, Recipe given)
      : recipe(std::move(given)), first(problem.first_model(recipe)) {
    for (const int nodes : problem.grids) {
      fmt::print(stderr, "{} at N = {}\n", recipe.name, nodes);
      grids.emplace_back(problem.known.signal, on_grid(first, kGrids.front(), nodes, recipe.powers),
                         kTimeLimit);
    }
    windows = follow_edges(std::array{&grids.front().pooled()}, problem.edges);
  }

  std::string options() const {
    std::string text = "--prior " + first.prior;
    for (const auto& [name, value] : {std::pair{"scale", first.scale},
                                      {"scale-power", recipe.powers.scale},
                                      {"epsilon", first.epsilon},
                                      {"epsilon-power", recipe.powers.epsilon}}) {
      if (value) text += fmt::format(" --{} {}", name, *value);
    }
    return text;
  }

  Recipe recipe;
  ModelOptions first;
  std::vector<Replicates> grids;
  std::vector<Edge> windows;
};

/// A figure of a series on one of its grids.
struct Measure {
  std::string name;
  std::function<Measured(const Series&, std::size_t grid)> on;
  std::size_t first_grid = 0;
  Scale scale = Scale::kLog;  ///< Of its plot.
};

Measure distance(std::string_view name, FieldEstimate Result::* field) {
  const auto squared = [field](const Result& coarse, const Result& fine) {
    return std::pow(distance_between(coarse.*field, fine.*field, fine.model.boundary).value, 2);
  };
  return {fmt::format("distance of {}", name),
          [squared](const Series& series, std::size_t grid) {
            return root_of(series.grids[grid - 1].measure_with(series.grids[grid], squared));
          },
          1};
}

Measure edge_width() {
  const auto on = [](const Series& series, std::size_t grid) {
    return series.grids[grid].measure([&](const Result& estimate) {
      std::vector<EdgeShape> shapes(series.windows.size());
      std::ranges::transform(series.windows, shapes.begin(),
                             [&](const Edge& edge) { return measure_edge(estimate, edge); });
      return 1000 * mean_width(shapes).value;
    });
  };
  return {.name = "edge width × 1000", .on = on, .scale = Scale::kLinear};
}

/// A measure that needs only the one estimate.
Measure plain(std::string name, const std::function<double(const Result&)>& figure) {
  return {std::move(name),
          [figure](const Series& series, std::size_t grid) { return series.grids[grid].measure(figure); }};
}

/// At the truth's nodes: between them, it is not known where the truth jumps.
Measure error_against(const Problem& problem) {
  return plain("error", [&problem](const Result& estimate) {
    const std::vector<double>& mean = estimate.u.mean;
    std::vector<double> errors = problem.truth();
    for (std::size_t node = 0; node < errors.size(); ++node) {
      const double place = problem.x[node] * static_cast<double>(mean.size());
      const auto left = static_cast<std::size_t>(place);
      errors[node] -= std::lerp(mean[left], mean[(left + 1) % mean.size()], place - std::floor(place));
    }
    return root_mean_square(errors);
  });
}

Measure posterior_sd() {
  return plain("posterior sd", [](const Result& estimate) { return root_mean_square(estimate.u.sd); });
}

Measure deepest_dip() {
  return plain("deepest dip of v",
               [](const Result& estimate) { return 1 - std::ranges::min(estimate.v.mean); });
}

std::string cell(const Measure& measure, const Series& series, std::size_t grid) {
  if (grid < measure.first_grid) return "";
  const auto [value, error] = measure.on(series, grid);
  const bool converged =
      series.grids[grid].unconverged() == 0 && series.grids[grid - measure.first_grid].unconverged() == 0;
  return (value == 0 ? "< " + format_number(error, 2) : format_measured(value, error)) +
         (converged ? "" : " (not converged)");
}

Table tabulate(const Problem& problem, std::span<const Series> all, std::span<const Measure> measures) {
  Table table{{"", ""}};
  for (const int nodes : problem.grids) table.front().push_back(fmt::format("N = {}", nodes));
  for (const Measure& measure : measures) {
    for (const Series& series : all) {
      std::vector<std::string>& row = table.emplace_back();
      row = {&series == &all.front() ? fmt::format("**{}**", measure.name) : "", series.recipe.name};
      for (std::size_t grid = 0; grid < series.grids.size(); ++grid)
        row.push_back(cell(measure, series, grid));
    }
  }
  return table;
}

/// The part of a curve that covers a range of x.
Line within(Range range, Values x, Values y, Dash dash = Dash::kSolid) {
  const auto first = std::ranges::lower_bound(x, range.lo) - x.begin();
  const auto count = std::ranges::upper_bound(x, range.hi) - x.begin() - first;
  return {x.subspan(first, count), y.subspan(first, count), dash};
}

/// A panel for each series, with a line for each grid.
std::string draw_means(const Problem& problem, std::span<const Series> all, FieldEstimate Result::* field) {
  constexpr Range kShown = {3.0 / 64, 22.0 / 64};  // the first two edges, between nodes of every grid
  const bool is_u = field == &Result::u;
  std::vector<Plot> plots;
  for (const Series& series : all) {
    Plot& plot = plots.emplace_back(
        Plot{.description = {}, .title = series.recipe.name, .x = {"x"}, .y = {is_u ? "u" : "v"}});
    for (std::size_t grid = 0; grid < series.grids.size(); ++grid) {
      const Result& estimate = series.grids[grid].pooled();
      plot.layers.push_back({fmt::format("N = {}", estimate.x.size()), ramp_colour(grid, series.grids.size()),
                             within(kShown, estimate.x, (estimate.*field).mean)});
      if (series.grids[grid].unconverged() > 0) plot.alert = "not converged";
    }
    if (is_u)
      plot.layers.push_back(
          {"truth", palette::kGrey, within(kShown, problem.x, problem.truth(), Dash::kDashed)});
  }
  share_axes(plots);
  return render_grid(plots, (plots.size() + 1) / 2, {kFigureWidth, 170});
}

/// A panel for each measure, with a line for each series. A bound is a bar with no dot.
std::string draw_trends(const Problem& problem, std::span<const Series> all,
                        std::span<const Measure> measures) {
  const std::vector<double> grids(problem.grids.begin(), problem.grids.end());
  std::deque<std::vector<double>> kept;  // A plot only views its values.
  std::vector<Plot> plots;
  for (const Measure& measure : measures) {
    const Values nodes = Values(grids).subspan(measure.first_grid);
    Plot& plot = plots.emplace_back(Plot{.description = {},
                                         .title = measure.name,
                                         .x = {.name = "N", .scale = Scale::kLog, .ticks = nodes},
                                         .y = {.name = {}, .scale = measure.scale}});
    for (std::size_t i = 0; i < all.size(); ++i) {
      std::vector<double>& values = kept.emplace_back();
      std::vector<double>& lo = kept.emplace_back();
      std::vector<double>& hi = kept.emplace_back();
      for (std::size_t grid = measure.first_grid; grid < grids.size(); ++grid) {
        const auto [value, error] = measure.on(all[i], grid);
        values.push_back(value);
        lo.push_back(value - error);
        hi.push_back(value + error);
      }
      const std::string_view colour = palette::kSeries.at(i);
      plot.layers.push_back({"", colour, ErrorBars{{nodes, lo, hi}}});
      plot.layers.push_back({"", colour, Points{nodes, values}});
      plot.layers.push_back({all[i].recipe.name, colour, Line{nodes, values}});
    }
  }
  return render_grid(plots, plots.size(), {kFigureWidth, 200});
}

std::vector<Series> run(const Problem& problem, const std::vector<Recipe>& recipes) {
  std::vector<Series> all;
  all.reserve(recipes.size());
  for (const Recipe& recipe : recipes) all.emplace_back(problem, recipe);
  return all;
}

void list_runs(Table& table, std::span<const Series> all) {
  for (const Series& series : all) {
    std::vector<std::string> seconds;
    int unconverged = 0;
    for (const Replicates& grid : series.grids) {
      seconds.push_back(format_number(grid.cpu_seconds(), 2));
      unconverged += grid.unconverged();
    }
    const auto count = Replicates::kSeeds * std::ssize(series.grids);
    table.push_back({series.recipe.name, fmt::format("`{}`", series.options()),
                     fmt::format("{} of {}", count - unconverged, count),
                     fmt::format("{}", fmt::join(seconds, ", "))});
  }
}

void write_page(const Page& page, const Problem& problem) {
  const Measure u_distance = distance("u", &Result::u);
  const Measure v_distance = distance("v", &Result::v);
  const Measure error = error_against(problem);
  Table runs{{"series", "options", "converged",
              fmt::format("CPU seconds a run, at N = {}", fmt::join(problem.grids, ", "))}};

  const std::vector<Series> epsilons = run(problem, epsilon_recipes());
  list_runs(runs, epsilons);
  page.set_table("epsilon", tabulate(problem, epsilons,
                                     std::array{v_distance, deepest_dip(), u_distance, edge_width(), error}));
  page.set_figure("grids-epsilon-u", draw_means(problem, epsilons, &Result::u));
  page.set_figure("grids-epsilon-v", draw_means(problem, epsilons, &Result::v));
  page.set_figure("grids-epsilon-trends",
                  draw_trends(problem, epsilons, std::array{v_distance, u_distance, edge_width()}));

  std::vector<Series> priors = run(problem, prior_recipes());
  list_runs(runs, priors);
  priors.emplace_back(epsilons.front()).recipe.name = "hierarchical, scale 1";
  page.set_table("priors",
                 tabulate(problem, priors, std::array{u_distance, edge_width(), error, posterior_sd()}));
  page.set_figure("grids-priors-u", draw_means(problem, priors, &Result::u));
  page.set_figure("grids-priors-trends",
                  draw_trends(problem, priors, std::array{u_distance, edge_width(), posterior_sd()}));

  page.set_table("runs", runs);
}

/// The grid that the argument names, if it leaves two or more.
std::optional<int> finest_grid(std::string_view argument) {
  for (const int nodes : std::span(kGrids).subspan(1)) {
    if (argument == std::to_string(nodes)) return nodes;
  }
  return std::nullopt;
}

}  // namespace
}  // namespace jumpwise::bench

int main(int argc, char** argv) try {
  namespace bench = jumpwise::bench;
  const std::optional<int> finest = argc > 2 ? bench::finest_grid(argv[2]) : bench::kGrids.back();
  if (argc < 2 || argc > 3 || !finest) {
    fmt::print(stderr, "usage: jumpwise_grids PAGE [{}]\n",
               fmt::join(std::span(bench::kGrids).subspan(1), "|"));
    return 2;
  }
  bench::write_page(bench::Page(argv[1]), bench::Problem(*finest));
} catch (const std::exception& error) {
  std::fprintf(stderr, "jumpwise_grids: %s\n", error.what());
  return 1;
}

#include "files/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "files/text.hpp"

namespace jumpwise {
namespace {

using Unit = ScoreColumn::Unit;
using Value = Setting::Value;
using Scores = std::vector<Score>;

void append(Scores& scores, const Scores& more) { scores.insert(scores.end(), more.begin(), more.end()); }

template <typename Record>
Value figure(const std::optional<Record>& record, double Record::* member) {
  return record ? (*record).*member : Value();
}

Scores first_scores(const StudiedGrid& grid) {
  return {{{"nodes", grid.estimate.model.shape ? "Pixels" : "Nodes"}, std::int64_t{grid.nodes}}};
}

/// What is the same on every grid is a detail.
std::string_view heading_if(bool shown, std::string_view heading) { return shown ? heading : ""; }

Scores own_scores(const StudiedGrid& grid, const Study& study) {
  const Result& estimate = grid.estimate;
  const ModelOptions& model = estimate.model;
  const bool has_edges = !study.edges.empty();
  Scores scores;
  if (model.epsilon)
    scores.push_back({{"epsilon", heading_if(study.powers.epsilon.has_value(), "Epsilon")}, *model.epsilon});
  append(scores,
         {{{"scale", heading_if(study.powers.scale.has_value(), "Scale")}, model.scale.value_or(NAN)},
          {{"jumps", heading_if(study.has_jumps, "Jumps")},
           study.has_jumps ? std::int64_t{std::ssize(estimate.jumps)} : Value()},
          {{"edge_width", heading_if(has_edges, "Edge width")}, figure(grid.width, &Width::value)},
          {{"edge_width_error", heading_if(has_edges, "±"), Unit::kError}, figure(grid.width, &Width::error)},
          {{"fit", "Fit"}, misfit(estimate.fit)}});
  if (const auto& truth = grid.truth) {
    append(scores, {{{"rms_error", "Error"}, truth->rms_error},
                    {{"coverage", "Coverage", Unit::kShare}, truth->coverage.value_or(NAN)}});
  }
  append(scores, {{{"seconds", "Time", Unit::kSeconds}, grid.cost.seconds},
                  {{"cpu_seconds", "CPU", Unit::kSeconds}, grid.cost.cpu_seconds},
                  {{"bytes", "Memory", Unit::kBytes}, grid.cost.bytes},
                  {{"chain_bytes", ""}, grid.cost.chain_bytes},
                  {{"chains", ""}, std::int64_t{estimate.run.chains.value_or(0)}},
                  {{"warmup", ""}, estimate.warmup},
                  {{"sweeps", ""}, estimate.sweeps},
                  {{"worst_mcse", ""}, estimate.worst_mcse},
                  {{"converged", "Converged"}, estimate.converged}});
  return scores;
}

Scores field_scores(const std::optional<Distance>& distance, std::string_view heading,
                    const std::array<std::string_view, 5>& keys) {
  const auto in_sd = [&](double Distance::* member) {
    return distance ? (*distance).*member / distance->posterior_sd : Value();
  };
  return {{{keys[0], heading}, figure(distance, &Distance::value)},
          {{keys[1], "±", Unit::kError}, figure(distance, &Distance::error)},
          {{keys[2], "Floor", Unit::kError}, figure(distance, &Distance::floor)},
          {{keys[3], "In sd"}, in_sd(&Distance::value)},
          {{keys[4], ""}, in_sd(&Distance::error)}};
}

Scores distance_scores(const StudiedGrid& grid, const Study& study) {
  Scores scores = field_scores(grid.u_distance, "u moved by",
                               {"u_distance", "u_error", "u_floor", "u_distance_in_sd", "u_error_in_sd"});
  if (study.has_edge_field()) {
    append(scores, field_scores(grid.v_distance, "v moved by",
                                {"v_distance", "v_error", "v_floor", "v_distance_in_sd", "v_error_in_sd"}));
  }
  return scores;
}

ScoreTable tabulate(const Study& study, std::ptrdiff_t first_row,
                    std::initializer_list<Scores (*)(const StudiedGrid&, const Study&)> parts) {
  ScoreTable table;
  for (auto grid = study.grids.begin() + first_row; grid != study.grids.end(); ++grid) {
    Scores scores = first_scores(*grid);
    for (const auto part : parts) append(scores, part(*grid, study));
    add_row(table, scores);
  }
  return table;
}

}  // namespace

bool Study::converged() const {
  return left_out.empty() &&
         std::ranges::all_of(grids, [](const StudiedGrid& grid) { return grid.estimate.converged; });
}

std::string grid_text(const ModelOptions& model, int nodes) {
  if (!model.shape) return counted(nodes, "node");
  return counted(nodes, "pixel") + " across";
}

std::string what_is_held(const Study& study) {
  std::string changes;
  for (const auto& [name, power] :
       {std::pair{"epsilon", study.powers.epsilon}, {"the scale", study.powers.scale}}) {
    if (power.value_or(0) != 0)
      changes += fmt::format("{} {} goes as N^{:g}", changes.empty() ? ", but" : " and", name, -*power);
  }
  if (!changes.empty()) changes += " from the first";
  const Solution& settled = study.settled;
  // A Matern prior's length and mean come from the data too, where they are left out.
  const bool from_data = settled.noise_from_data || settled.scale_from_data || settled.model.length;
  return (from_data
              ? fmt::format("Settled once, on {}, and held", grid_text(settled.model, count_nodes(settled)))
              : "Held") +
         " on every grid" + changes;
}

ScoreTable score_table(const Study& study) { return tabulate(study, 0, {distance_scores, own_scores}); }

ScoreTable grid_table(const Study& study) { return tabulate(study, 0, {own_scores}); }

ScoreTable distance_table(const Study& study) { return tabulate(study, 1, {distance_scores}); }

}  // namespace jumpwise

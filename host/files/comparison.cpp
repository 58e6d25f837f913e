#include "files/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "files/statistics.hpp"
#include "files/text.hpp"

namespace jumpwise {
namespace {

using Unit = ScoreColumn::Unit;
using Value = Setting::Value;

std::vector<Score> scores_of(const Contender& contender, const std::vector<double>& truth) {
  const Result& cm = contender.cm;
  const std::optional<Mode>& map = contender.map;
  std::vector<Score> scores = {
      {{"prior", "Prior"}, contender.label},
      {{"noise", "Noise"}, cm.model.noise.value_or(root_mean_square(cm.fit.sd))},
      {{"noise_correlation", ""}, cm.model.noise_correlation.value_or(0)},
      {{"scale", "Scale"}, cm.model.scale.value_or(NAN)},
      {{"cm_fit", "Fit"}, misfit(cm.fit)},
      {{"map_fit", ""}, map ? misfit(map->fit) : Value()},
      {{"jumps", cm.model.shape ? "" : "Jumps"},
       contender.has_jumps ? std::int64_t{std::ssize(cm.jumps)} : Value()},
      {{"settling_seconds", "Settling", Unit::kSeconds}, cm.seconds.settling},
      {{"cm_seconds", "CM time", Unit::kSeconds}, cm.seconds.total - cm.seconds.settling},
      {{"map_seconds", "MAP time", Unit::kSeconds}, map ? map->seconds.total : Value()},
      {{"converged", "Converged"}, contender.converged()},
      {{"cm_converged", ""}, cm.converged},
      {{"map_converged", ""}, map && map->converged}};
  if (truth.empty()) return scores;
  const TruthScore score = score_against(truth, cm);
  scores.insert(scores.end(),
                {{{"cm_error", "CM error"}, score.rms_error},
                 {{"map_error", "MAP error"}, map ? score_against(truth, *map).rms_error : Value()},
                 {{"coverage", "Coverage", Unit::kShare}, score.coverage.value_or(NAN)}});
  return scores;
}

}  // namespace

bool Comparison::converged() const {
  return left_out.empty() && std::ranges::all_of(contenders, &Contender::converged);
}

std::string contender_stem(std::size_t index, std::string_view label) {
  constexpr std::size_t kLongestLabel = 100;
  std::string stem = std::to_string(index + 1) + '-';
  for (const char c : label.substr(0, kLongestLabel))
    stem += is_letter(c) || is_digit(c) || c == '.' ? c : '-';
  return stem;
}

ScoreTable score_table(const Comparison& comparison) {
  ScoreTable table;
  for (const Contender& contender : comparison.contenders)
    add_row(table, scores_of(contender, comparison.truth));
  return table;
}

}  // namespace jumpwise

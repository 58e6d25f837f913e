#include "files/summary.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "files/names.hpp"
#include "files/stdio_file.hpp"
#include "files/table_signal.hpp"

namespace jumpwise {
namespace {

using Json = nlohmann::ordered_json;

/// Rises when a key or a column is removed or changes its meaning.
constexpr int kFormatVersion = 1;
constexpr const char* kProgram = "jumpwise";

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

struct ToJson {
  Json operator()(std::monostate /*none*/) const { return {}; }
  Json operator()(const auto& value) const { return value; }
  /// JSON has no infinity, and null would read as an option left out.
  Json operator()(double value) const { return std::isinf(value) ? Json(exact_text(value)) : Json(value); }
};

Json json_of(const Settings& options) {
  Json json = Json::object();
  for (const Setting& option : options) json[option.name] = std::visit(ToJson(), option.value);
  return json;
}

/// Only what was done has a key.
Json preparation_json(const Preparation& preparation) {
  Json json = Json::object();
  if (preparation.slice) json["slice"] = *preparation.slice;
  if (preparation.masked) json["masked"] = *preparation.masked;
  if (const auto& faults = preparation.faults)
    json.update({{"dead_columns", faults->dead_columns}, {"opaque", faults->opaque}});
  return json;
}

/// Puts what every summary says around its own keys.
std::string document(std::string_view kind, const Json& own, const SummaryContext& context) {
  Json json;
  json["program"] = kProgram;
  json["version"] = context.version;
  json["format_version"] = kFormatVersion;
  json["kind"] = kind;
  json.update(own);
  json.update(preparation_json(context.preparation));
  json["options"] = json_of(context.options);
  json["command"] = context.command;
  json["files"] = context.files;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json verdict_json(bool converged, Stop stop, const std::vector<std::string>& warnings, const Fit& fit) {
  return {{"converged", converged},
          {"stop", name_of(stop)},
          {"warnings", warnings},
          {"samples", fit.data.size()},
          {"missing", count_missing(fit.data)}};
}

Json measurement_json(const ModelOptions& model) {
  return {{"noise", or_null(model.noise)},
          {"noise_correlation", or_null(model.noise_correlation)},
          {"blur", model.instrument || model.scan ? Json() : Json(model.blur)}};
}

/// Empty for a signal.
Json image_json(const ModelOptions& model) {
  Json json = Json::object();
  if (model.shape) json["shape"] = {model.shape->rows, model.shape->columns};
  if (const auto& scan = model.scan)
    json.update(
        {{"views", scan->angles.size()}, {"air", or_null(scan->air)}, {"centre", or_null(scan->centre)}});
  return json;
}

Json image_json(const Solution& solution) {
  Json json = image_json(solution.model);
  if (solution.model.scan) json["centre_from_data"] = solution.centre_from_data;
  if (solution.model.shape) json["pixel"] = solution.pixel;
  return json;
}

Json model_json(const Solution& solution) {
  Json json = measurement_json(solution.model);
  json["noise_from_data"] = solution.noise_from_data;
  json["prior"] = solution.model.prior;
  json["scale"] = or_null(solution.model.scale);
  json["scale_from_data"] = solution.scale_from_data;
  json.update(image_json(solution));
  return json;
}

Json solution_json(const Solution& solution, const std::optional<TruthScore>& truth) {
  Json json = verdict_json(solution.converged, solution.stop, solution.warnings, solution.fit);
  json.update(model_json(solution));
  if (truth) json["truth"]["rms_error"] = truth->rms_error;
  if (truth && truth->coverage) json["truth"]["coverage"] = *truth->coverage;
  json["device"] = solution.run.device;
  json["hardware"] = solution.hardware;
  json["seconds"] = solution.seconds.total;
  json["timings"]["settling"] = solution.seconds.settling;
  return json;
}

/// Each row of a table, with the options and the command of the run that it describes.
template <typename Run>
Json rows_json(const ScoreTable& table, const std::vector<Run>& runs) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Json& row = rows[i];
    for (const ScoreColumn& column : table)
      row[std::string(column.key)] = std::visit(ToJson(), column.cells[i]);
    row["options"] = json_of(runs[i].options);
    row["command"] = runs[i].command;
  }
  return rows;
}

}  // namespace

std::string summary_json(const Result& result, const SummaryContext& context) {
  Json json = solution_json(result, context.truth);
  json["timings"]["warmup"] = result.seconds.warmup;
  json["timings"]["sampling"] = result.seconds.sampling;
  json.update({{"precision", result.precision},
               {"jumps", result.model.shape ? Json() : Json(result.jumps.size())},
               {"worst_mcse", result.worst_mcse},
               {"worst_rhat", result.worst_rhat},
               {"acceptance", result.acceptance},
               {"chains", or_null(result.run.chains)},
               {"warmup", result.warmup},
               {"sweeps", result.sweeps},
               {"seed", or_null(result.run.seed)}});
  return document("sample", json, context);
}

std::string summary_json(const Mode& mode, const SummaryContext& context) {
  Json json = solution_json(mode, context.truth);
  json["timings"]["optimising"] = mode.seconds.total - mode.seconds.settling;
  json.update({{"energy", mode.energy},
               {"starts", mode.starts},
               {"agreeing_starts", mode.agreeing_starts},
               {"evaluations", mode.evaluations}});
  return document("map", json, context);
}

std::string summary_json(const Simulation& simulation, const SummaryContext& context) {
  Json json = measurement_json(simulation.model);
  json["samples"] = simulation.data.values.size();
  json["nodes"] = simulation.truth.values.size();
  json.update(image_json(simulation.model));
  json["seed"] = simulation.seed;
  return document("simulate", json, context);
}

std::string summary_json(const Comparison& comparison, const SummaryContext& context) {
  const Result& first = comparison.contenders.front().cm;
  Json json = verdict_json(comparison.converged(), comparison.stop, comparison.warnings, first.fit);
  json.update(image_json(first));
  json["seed"] = or_null(first.run.seed);
  json["seconds"] = comparison.seconds;
  json["priors"] = rows_json(score_table(comparison), comparison.contenders);
  json["left_out"] = comparison.left_out;
  return document("compare", json, context);
}

std::string summary_json(const Study& study, const SummaryContext& context) {
  Json json = verdict_json(study.converged(), study.stop, study.warnings, study.settled.fit);
  json["under_way"] = study.under_way;
  json.update(model_json(study.settled));
  json["settled_on_nodes"] = count_nodes(study.settled);
  json["seed"] = or_null(study.run.seed);
  json["hardware"] = study.grids.back().estimate.hardware;
  json["seconds"] = study.seconds;
  json["timings"]["settling"] = study.settled.seconds.settling;
  json["grids"] = rows_json(score_table(study), study.grids);
  json["left_out"] = study.left_out;
  return document("refine", json, context);
}

std::vector<std::string> files_listed_in(const std::filesystem::path& summary) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(summary, ignored)) return {};
  const StdioFile file(std::fopen(summary.c_str(), "rb"));
  if (!file) return {};
  try {
    const Json json = Json::parse(file.get());
    if (json.at("program") != kProgram) return {};
    return json.at("files").get<std::vector<std::string>>();
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace jumpwise

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "files/names.hpp"
#include "report/sections.hpp"
#include "report/text/escape.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

constexpr int kDigits = 4;  // Enough to recognise a setting; the command has every digit.

std::string row(std::string_view name, std::string_view value, bool from_data = false) {
  return fmt::format("<tr><th>{}</th><td>{}{}</td></tr>\n", escape_markup(name),
                     from_data ? "<mark>from the data</mark> " : "", escape_markup(value));
}

/// No row for a value that is left out.
std::string number_row(std::string_view name, std::optional<double> value, bool from_data = false) {
  return value ? row(name, std::isinf(*value) ? "∞" : format_number(*value, kDigits), from_data) : "";
}

std::string table(std::string_view caption, std::string_view rows) {
  return fmt::format("<table>\n<caption>{}</caption>\n{}</table>\n", caption, rows);
}

std::string preparation_rows(const Preparation& preparation) {
  std::string rows;
  if (preparation.slice) rows += row("Slice", std::to_string(*preparation.slice));
  if (const auto& faults = preparation.faults) {
    rows +=
        row("Raw counts", fmt::format("{}, {}", format_count(std::ssize(faults->dead_columns), "dead column"),
                                      format_count(faults->opaque, "opaque reading")));
  }
  if (preparation.masked) rows += row("Masked", format_count(*preparation.masked, "value"));
  if (const int factor = preparation.binning.factor(); factor > 1)
    rows += row("Binned by", format_count(factor));
  return rows;
}

std::string scan_rows(const Scan& scan, bool centre_from_data) {
  const auto [least, most] = std::ranges::minmax(scan.angles);
  const std::string beam = scan.fan ? fmt::format("fan, {} to the axis and {} to the detector",
                                                  format_number(scan.fan->to_axis, kDigits),
                                                  format_number(scan.fan->to_detector, kDigits))
                                    : "parallel";
  return row("Angles", fmt::format("{}, from {}° to {}°", format_count(std::ssize(scan.angles)),
                                   format_number(least, kDigits), format_number(most, kDigits))) +
         row("Beam", beam) + number_row("Cell width", scan.cell) +
         number_row("Axis at column", scan.centre, centre_from_data) + number_row("Air reads", scan.air);
}

std::string instrument_rows(const ModelOptions& model, const ReportContext& context,
                            bool centre_from_data = false) {
  std::string rows = preparation_rows(context.preparation);
  if (model.scan) return rows + scan_rows(*model.scan, centre_from_data);
  if (!model.shape) rows += row("Measurement", name_of(model.measurement));
  if (model.instrument) {
    return rows + row("Instrument", fmt::format("{} in {}", model.instrument->name, context.instrument_file));
  }
  return rows + row("Blur", model.blur > 0 ? "Gaussian, sd " + format_number(model.blur, kDigits) : "none");
}

std::string noise_rows(const ModelOptions& model, const ReportContext& context, bool level_from_data = false,
                       bool correlation_from_data = false) {
  return (context.noise_file.empty() ? number_row("Noise", model.noise, level_from_data)
                                     : row("Noise", "for each datum, in " + context.noise_file)) +
         number_row("Noise correlation", model.noise_correlation, correlation_from_data);
}

std::string unknown_rows(const ModelOptions& model, std::string_view nodes) {
  std::string rows = row(model.shape ? "Pixels" : "Nodes", nodes) + row("Boundary", name_of(model.boundary)) +
                     number_row("Lower bound", model.min) + number_row("Upper bound", model.max);
  if (const auto& support = model.support)
    rows +=
        row("Support", std::holds_alternative<ShadowDisc>(*support) ? "the shadow’s disc" : "from a file");
  return rows;
}

std::string unknown_rows(const ModelOptions& model, const std::vector<double>& nodes) {
  if (!model.shape) return unknown_rows(model, format_count(std::ssize(nodes)));
  const std::optional<double> pixel = model.scan ? model.scan->pixel : std::nullopt;
  return unknown_rows(
      model, format_size(*model.shape) + (pixel ? ", of width " + format_number(*pixel, kDigits) : ""));
}

std::string prior_rows(const ModelOptions& model, const ReportContext& context,
                       bool scale_from_data = false) {
  std::string rows = row("Prior", model.prior) + number_row("Scale", model.scale, scale_from_data);
  for (const auto& [name, value] : context.prior_options) {
    const double* number = std::get_if<double>(&value);
    const bool* flag = std::get_if<bool>(&value);
    const std::string text = flag && *flag ? "yes" : "no";
    rows += number ? number_row("--" + name, *number) : row("--" + name, flag ? text : exact_text(value));
  }
  return rows;
}

std::string model_rows(const Solution& solution, const ReportContext& context, const auto& nodes) {
  const ModelOptions& model = solution.model;
  return instrument_rows(model, context, solution.centre_from_data) +
         noise_rows(model, context, solution.noise_from_data, solution.noise_correlation_from_data) +
         unknown_rows(model, nodes) + prior_rows(model, context, solution.scale_from_data);
}

std::string sampler_rows(const RunOptions& run) {
  const char* scam = run.basis == Basis::kNested ? "SCAM, in nested bases" : "SCAM";
  return row("Method", run.method == Method::kScam ? scam : "auto") + number_row("Tolerance", run.tolerance) +
         (run.seed ? row("Seed", std::to_string(*run.seed)) : "");
}

std::string time_limit_row(const RunOptions& run) {
  return run.time_limit ? row("Time limit", format_duration(*run.time_limit)) : "";
}

std::string settling_row(const Solution& solution) {
  if (!solution.noise_from_data && !solution.scale_from_data) return {};
  return row("Finding the settings", format_duration(solution.seconds.settling));
}

std::string work_row(std::string_view name, std::int64_t count, std::string_view unit, double seconds) {
  return row(name, fmt::format("{} in {}", format_count(count, unit), format_duration(seconds)));
}

std::string device_rows(const Solution& solution) {
  const RunOptions& run = solution.run;
  const bool on_threads = run.threads && run.device == "cpu";
  return row("Device", on_threads ? "cpu, " + format_count(*run.threads, "thread") : run.device) +
         row("Hardware", solution.hardware);
}

void add_tables(Page& page, std::string_view tables_html, const ReportContext& context) {
  page.add_heading("Settings");
  page.add(fmt::format("<div class=\"settings\">\n{}</div>\n", tables_html));
  if (context.command.empty()) return;
  page.add_heading("To repeat this run");
  page.add(fmt::format("<pre>{}</pre>\n", escape_markup(context.command)));
}

}  // namespace

void add_settings(Page& page, const Result& result, const ReportContext& context) {
  std::string model = model_rows(result, context, result.x);
  if (context.has_jumps) model += number_row("Smallest jump", result.model.min_jump);

  std::string run = sampler_rows(result.run) + time_limit_row(result.run);
  if (result.run.chains) run += row("Chains", format_count(*result.run.chains));
  run += settling_row(result) + work_row("Warm-up", result.warmup, "sweep", result.seconds.warmup) +
         work_row("Sampling", result.sweeps, "sweep", result.seconds.sampling) +
         row("Moves accepted", format_percent(result.acceptance)) + device_rows(result) +
         row("Precision", result.precision);
  add_tables(page, table("Model", model) + table("Run", run), context);
}

void add_settings(Page& page, const Mode& mode, const ReportContext& context) {
  const std::string run =
      time_limit_row(mode.run) + settling_row(mode) + row("Starts", format_count(mode.starts)) +
      work_row("Search", mode.evaluations, "evaluation", mode.seconds.total - mode.seconds.settling) +
      device_rows(mode);
  add_tables(page, table("Model", model_rows(mode, context, mode.x)) + table("Run", run), context);
}

void add_settings(Page& page, const Simulation& simulation, const ReportContext& context) {
  const ModelOptions& model = simulation.model;
  const std::string truth =
      unknown_rows(model, simulation.truth.x) + (context.is_prior_draw ? prior_rows(model, context) : "");
  const std::string data = row("Samples", format_count(std::ssize(simulation.data.values))) +
                           instrument_rows(model, context) + noise_rows(model, context) +
                           row("Seed", std::to_string(simulation.seed));
  add_tables(page, table("Truth", truth) + table("Data", data), context);
}

void add_settings(Page& page, const Comparison& comparison, const ReportContext& context) {
  const Result& first = comparison.contenders.front().cm;
  const std::string noise =
      first.noise_from_data ? row("Noise", "for each prior", true) : noise_rows(first.model, context);
  const std::string model = instrument_rows(first.model, context, first.centre_from_data) + noise +
                            unknown_rows(first.model, first.x);
  const std::string run = sampler_rows(first.run) + time_limit_row(first.run) +
                          row("Time", format_duration(comparison.seconds)) + device_rows(first);
  add_tables(page, table("Model", model) + table("Run", run), context);
}

void add_settings(Page& page, const Study& study, const ReportContext& context) {
  const Solution& settled = study.settled;
  std::string nodes = format_count(study.grids.front().nodes);
  if (study.grids.size() > 1) nodes += " to " + format_count(study.grids.back().nodes);
  if (settled.model.shape) nodes += " across";
  const std::string model = model_rows(settled, context, nodes) +
                            number_row("Smallest jump", settled.model.min_jump) +
                            row("These values", what_is_held(study));
  const std::string run = sampler_rows(study.run) + time_limit_row(study.run) + settling_row(settled) +
                          row("Time", format_duration(study.seconds)) +
                          device_rows(study.grids.back().estimate);
  add_tables(page, table("Model", model) + table("Run", run), context);
}

}  // namespace jumpwise

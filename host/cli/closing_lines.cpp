#include "cli/closing_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "cli/terminal.hpp"
#include "files/result_files.hpp"
#include "files/text.hpp"
#include "jumpwise/catalogue.hpp"

namespace jumpwise {
namespace {

std::string size_text(const Signal& data, const ModelOptions& model) {
  if (data.columns == 0) return counted(data.values.size(), "sample");
  if (model.scan) return fmt::format("{} of {}", counted(data.rows(), "view"), counted(data.columns, "cell"));
  return fmt::format("{} x {} pixels", data.rows(), data.columns);
}

std::string data_text(const Inputs& inputs) {
  const TableSignal& data = inputs.data;
  const Preparation& preparation = inputs.preparation;
  std::string text = size_text(data.signal, inputs.given);
  if (data.signal.columns == 0) text += " of " + cite(data.value_name);
  if (data.has_x) text += " against " + cite(data.x_name);
  if (preparation.slice) text += fmt::format(" in slice {}", *preparation.slice);
  if (const int factor = preparation.binning.factor(); factor > 1)
    text += fmt::format(", binned by {}", factor);
  if (const std::size_t missing = count_missing(data.signal.values); missing > 0) {
    text += fmt::format(", {} of them missing", missing);
  }
  if (data.first_line > 2) text += fmt::format("; the table starts at line {}", data.first_line);
  return text;
}

/// To a tenth of the nodes' spacing, however far x is from 0.
std::string place_text(double x, const std::vector<double>& nodes) {
  const double spacing = nodes.size() > 1 ? nodes[1] - nodes[0] : 1;
  const double decimals = std::clamp(std::ceil(1 - std::log10(spacing)), 0.0, 20.0);
  return fmt::format("{:.{}f}", x, static_cast<int>(decimals));
}

std::string jumps_text(const Result& result) {
  constexpr std::size_t kMostListed = 4;
  if (result.jumps.empty()) return "none";
  const auto describe = [&](const Jump& jump) {
    return fmt::format("{:+.3g} at {}", jump.size, place_text(jump.x, result.x));
  };
  if (result.jumps.size() > kMostListed) {
    const auto largest =
        std::ranges::max(result.jumps, {}, [](const Jump& jump) { return std::abs(jump.size); });
    return fmt::format("{}, the largest {}", result.jumps.size(), describe(largest));
  }
  std::string list;
  for (const Jump& jump : result.jumps) list += (list.empty() ? "" : ", ") + describe(jump);
  return fmt::format("{}: {}", result.jumps.size(), list);
}

const char* origin_text(bool from_data) { return from_data ? "from the data" : "given"; }

std::string noise_text(const ModelOptions& model) {
  const double rho = model.noise_correlation.value_or(0);
  return (model.noise ? fmt::format("noise {:.4g}", *model.noise) : "noise for each sample") +
         (rho == 0 ? "" : fmt::format(" with correlation {:.2f}", rho));
}

std::string model_text(const Solution& solution) {
  const ModelOptions& model = solution.model;
  return fmt::format("{}{} prior, {} ({}), scale {:.4g} ({})",
                     model.isotropic.value_or(false) ? "isotropic " : "", model.prior, noise_text(model),
                     origin_text(solution.noise_from_data), model.scale.value_or(NAN),
                     origin_text(solution.scale_from_data));
}

std::string image_text(const Solution& solution, ImageSize shape) {
  std::string text = fmt::format("{} x {} pixels", shape.rows, shape.columns);
  if (solution.model.scan || solution.pixel != 1) text += fmt::format(" of width {:.4g}", solution.pixel);
  if (const auto& scan = solution.model.scan) {
    text += fmt::format("; axis at column {:.2f}{}", scan->centre.value_or(NAN),
                        solution.centre_from_data ? " (from the data)" : "");
  }
  return text;
}

const char* verdict_text(bool converged, Stop stop) {
  if (converged) return "converged";
  if (stop == Stop::kTimeLimit) return "NOT CONVERGED by the time limit";
  return stop == Stop::kInterrupted ? "NOT CONVERGED when interrupted" : "NOT CONVERGED";
}

std::string accuracy_text(const Result& result) {
  const char* const verdict = verdict_text(result.converged, result.stop);
  if (!std::isfinite(result.worst_mcse) || !std::isfinite(result.worst_rhat)) return verdict;
  return fmt::format("{}; at worst, Monte Carlo error {:.2g} posterior sd and R-hat {:.3f}", verdict,
                     result.worst_mcse, result.worst_rhat);
}

std::string accuracy_text(const Mode& mode) {
  std::string text = fmt::format("{} at energy {:.8g}", verdict_text(mode.converged, mode.stop), mode.energy);
  if (mode.starts > 1)
    text += fmt::format(", which {} of {} starts reached", mode.agreeing_starts, mode.starts);
  return text;
}

std::string truth_text(const TruthScore& score, const ModelOptions& model) {
  std::string text = fmt::format("rms error {:.3g}", score.rms_error);
  if (score.coverage)
    text += fmt::format("; inside the 95% band at {:.1f}% of the {}", 100 * *score.coverage,
                        model.shape ? "pixels" : "nodes");
  return text;
}

std::string work_text(const Result& result) {
  return fmt::format("{} of {} + {} sweeps", counted(result.run.chains.value_or(0), "chain"), result.warmup,
                     result.sweeps);
}

std::string work_text(const Mode& mode) { return counted(mode.evaluations, "evaluation"); }

std::string line(std::string_view topic, std::string_view text) {
  return fmt::format("{:<10}{}", topic, text);
}

std::string run_line(std::string_view work, double seconds, const Solution& solution) {
  return line("Run", fmt::format("{} in {} on {}: {}", work, duration_text(seconds), solution.run.device,
                                 solution.hardware));
}

std::string report_line(const std::filesystem::path& folder) {
  return line("Report", fmt::format("{}, with the numbers beside it", (folder / kReportFile).string()));
}

template <typename Estimate>
std::vector<std::string> estimate_lines(const Inputs& inputs, const Estimate& estimate,
                                        const std::optional<TruthScore>& truth,
                                        const std::filesystem::path& folder) {
  std::vector<std::string> lines = {line("Data", data_text(inputs)), line("Model", model_text(estimate)),
                                    line("Accuracy", accuracy_text(estimate))};
  if (const auto& shape = estimate.model.shape)
    lines.insert(lines.begin() + 1, line("Image", image_text(estimate, *shape)));
  if (truth) lines.push_back(line("Truth", truth_text(*truth, estimate.model)));
  lines.push_back(run_line(work_text(estimate), estimate.seconds.total, estimate));
  lines.push_back(report_line(folder));
  return lines;
}

std::string cell_text(const Setting::Value& value, ScoreColumn::Unit unit) {
  if (const double* number = std::get_if<double>(&value)) {
    if (unit == ScoreColumn::Unit::kSeconds) return duration_text(*number);
    if (unit == ScoreColumn::Unit::kShare) return fmt::format("{:.0f}%", 100 * *number);
    return fmt::format("{:.{}g}", *number, unit == ScoreColumn::Unit::kError ? 2 : 3);
  }
  if (unit == ScoreColumn::Unit::kBytes) return memory_text(std::get<std::int64_t>(value));
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "NO";
  return std::holds_alternative<std::monostate>(value) ? "-" : exact_text(value);
}

/// The first column to the left, and all else to the right. A blank line ends it.
std::vector<std::string> table_lines(const ScoreTable& table) {
  if (table.empty()) return {};
  std::vector<std::string> lines(1 + table.front().cells.size());
  for (const ScoreColumn& column : table) {
    if (column.heading.empty()) continue;
    std::vector<std::string> cells = {std::string(column.heading)};
    for (const Setting::Value& value : column.cells) cells.push_back(cell_text(value, column.unit));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i] += lines[i].empty() ? fmt::format("{:<{}}", cells[i], width)
                                   : fmt::format("  {:>{}}", cells[i], width);
    }
  }
  lines.emplace_back();
  return lines;
}

}  // namespace

std::vector<std::string> closing_lines(const Inputs& inputs, const Result& result,
                                       const std::optional<TruthScore>& truth,
                                       const std::filesystem::path& folder) {
  std::vector<std::string> lines = estimate_lines(inputs, result, truth, folder);
  if (lists_jumps(result.model)) lines.insert(lines.begin() + 1, line("Jumps", jumps_text(result)));
  return lines;
}

std::vector<std::string> closing_lines(const Inputs& inputs, const Mode& mode,
                                       const std::optional<TruthScore>& truth,
                                       const std::filesystem::path& folder) {
  return estimate_lines(inputs, mode, truth, folder);
}

std::vector<std::string> closing_lines(const Inputs& inputs, const Comparison& comparison,
                                       const std::filesystem::path& folder) {
  std::vector<std::string> lines = table_lines(score_table(comparison));
  lines.insert(lines.end(), {line("Data", data_text(inputs)),
                             line("Accuracy", verdict_text(comparison.converged(), comparison.stop)),
                             run_line(counted(comparison.contenders.size(), "prior"), comparison.seconds,
                                      comparison.contenders.front().cm),
                             report_line(folder)});
  return lines;
}

std::vector<std::string> closing_lines(const Inputs& inputs, const Study& study,
                                       const std::filesystem::path& folder) {
  std::vector<std::string> lines = table_lines(distance_table(study));
  std::ranges::move(table_lines(grid_table(study)), std::back_inserter(lines));
  lines.insert(lines.end(),
               {line("Data", data_text(inputs)), line("Model", model_text(study.settled)),
                line("", what_is_held(study)), line("Accuracy", verdict_text(study.converged(), study.stop)),
                run_line(counted(study.grids.size(), "grid"), study.seconds, study.grids.back().estimate),
                report_line(folder)});
  return lines;
}

std::vector<std::string> closing_lines(const std::string& truth_name, const Simulation& simulation,
                                       const std::filesystem::path& folder, const std::string& next_command) {
  const Signal& truth = simulation.truth;
  return {
      line("Truth", fmt::format("{}, on {}", truth_name,
                                truth.columns > 0 ? size_text(truth, {}) : counted(truth.x.size(), "node"))),
      line("Data", fmt::format("{}, {}, seed {}", size_text(simulation.data, simulation.model),
                               noise_text(simulation.model), simulation.seed)),
      report_line(folder),
      "",
      "To reconstruct it:",
      next_command};
}

}  // namespace jumpwise

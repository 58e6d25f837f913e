#include "cli/closing_lines.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/presentation.hpp"
#include "cli/resolved_options.hpp"
#include "jumpwise/simulate.hpp"

namespace jumpwise {
namespace {

/// What the folder and the report are called after.
std::string truth_name(const SimulateRequest& request) {
  if (request.truth) return request.truth->path().stem();
  if (request.is_prior_draw()) return std::string(find_prior(request.model.prior).name) + "-draw";
  return std::get<std::string>(request.simulation.truth);
}

/// It has no numbers, but would leave the same files.
Simulation blank_simulation(const SimulateRequest& request) {
  Simulation simulation;
  simulation.truth.columns = request.is_image ? 1 : 0;
  simulation.data.columns = request.is_image && !request.has_general_instrument() ? 1 : 0;
  return simulation;
}

}  // namespace

ExitStatus run_command(const SimulateRequest& request) {
  const ModelOptions model = read_model(request);
  SimulationOptions options = request.simulation;
  const TableSignal own_truth = request.truth ? read_truth(request, *request.truth) : TableSignal();
  if (request.truth) options.truth = own_truth.signal;
  const std::string name = truth_name(request);
  const Destination destination = destination_of(request, name);
  check_destination(destination, file_names(blank_simulation(request)));

  const Simulation simulation = simulate(options, model);

  const SummaryContext summary = summary_context("simulate", resolved_options(request, simulation));
  ReportContext report = report_context(request, simulation.model, name, own_truth, summary);
  report.is_prior_draw = request.is_prior_draw();
  const auto folder =
      write_result(destination, result_files(simulation, make_report(simulation, report), summary));

  const std::string next = command_line("sample", reconstruction_options(request, simulation, folder));
  announce(own_truth.warnings, closing_lines(name, simulation, folder, next), request.quiet);
  return ExitStatus::kDone;
}

}  // namespace jumpwise

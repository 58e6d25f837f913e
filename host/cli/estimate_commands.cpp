#include "cli/closing_lines.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/presentation.hpp"
#include "cli/resolved_options.hpp"
#include "cli/watch.hpp"
#include "jumpwise/mode.hpp"
#include "jumpwise/sample.hpp"

namespace jumpwise {
namespace {

template <typename Estimate>
using Solver = Estimate (*)(const Signal&, const ModelOptions&, const RunOptions&, const Monitor&);

template <typename Estimate>
ExitStatus run_estimate(std::string_view command, const EstimateRequest& request, Solver<Estimate> solve) {
  const Inputs inputs = read_inputs(request);
  const TableSignal& data = inputs.data;
  const Destination destination = destination_of(request);
  check_destination(destination, file_names(blank_estimate<Estimate>(inputs), inputs.preparation));

  Estimate estimate = solve(data.signal, inputs.model(), request.run, watch(request.quiet));
  inputs.restate(estimate);
  estimate.warnings.insert(estimate.warnings.begin(), data.warnings.begin(), data.warnings.end());

  SummaryContext summary = summary_context(command, resolved_options(request, estimate), inputs.preparation);
  ReportContext report =
      report_context(request, estimate.model, request.data.path().filename(), data, summary);
  report.truth = inputs.truth_for(estimate);
  if (request.truth) summary.truth = score_against(report.truth, estimate);
  const auto folder =
      write_result(destination, result_files(estimate, make_report(estimate, report), summary));

  announce(estimate.warnings, closing_lines(inputs, estimate, summary.truth, folder), request.quiet);
  return stopped_early(estimate) ? ExitStatus::kStoppedEarly : ExitStatus::kDone;
}

}  // namespace

ExitStatus run_command(const SampleRequest& request) { return run_estimate("sample", request, sample); }

ExitStatus run_command(const MapRequest& request) { return run_estimate("map", request, find_mode); }

}  // namespace jumpwise

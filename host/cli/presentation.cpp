#include "cli/presentation.hpp"

#include <utility>

#include "cli/option_values.hpp"
#include "cli/prior_options.hpp"
#include "cli/resolved_options.hpp"
#include "cli/terminal.hpp"
#include "jumpwise/sample.hpp"

namespace jumpwise {
namespace {

/// Without its folders, which the command has.
std::string short_name(const Source& source) {
  return printable(to_text(Source{source.path().filename(), source.column}));
}

}  // namespace

SummaryContext summary_context(std::string_view command, Settings options, const Preparation& preparation) {
  std::string line = command_line(command, options);
  return {.version = version(),
          .options = std::move(options),
          .command = std::move(line),
          .preparation = preparation};
}

ReportContext report_context(const ModelRequest& request, const ModelOptions& model, const std::string& title,
                             const TableSignal& names, const SummaryContext& summary) {
  return {.title = printable(title),
          .x_name = printable(names.x_name),
          .value_name = printable(names.value_name),
          .command = summary.command,
          .instrument_file = request.instrument ? short_name(request.instrument->source) : "",
          .noise_file = request.noise_file ? short_name(*request.noise_file) : "",
          .data_resemble_signal = !request.has_general_instrument(),
          .prior_options = prior_settings(model),
          .has_jumps = lists_jumps(model),
          .preparation = summary.preparation};
}

void announce(const std::vector<std::string>& warnings, const std::vector<std::string>& lines, bool quiet) {
  for (const std::string& warning : warnings) print_line(stderr, "jumpwise: warning: " + warning);
  if (quiet) return;
  for (const std::string& line : lines) print_line(stdout, line);
}

bool stopped_early(const Result& result) { return !result.converged && result.stop != Stop::kFixedWork; }

bool stopped_early(const Mode& mode) { return !mode.converged; }

}  // namespace jumpwise

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/inputs.hpp"
#include "report/report.hpp"

// What every command does to present its answer.
namespace jumpwise {

/// `command` is the one that takes the `options`.
SummaryContext summary_context(std::string_view command, Settings options,
                               const Preparation& preparation = {});

/// For an answer from the resolved `model`; `names` is the table that gives the axes their names.
ReportContext report_context(const ModelRequest& request, const ModelOptions& model, const std::string& title,
                             const TableSignal& names, const SummaryContext& summary);

/// An answer that has no numbers yet, but would leave the files that one for these inputs does.
template <typename Estimate>
Estimate blank_estimate(const Inputs& inputs) {
  Estimate estimate;
  estimate.model.shape = inputs.shape;
  estimate.fit.columns = inputs.data.signal.columns;
  return estimate;
}

/// Warnings go to standard error, and the lines, unless `quiet`, to standard output.
void announce(const std::vector<std::string>& warnings, const std::vector<std::string>& lines, bool quiet);

/// Fixed work counts as done, converged or not.
bool stopped_early(const Result& result);
bool stopped_early(const Mode& mode);

}  // namespace jumpwise

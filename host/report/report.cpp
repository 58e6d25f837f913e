#include "report/report.hpp"

#include <utility>

#include "report/page.hpp"
#include "report/sections.hpp"

namespace jumpwise {
namespace {

Page start_page(const ReportContext& context, bool converged) {
  return Page(converged ? context.title : "Not converged: " + context.title);
}

}  // namespace

Report make_report(const Result& result, const ReportContext& context) {
  Page page = start_page(context, result.converged);
  add_overview(page, result, context);
  add_estimate(page, result, context);
  if (!result.v.mean.empty()) add_edge_field(page, result, context);
  add_fit(page, result, context);
  if (context.has_jumps) add_jump_table(page, result, context);
  add_convergence(page, result, context);
  add_settings(page, result, context);
  return std::move(page).finish({kEstimateFile, kJumpsFile, kFitFile});
}

Report make_report(const Mode& mode, const ReportContext& context) {
  Page page = start_page(context, mode.converged);
  add_overview(page, mode, context);
  add_estimate(page, mode, context);
  if (!mode.v.empty()) add_edge_field(page, mode, context);
  add_fit(page, mode, context);
  add_settings(page, mode, context);
  return std::move(page).finish({kEstimateFile, kFitFile});
}

Report make_report(const Simulation& simulation, const ReportContext& context) {
  Page page(context.title);
  add_overview(page, simulation, context);
  add_truth_and_data(page, simulation, context);
  add_settings(page, simulation, context);
  return std::move(page).finish({kDataFile, kTruthFile});
}

Report make_report(const Comparison& comparison, const ReportContext& context) {
  Page page = start_page(context, comparison.converged());
  add_overview(page, comparison, context);
  add_estimates(page, comparison, context);
  add_score_table(page, comparison);
  add_settings(page, comparison, context);
  return std::move(page).finish({kScoresFile, kPriorsFolder});
}

Report make_report(const Study& study, const ReportContext& context) {
  Page page = start_page(context, study.converged());
  add_overview(page, study, context);
  add_estimates(page, study, context);
  add_distances(page, study);
  add_edges(page, study, context);
  add_costs(page, study);
  add_settings(page, study, context);
  return std::move(page).finish({kStudyFile, kEdgesFile, kGridsFolder});
}

}  // namespace jumpwise

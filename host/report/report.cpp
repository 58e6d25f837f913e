#include "report/report.hpp"

#include <utility>

#include "report/page.hpp"
#include "report/sections.hpp"

namespace jumpwise {
namespace {

Page start_page(const ReportContext& context, bool converged) {
  return Page(converged ? context.title : "Not converged: " + context.title);
}

/// The estimate, and its fit to the data.
template <typename Estimate>
void add_findings(Page& page, const Estimate& estimate, bool has_edge_field, const ReportContext& context) {
  if (estimate.model.shape) {
    add_image(page, estimate, context);
  } else {
    add_estimate(page, estimate, context);
  }
  if (has_edge_field) add_edge_field(page, estimate, context);
  (estimate.fit.columns > 0 ? add_grid_fit : add_fit)(page, estimate, context);
}

}  // namespace

Report make_report(const Result& result, const ReportContext& context) {
  Page page = start_page(context, result.converged);
  add_overview(page, result, context);
  add_findings(page, result, !result.v.mean.empty(), context);
  if (context.has_jumps) add_jump_table(page, result, context);
  add_convergence(page, result, context);
  add_settings(page, result, context);
  if (result.model.shape) return std::move(page).finish({"u_mean.npy", "u_sd.npy", "u_lo.npy", "u_hi.npy"});
  return std::move(page).finish({kEstimateFile, kJumpsFile, kFitFile});
}

Report make_report(const Mode& mode, const ReportContext& context) {
  Page page = start_page(context, mode.converged);
  add_overview(page, mode, context);
  add_findings(page, mode, !mode.v.empty(), context);
  add_settings(page, mode, context);
  if (mode.model.shape) return std::move(page).finish({"u_map.npy"});
  return std::move(page).finish({kEstimateFile, kFitFile});
}

Report make_report(const Simulation& simulation, const ReportContext& context) {
  Page page(context.title);
  add_overview(page, simulation, context);
  (simulation.model.shape ? add_true_image : add_truth_and_data)(page, simulation, context);
  add_settings(page, simulation, context);
  return std::move(page).finish({data_file(simulation), truth_file(simulation)});
}

Report make_report(const Comparison& comparison, const ReportContext& context) {
  Page page = start_page(context, comparison.converged());
  add_overview(page, comparison, context);
  if (comparison.contenders.front().cm.model.shape) {
    add_images(page, comparison, context);
  } else {
    add_estimates(page, comparison, context);
  }
  add_score_table(page, comparison);
  add_settings(page, comparison, context);
  return std::move(page).finish({kScoresFile, kPriorsFolder});
}

Report make_report(const Study& study, const ReportContext& context) {
  const bool is_image = study.settled.model.shape.has_value();
  Page page = start_page(context, study.converged());
  add_overview(page, study, context);
  if (is_image) {
    add_images(page, study, context);
  } else {
    add_estimates(page, study, context);
  }
  add_distances(page, study);
  if (!is_image) add_edges(page, study, context);
  add_costs(page, study);
  add_settings(page, study, context);
  if (is_image) return std::move(page).finish({kStudyFile, kGridsFolder});
  return std::move(page).finish({kStudyFile, kEdgesFile, kGridsFolder});
}

}  // namespace jumpwise

#pragma once

#include "report/page.hpp"
#include "report/report.hpp"

// The parts of a run's page, in their order. Each adds itself, heading and all.
namespace jumpwise {

// The title, the verdict, the warnings and the key figures.
void add_overview(Page& page, const Result& result, const ReportContext& context);
void add_overview(Page& page, const Mode& mode, const ReportContext& context);
void add_overview(Page& page, const Simulation& simulation, const ReportContext& context);
void add_overview(Page& page, const Comparison& comparison, const ReportContext& context);
void add_overview(Page& page, const Study& study, const ReportContext& context);

void add_estimate(Page& page, const Result& result, const ReportContext& context);
void add_estimate(Page& page, const Mode& mode, const ReportContext& context);
void add_edge_field(Page& page, const Result& result, const ReportContext& context);
void add_edge_field(Page& page, const Mode& mode, const ReportContext& context);
void add_fit(Page& page, const Solution& solution, const ReportContext& context);
void add_jump_table(Page& page, const Result& result, const ReportContext& context);
void add_convergence(Page& page, const Result& result, const ReportContext& context);

void add_truth_and_data(Page& page, const Simulation& simulation, const ReportContext& context);

// For an image. The first two show the estimate, its profiles, and its error if there is a truth.
void add_image(Page& page, const Result& result, const ReportContext& context);
void add_image(Page& page, const Mode& mode, const ReportContext& context);
void add_true_image(Page& page, const Simulation& simulation, const ReportContext& context);
void add_images(Page& page, const Comparison& comparison, const ReportContext& context);
void add_images(Page& page, const Study& study, const ReportContext& context);

/// add_fit() for a picture or a sinogram.
void add_grid_fit(Page& page, const Solution& solution, const ReportContext& context);

/// The Monte Carlo error at each pixel. It has no heading of its own.
void add_error_image(Page& page, const Result& result, std::string_view caption_html);

// HTML for captions. `places` are nodes or pixels, and the residuals are standardised.
std::string truth_sentence(const TruthScore& score, std::string_view places);
std::string residual_sentences(Values residuals);

/// The priors' means together, then a panel for each, all on the same axes.
void add_estimates(Page& page, const Comparison& comparison, const ReportContext& context);
void add_score_table(Page& page, const Comparison& comparison);

/// The grids' means together.
void add_estimates(Page& page, const Study& study, const ReportContext& context);
void add_distances(Page& page, const Study& study);
void add_edges(Page& page, const Study& study, const ReportContext& context);
void add_costs(Page& page, const Study& study);

/// The columns that have headings, with a note below them. It has no heading of its own.
void add_table(Page& page, ScoreTable table, std::string_view note_html);

// The model, the run, and the command that repeats it.
void add_settings(Page& page, const Result& result, const ReportContext& context);
void add_settings(Page& page, const Mode& mode, const ReportContext& context);
void add_settings(Page& page, const Simulation& simulation, const ReportContext& context);
void add_settings(Page& page, const Comparison& comparison, const ReportContext& context);
void add_settings(Page& page, const Study& study, const ReportContext& context);

}  // namespace jumpwise

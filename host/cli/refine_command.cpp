#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <random>
#include <utility>

#include "cli/closing_lines.hpp"
#include "cli/commands.hpp"
#include "cli/cost_meter.hpp"
#include "cli/inputs.hpp"
#include "cli/presentation.hpp"
#include "cli/resolved_options.hpp"
#include "jumpwise/preflight.hpp"

namespace jumpwise {
namespace {

/// The study without its numbers.
Study blank_study(const std::vector<int>& grids, const Inputs& inputs) {
  Study study;
  study.settled = blank_estimate<Solution>(inputs);
  for (const int nodes : grids) {
    StudiedGrid& grid = study.grids.emplace_back();
    grid.nodes = nodes;
    grid.estimate = blank_estimate<Result>(inputs);
  }
  return study;
}

void require_within_data(const std::vector<double>& places, const Signal& signal) {
  if (places.empty()) return;
  const auto [low, high] = std::minmax(signal.x.front(), signal.x.back());
  for (const double x : places) {
    if (x < low || x > high)
      throw InputError(fmt::format("--edges: {} is outside the data, which run from {} to {}", x, low, high));
  }
}

/// Settles one posterior, and samples it on one grid after another under one time limit.
class Refinement {
 public:
  /// Throws InputError if the library refuses any of the grids.
  Refinement(const RefineRequest& request, const Inputs& inputs) : request_(request), inputs_(inputs) {
    hold(inputs.model());
    require_within_data(request.edges, signal());
    // A truth without x suits one grid at most.
    for (const int nodes : request.grids) {
      if (inputs.true_signal) inputs.true_signal->at(std::vector<double>(nodes));
    }
  }

  /// On the grid that `sample` would take, so that the posterior is the one that it gives, whatever the list:
  /// a coarse grid would count its own misfit as noise. A study that stays coarser takes its finest grid.
  void settle() {
    const int usual = inputs_.shape ? longest_side(*inputs_.shape) : static_cast<int>(signal().x.size());
    const int nodes = std::min(usual, request_.grids.back());
    const ModelOptions model = on_grid(held_, nodes, nodes, {});
    RunOptions run;  // The sampler's options are for the grids of the list.
    run.threads = request_.run.threads;
    study_.settled = settle_model(signal(), model, allowance_.with_time_left(run), watch(request_.quiet));
    hold(study_.settled.model);
    inputs_.restate(study_.settled);

    study_.powers = request_.powers;
    study_.run = request_.run;
    if (!study_.run.seed) study_.run.seed = std::random_device{}();
    study_.has_jumps = lists_jumps(model);
    study_.left_out = request_.grids;
    study_.under_way = true;
    warnings_ = inputs_.data.warnings;
    warnings_.insert(warnings_.end(), study_.settled.warnings.begin(), study_.settled.warnings.end());
  }

  /// Takes the next grid. If the machine fails it, the study ends there; on the first grid this throws.
  void advance() {
    try {
      add(estimate(study_.left_out.front()));
    } catch (const MachineError& error) {
      if (study_.grids.empty()) throw;
      failure_ = error.what();
    } catch (const std::bad_alloc&) {
      if (study_.grids.empty()) throw;
      failure_ = "out of memory";
    }
    take_stock();
  }

  const Study& study() const { return study_; }
  bool machine_failed() const { return failure_.has_value(); }

 private:
  const Signal& signal() const { return inputs_.data.signal; }

  ModelOptions model_on(int nodes) const {
    return on_grid(held_, request_.grids.front(), nodes, request_.powers);
  }

  /// Makes this the model of every grid, and checks it on each.
  void hold(ModelOptions model) {
    held_ = std::move(model);
    // Each image is carried from the given one, so that it is rounded to whole pixels only once.
    held_.shape = inputs_.shape;
    held_.support = inputs_.given.support;
    if (held_.scan && inputs_.given.scan) held_.scan->pixel = inputs_.given.scan->pixel;
    for (const int nodes : request_.grids) {
      try {
        preflight(signal(), model_on(nodes), request_.run);
      } catch (const InputError& error) {
        throw InputError(fmt::format("on {}: {}", grid_text(held_, nodes), error.what()));
      }
    }
  }

  StudiedGrid estimate(int nodes) const {
    RunOptions run = allowance_.with_time_left(study_.run);
    // One seed would correlate the grids' Monte Carlo errors, which the distances take to be independent.
    run.seed = run.seed.value_or(0) + nodes;
    const std::string task =
        fmt::format("{} ({} of {})", grid_text(held_, nodes), study_.grids.size() + 1, request_.grids.size());

    StudiedGrid grid;
    grid.nodes = nodes;
    CostMeter meter;
    grid.estimate = sample(signal(), model_on(nodes), run, meter.attach(watch(request_.quiet, task)));
    grid.cost = meter.read();
    inputs_.restate(grid.estimate);
    grid.estimate.run.time_limit = request_.run.time_limit;
    grid.options = resolved_options(request_, grid.estimate);
    grid.command = command_line("sample", grid.options);
    return grid;
  }

  void add(StudiedGrid grid) {
    const Result& estimate = grid.estimate;
    if (study_.grids.empty()) {
      // Only a run can settle it, and counts of jumps compare only if it is held.
      study_.settled.model.min_jump = held_.min_jump = estimate.model.min_jump;
    } else {
      const Result& before = study_.grids.back().estimate;
      const Boundary boundary = estimate.model.boundary;
      const auto& shape = estimate.model.shape;
      grid.u_distance = shape && before.model.shape
                            ? distance_between(before.u, *before.model.shape, estimate.u, *shape)
                            : distance_between(before.u, estimate.u, boundary);
      if (study_.has_edge_field()) grid.v_distance = distance_between(before.v, estimate.v, boundary);
    }
    study_.truth = inputs_.truth_for(estimate);
    if (request_.truth) grid.truth = score(estimate);
    for (const std::string& warning : estimate.warnings)
      warnings_.push_back(fmt::format("On {}: {}", grid_text(held_, grid.nodes), warning));
    study_.grids.push_back(std::move(grid));
    study_.left_out.erase(study_.left_out.begin());
    if (!request_.is_image) measure_edges();
  }

  /// An image's error is taken on the truth's own pixels. Their averages would favour the coarsest grid.
  TruthScore score(const Result& estimate) const {
    TruthScore score = score_against(study_.truth, estimate);
    if (const auto& truth = inputs_.true_image; truth && estimate.model.shape) {
      const std::vector<double> none(truth->values.size());
      score.rms_error = distance_between(estimate.u, *estimate.model.shape, {truth->values, none, none},
                                         {truth->rows(), truth->columns})
                            .value;
    }
    return score;
  }

  /// On every grid afresh, since a new one may list new jumps.
  void measure_edges() {
    std::vector<const Result*> witnesses;
    for (const StudiedGrid& grid : study_.grids) {
      // A run that was cut short may list jumps anywhere.
      if (witnesses.empty() || !cut_short(grid.estimate)) witnesses.push_back(&grid.estimate);
    }
    study_.edges = follow_edges(witnesses, request_.edges);
    for (StudiedGrid& grid : study_.grids) {
      grid.shapes.clear();
      for (const Edge& edge : study_.edges) grid.shapes.push_back(measure_edge(grid.estimate, edge));
      if (!grid.shapes.empty()) grid.width = mean_width(grid.shapes);
    }
  }

  static bool cut_short(const Result& estimate) {
    return estimate.stop == Stop::kTimeLimit || estimate.stop == Stop::kInterrupted;
  }

  /// Decides whether to go on, and says what is missing if the study should end here.
  void take_stock() {
    study_.seconds = allowance_.seconds();
    study_.warnings = warnings_;
    study_.stop = Stop::kConverged;
    for (const StudiedGrid& grid : study_.grids) {
      if (!grid.estimate.converged) study_.stop = grid.estimate.stop;
    }
    const std::optional<Stop> stop = failure_ ? Stop::kInconclusive : allowance_.reason_to_stop();
    study_.under_way = !study_.left_out.empty() && !stop;
    if (study_.left_out.empty()) return;

    // A result that is under way is the last only if the process is killed.
    study_.stop = stop.value_or(Stop::kInterrupted);
    std::string why = "the study had not got there when this was written";
    if (stop) why = failure_.value_or(std::string(why_stopped(*stop)));
    study_.warnings.push_back(fmt::format("There is no estimate on {} {}: {}.",
                                          fmt::join(study_.left_out, ", "),
                                          request_.is_image ? "pixels across" : "nodes", why));
  }

  const RefineRequest& request_;
  const Inputs& inputs_;
  Allowance allowance_{request_.run.time_limit};
  ModelOptions held_;  ///< For the library, with the first grid's epsilon and scale.
  Study study_;
  std::vector<std::string> warnings_;  ///< Those that hold however the study goes on.
  std::optional<std::string> failure_;
};

std::vector<OutputFile> files_of(const Study& study, const RefineRequest& request, const Inputs& inputs) {
  const SummaryContext summary =
      summary_context("refine", resolved_options(request, study), inputs.preparation);
  ReportContext report =
      report_context(request, study.settled.model, request.data.path().filename(), inputs.data, summary);
  report.truth = study.truth;
  return result_files(study, make_report(study, report), summary);
}

bool stopped_early(const Study& study) {
  const auto is_unfinished = [](const StudiedGrid& grid) { return stopped_early(grid.estimate); };
  return !study.left_out.empty() || std::ranges::any_of(study.grids, is_unfinished);
}

}  // namespace

ExitStatus run_command(const RefineRequest& request) {
  const Inputs inputs = read_inputs(request, true);
  Refinement refinement(request, inputs);
  Destination destination = destination_of(request);
  check_destination(destination, file_names(blank_study(request.grids, inputs), inputs.preparation));

  refinement.settle();
  const Study& study = refinement.study();
  std::filesystem::path folder;
  // Each grid's result replaces the last, so that even a process that is killed leaves a whole one.
  while (study.under_way) {
    refinement.advance();
    folder = write_result(destination, files_of(study, request, inputs));
    destination.folder = folder;
    destination.force = true;
  }

  announce(study.warnings, closing_lines(inputs, study, folder), request.quiet);
  if (refinement.machine_failed()) return ExitStatus::kMachineFailed;
  return stopped_early(study) ? ExitStatus::kStoppedEarly : ExitStatus::kDone;
}

}  // namespace jumpwise

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/closing_lines.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/presentation.hpp"
#include "cli/prior_options.hpp"
#include "cli/resolved_options.hpp"
#include "cli/watch.hpp"
#include "jumpwise/mode.hpp"
#include "jumpwise/preflight.hpp"

namespace jumpwise {
namespace {

/// Runs the priors one after another, under one time limit and with one seed.
class Contest {
 public:
  Contest(const CompareRequest& request, const Inputs& inputs)
      : request_(request), inputs_(inputs), run_(request.run) {}

  /// The comparison without its numbers.
  Comparison blank() const {
    Comparison comparison;
    for (std::size_t i = 0; i < request_.priors.size(); ++i) {
      Contender& contender = comparison.contenders.emplace_back(entrant(i));
      contender.cm = blank_estimate<Result>(inputs_);
      contender.map = blank_estimate<Mode>(inputs_);
    }
    return comparison;
  }

  /// Throws InputError if the library refuses any of the priors.
  void check() const {
    for (std::size_t i = 0; i < request_.priors.size(); ++i) {
      try {
        preflight(inputs_.data.signal, model(i), request_.run);
      } catch (const InputError& error) {
        throw InputError(fmt::format("with the prior {}: {}", entrant(i).label, error.what()));
      }
    }
  }

  /// A prior that the machine fails is left out, unless all are: then this throws MachineError.
  Comparison run() {
    allowance_ = Allowance(run_.time_limit);
    Comparison comparison;
    comparison.warnings = inputs_.data.warnings;
    for (std::size_t i = 0; i < request_.priors.size(); ++i) {
      if (const auto stop = allowance_.reason_to_stop(); stop && !comparison.contenders.empty()) {
        leave_out(i, why_stopped(*stop), comparison);
        continue;
      }
      try {
        add(estimate(i), comparison);
      } catch (const MachineError& error) {
        if (comparison.contenders.empty() && i + 1 == request_.priors.size()) throw;
        leave_out(i, error.what(), comparison);
        machine_failed_ = true;
      }
    }
    if (!comparison.converged()) comparison.stop = allowance_.reason_to_stop().value_or(comparison.stop);
    comparison.truth = inputs_.truth_for(comparison.contenders.front().cm);
    comparison.seconds = allowance_.seconds();
    return comparison;
  }

  bool machine_failed() const { return machine_failed_; }

 private:
  const Binning& binning() const { return inputs_.preparation.binning; }
  ModelOptions given(std::size_t i) const { return with_prior_of(request_.priors[i], inputs_.given); }
  ModelOptions model(std::size_t i) const { return binning().of(given(i)); }

  Contender entrant(std::size_t i) const {
    Contender contender;
    contender.label = prior_label(request_.priors[i]);
    contender.stem = contender_stem(i, contender.label);
    contender.has_jumps = !request_.is_image && find_prior(request_.priors[i].prior).has_jumps;
    return contender;
  }

  Contender estimate(std::size_t i) {
    const Signal& signal = inputs_.data.signal;
    Contender contender = entrant(i);
    const std::string task = fmt::format("{} ({} of {})", contender.label, i + 1, request_.priors.size());
    Result& cm = contender.cm;
    cm = sample(signal, model(i), allowance_.with_time_left(run_), watch(request_.quiet, task));
    cm.run.time_limit = run_.time_limit;
    run_.seed = cm.run.seed;
    // From the resolved model, so that both estimates are of one posterior and nothing is settled twice.
    if (!allowance_.reason_to_stop())
      contender.map =
          find_mode(signal, cm.model, allowance_.with_time_left(run_), watch(request_.quiet, task));
    shelve(cm, i);
    if (contender.map) shelve(*contender.map, i);
    contender.options = resolved_options(request_, cm);
    contender.command = command_line("sample", contender.options);
    return contender;
  }

  void shelve(Solution& solution, std::size_t i) const {
    binning().restate(solution, given(i));
    // Each solution has its own copy of the instrument's array, which may be large and is not needed again.
    if (solution.model.instrument) solution.model.instrument->array = {};
  }

  static void add(Contender contender, Comparison& comparison) {
    const auto record = [&](const Solution& solution, std::string_view estimate) {
      for (const std::string& warning : solution.warnings)
        comparison.warnings.push_back(fmt::format("{}, {}: {}", contender.label, estimate, warning));
      if (!solution.converged) comparison.stop = solution.stop;
    };
    record(contender.cm, "CM");
    if (contender.map) record(*contender.map, "MAP");
    comparison.contenders.push_back(std::move(contender));
  }

  void leave_out(std::size_t i, std::string_view why, Comparison& comparison) const {
    comparison.left_out.push_back(entrant(i).label);
    comparison.warnings.push_back(fmt::format("{} is left out: {}.", comparison.left_out.back(), why));
    comparison.stop = Stop::kInconclusive;
  }

  const CompareRequest& request_;
  const Inputs& inputs_;
  RunOptions run_;
  Allowance allowance_{std::nullopt};
  bool machine_failed_ = false;
};

bool stopped_early(const Comparison& comparison) {
  const auto is_unfinished = [](const Contender& contender) {
    return stopped_early(contender.cm) || !contender.map || stopped_early(*contender.map);
  };
  return !comparison.left_out.empty() || std::ranges::any_of(comparison.contenders, is_unfinished);
}

}  // namespace

ExitStatus run_command(const CompareRequest& request) {
  const Inputs inputs = read_inputs(request);
  Contest contest(request, inputs);
  contest.check();
  const Destination destination = destination_of(request);
  check_destination(destination, file_names(contest.blank(), inputs.preparation));

  const Comparison comparison = contest.run();

  const SummaryContext summary =
      summary_context("compare", resolved_options(request, comparison), inputs.preparation);
  ReportContext report =
      report_context(request, request.model, request.data.path().filename(), inputs.data, summary);
  report.truth = comparison.truth;
  const auto folder =
      write_result(destination, result_files(comparison, make_report(comparison, report), summary));

  announce(comparison.warnings, closing_lines(inputs, comparison, folder), request.quiet);
  if (contest.machine_failed()) return ExitStatus::kMachineFailed;
  return stopped_early(comparison) ? ExitStatus::kStoppedEarly : ExitStatus::kDone;
}

}  // namespace jumpwise

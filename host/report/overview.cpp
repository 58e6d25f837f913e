#include <fmt/core.h>

#include <iterator>

#include "files/statistics.hpp"
#include "report/sections.hpp"
#include "report/text/escape.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

std::string header(const ReportContext& context, std::string_view subject) {
  return fmt::format("<header>\n<h1>{}</h1>\n<p>{}</p>\n</header>\n", escape_markup(context.title),
                     escape_markup(subject));
}

std::string measurements(const Fit& fit) {
  const std::int64_t measured = count_finite(fit.data);
  const std::int64_t missing = std::ssize(fit.data) - measured;
  return format_count(measured, "measurement") +
         (missing > 0 ? fmt::format(" ({} more missing)", format_count(missing)) : "");
}

std::string subject(std::string_view estimate, const Solution& solution) {
  return fmt::format("{} under the {}{} prior, from {}", estimate,
                     solution.model.isotropic.value_or(false) ? "isotropic " : "", solution.model.prior,
                     measurements(solution.fit));
}

struct Shortfall {
  std::string_view cause;
  std::string_view remedy;
};

/// `otherwise` is for a run that came to its own end.
Shortfall shortfall(Stop stop, Shortfall otherwise) {
  if (stop == Stop::kTimeLimit) {
    return {.cause = "The run stopped at its time limit.",
            .remedy = "Run it again with a longer <code>--time-limit</code>."};
  }
  if (stop == Stop::kInterrupted)
    return {.cause = "The run was interrupted.", .remedy = "Run it again to the end."};
  return otherwise;
}

Shortfall sampling_shortfall(Stop stop) {
  if (stop == Stop::kInconclusive) {
    return {.cause = "The run was given too few chains, or too short a warm-up.",
            .remedy = "Run it again without <code>--chains</code> and <code>--warmup</code>."};
  }
  if (stop == Stop::kFixedWork) {
    return {.cause = "The fixed number of sweeps was too small.",
            .remedy = "Run it again with more <code>--sweeps</code>, or without that option."};
  }
  return shortfall(stop, {.cause = "The run met its stopping rule but failed a closing check.",
                          .remedy = "Compare it with a run from another <code>--seed</code>."});
}

std::string success(std::string_view meaning) {
  return fmt::format("<p class=\"notice converged\"><strong>Converged.</strong> {}</p>\n", meaning);
}

std::string failure(Shortfall why, std::string_view consequence) {
  return fmt::format("<p class=\"notice unconverged\"><strong>Not converged</strong> {} {} {}</p>\n",
                     why.cause, consequence, why.remedy);
}

std::string verdict(const Result& result) {
  if (!result.converged) {
    return failure(sampling_shortfall(result.stop),
                   result.model.shape
                       ? "The estimate and its uncertainty are provisional and may be wrong."
                       : "The estimate, its band and any jumps below are provisional and may be wrong.");
  }
  return success(
      fmt::format("The chains agree, and at every {} the Monte Carlo error is at most {} posterior "
                  "standard deviations.",
                  result.model.shape ? "pixel" : "node", format_number(result.run.tolerance)));
}

std::string verdict(const Mode& mode) {
  if (!mode.converged) {
    return failure(shortfall(mode.stop, {.cause = "The search ended before it reached a minimum.",
                                         .remedy = "Compare it with <code>jumpwise sample</code>."}),
                   "The estimate below is provisional and may not be the mode.");
  }
  if (mode.starts == 1) return success("The search reached the minimum of the energy.");
  return success(
      fmt::format("The energy may have several minima. This is the lowest that was found, and {} of {} "
                  "starts reached it.",
                  mode.agreeing_starts, mode.starts));
}

std::string verdict(const Comparison& comparison) {
  if (!comparison.converged()) {
    return failure(shortfall(comparison.stop, {.cause = "Not every prior reached its answer.",
                                               .remedy = "The warnings say why."}),
                   "Estimates so marked are provisional and may be wrong.");
  }
  return success(
      fmt::format("Under every prior the mean’s Monte Carlo error is at most {} posterior standard "
                  "deviations, and the search for the mode reached a minimum.",
                  format_number(comparison.contenders.front().cm.run.tolerance)));
}

std::string verdict(const Study& study) {
  if (study.converged()) {
    return success(fmt::format(
        "On every grid the chains agree, and the mean’s Monte Carlo error is at most {} posterior "
        "standard deviations. Whether the estimates settle as the grid is refined shows below.",
        format_number(study.run.tolerance)));
  }
  constexpr Shortfall kUnderWay{.cause = "The study is still running, or was killed.",
                                .remedy = "This page is renewed after each grid."};
  constexpr Shortfall kOtherwise{.cause = "Not every grid reached its answer.",
                                 .remedy = "The warnings say why."};
  return failure(study.under_way ? kUnderWay : shortfall(study.stop, kOtherwise),
                 "The grids that converged stand; figures from any other are provisional.");
}

std::string warnings(const std::vector<std::string>& sentences) {
  if (sentences.empty()) return {};
  std::string items;
  for (const std::string& warning : sentences) items += "<li>" + escape_markup(warning) + "</li>\n";
  return fmt::format("<div class=\"notice warnings\"><strong>{}</strong>\n<ul>\n{}</ul></div>\n",
                     format_count(std::ssize(sentences), "warning"), items);
}

std::string key_figure(std::string_view name, std::string_view value, std::string_view note) {
  return fmt::format("<div><dt>{}</dt><dd>{}<small>{}</small></dd></div>\n", name, value, note);
}

std::string noise_figure(const Solution& solution, const ReportContext& context) {
  const bool binned = context.preparation.binning.factor() > 1;
  const std::string_view given = solution.model.noise ? "from the level given" : "rms of the levels given";
  return key_figure(binned ? "Noise sd of a bin" : "Noise sd at a datum",
                    format_number(root_mean_square(solution.fit.sd)),
                    solution.noise_from_data ? "from the data" : given);
}

/// Only for a scan.
std::string centre_figure(const Solution& solution) {
  const auto& scan = solution.model.scan;
  if (!scan || !scan->centre) return {};
  return key_figure("Axis at column", format_fixed(*scan->centre, 2),
                    solution.centre_from_data ? "from the data" : "given, or the middle");
}

std::string time_figure(const Solution& solution) {
  return key_figure("Time", format_duration(solution.seconds.total),
                    solution.run.device.starts_with("cuda") ? "on the GPU" : "on the CPU");
}

std::string key_figures(const Result& result, const ReportContext& context) {
  const std::string rhat =
      result.worst_rhat < 10 ? format_fixed(result.worst_rhat, 3) : format_number(result.worst_rhat);
  const std::string jumps =
      key_figure("Jumps", format_count(std::ssize(result.jumps)), "more likely than not");
  return (context.has_jumps ? jumps : "") + noise_figure(result, context) + centre_figure(result) +
         key_figure("Monte Carlo error", format_number(result.worst_mcse, 2), "worst, in posterior sd") +
         key_figure("R-hat", rhat, "worst; the ideal is 1") + time_figure(result);
}

std::string key_figures(const Mode& mode, const ReportContext& context) {
  const std::string starts =
      key_figure("Starts", fmt::format("{} of {}", mode.agreeing_starts, mode.starts), "reached this mode");
  return noise_figure(mode, context) + centre_figure(mode) +
         key_figure("Energy", format_number(mode.energy, 5), "misfit plus prior") +
         (mode.starts > 1 ? starts : "") + time_figure(mode);
}

template <typename Estimate>
void add_overview(Page& page, std::string_view name, const Estimate& estimate, const ReportContext& context) {
  page.add(header(context, subject(name, estimate)));
  page.add(verdict(estimate));
  page.add(warnings(estimate.warnings));
  page.add(fmt::format("<dl class=\"key-figures\">\n{}</dl>\n", key_figures(estimate, context)));
}

}  // namespace

void add_overview(Page& page, const Result& result, const ReportContext& context) {
  add_overview(page, "Conditional mean", result, context);
}

void add_overview(Page& page, const Mode& mode, const ReportContext& context) {
  add_overview(page, "Maximum a posteriori (MAP) estimate", mode, context);
}

void add_overview(Page& page, const Simulation& simulation, const ReportContext& context) {
  page.add(header(
      context,
      fmt::format(
          "{} from a truth on {}", format_count(std::ssize(simulation.data.values), "simulated measurement"),
          format_count(std::ssize(simulation.truth.values), simulation.model.shape ? "pixel" : "node"))));
}

void add_overview(Page& page, const Comparison& comparison, const ReportContext& context) {
  page.add(header(
      context, fmt::format("{} side by side, on {}", format_count(std::ssize(comparison.contenders), "prior"),
                           measurements(comparison.contenders.front().cm.fit))));
  page.add(verdict(comparison));
  page.add(warnings(comparison.warnings));
}

void add_overview(Page& page, const Study& study, const ReportContext& context) {
  const std::string means = "Conditional means on " + format_count(std::ssize(study.grids), "grid");
  page.add(header(context, subject(means, study.settled)));
  page.add(verdict(study));
  page.add(warnings(study.warnings));
}

}  // namespace jumpwise

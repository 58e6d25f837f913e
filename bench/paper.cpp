// Writes the tables and figures of docs/paper.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <span>

#include "api/sample_on.hpp"
#include "cpu/cpu_backend.hpp"
#include "page.hpp"
#include "report/plot/plot.hpp"
#include "report/text/numbers.hpp"
#include "support/reference_case.hpp"

namespace jumpwise::bench {
namespace {

using testing::ReferenceCase;

/// A row of the paper's Table 1.
struct Experiment {
  int nodes;
  std::string_view epsilon;
  std::int64_t sweeps;
  double acceptance;
  double hours;

  ReferenceCase load() const {
    return testing::load_case(testing::case_folder(fmt::format("paper-{}-{}", nodes, epsilon)));
  }

  /// The cells that name it, and then the given ones.
  std::vector<std::string> row(std::vector<std::string> cells) const {
    cells.insert(cells.begin(), {std::to_string(nodes), std::string(epsilon)});
    return cells;
  }
};

constexpr auto kExperiments = std::to_array<Experiment>({{64, "1e-3", 1'000'000, 0.35, 6.6},
                                                         {64, "3e-4", 1'000'000, 0.36, 7.3},
                                                         {128, "1e-3", 2'000'000, 0.27, 25.3},
                                                         {128, "3e-4", 2'000'000, 0.33, 26.9},
                                                         {256, "1e-3", 2'000'000, 0.18, 50.6},
                                                         {256, "3e-4", 2'000'000, 0.25, 53.7}});
constexpr int kScamChains = 16;  // one pack of AVX-512
constexpr int kSeeds = 5;

struct Means {
  std::vector<double> u;
  std::vector<double> v;
};

/// A result pools its chains, and the paper ran one. So this keeps each chain's part in the last estimate.
class ChainRecorder final : public CpuBackend {
 public:
  ChainRecorder() : CpuBackend(1) {}

  std::vector<kernels::Moments> moments(const kernels::Summariser& summariser) const override {
    std::vector<kernels::Moments> pooled = CpuBackend::moments(summariser);
    const double sweeps = summariser.batches->ends[summariser.batches->count - 1];
    deviations_.assign(summariser.chains, {});
    for (int chain = 0; chain < summariser.chains; ++chain)
      for (int q = 0; q < summariser.quantities; ++q)
        deviations_[chain].push_back((summariser.of_chain(q, chain).sum / sweeps - pooled[q].mean) /
                                     std::sqrt(pooled[q].variance));
    return pooled;
  }

  /// For a grid with no margin.
  std::vector<Means> chains(const Result& result) const {
    const auto of_field = [](const FieldEstimate& field, std::span<const double> deviations) {
      std::vector<double> mean = field.mean;
      for (std::size_t node = 0; node < mean.size(); ++node) mean[node] += deviations[node] * field.sd[node];
      return mean;
    };
    std::vector<Means> all;
    all.reserve(deviations_.size());
    for (const std::span<const double> chain : deviations_)
      all.push_back({of_field(result.u, chain), of_field(result.v, chain.subspan(result.x.size()))});
    return all;
  }

 private:
  mutable std::vector<std::vector<double>> deviations_;  ///< From the pooled mean, in pooled sd.
};

/// At the worst node, in posterior standard deviations.
double worst_error(const std::vector<double>& found, const ReferenceCase& known, const std::string& field) {
  const std::vector<double>& mean = known.reference.at(field + "_mean");
  const std::vector<double>& sd = known.reference.at(field + "_sd");
  double worst = 0;
  for (std::size_t node = 0; node < mean.size(); ++node)
    worst = std::max(worst, std::abs(found[node] - mean[node]) / sd[node]);
  return worst;
}

std::string median_and_range(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  return fmt::format("{} ({} to {})", format_number(median(values), 2), format_number(least, 2),
                     format_number(most, 2));
}

/// The paper's sampler, for the paper's sweeps.
struct ScamRun {
  explicit ScamRun(const Experiment& given) : experiment(given), known(given.load()) {
    RunOptions run = on_one_thread(1);
    run.method = Method::kScam;
    run.basis = Basis::kNested;
    run.chains = kScamChains;
    run.sweeps = experiment.sweeps;
    run.warmup = experiment.sweeps / 10;
    const ChainRecorder recorder;
    const CpuTimer timer;
    pooled = sample_on(recorder, known.signal, known.model, run);
    seconds = timer.seconds();
    chains = recorder.chains(pooled);
  }

  std::string chain_errors(std::vector<double> Means::* field, const std::string& name) const {
    std::vector<double> errors(chains.size());
    std::ranges::transform(chains, errors.begin(),
                           [&](const Means& chain) { return worst_error(chain.*field, known, name); });
    return median_and_range(errors);
  }

  Experiment experiment;
  ReferenceCase known;
  Result pooled;
  double seconds = 0;
  std::vector<Means> chains;
};

std::string draw_problem(const ScamRun& finest) {
  const Signal& data = finest.known.signal;
  std::array<Plot, 2> plots{
      Plot{.description = "The true signal",
           .title = "The truth, u",
           .x = {"x"},
           .y = {},
           .layers = {{"", palette::kBlack, Line{finest.pooled.x, finest.known.reference.at("truth")}}}},
      Plot{.description = "The blurred, noisy data",
           .title = "The data, m",
           .x = {"x"},
           .y = {},
           .layers = {{"", palette::kBlue, Line{data.x, data.values}}}}};
  share_axes(plots);
  return render_grid(plots, plots.size(), {kFigureWidth, 200});
}

/// u above v, and a column for each grid.
std::string draw_estimates(std::span<const ScamRun> runs, std::string_view epsilon) {
  std::vector<Plot> plots;
  for (const auto& [name, field] : {std::pair{std::string("u"), &Means::u}, {"v", &Means::v}}) {
    const std::size_t first = plots.size();
    for (const ScamRun& run : runs) {
      if (run.experiment.epsilon != epsilon) continue;
      const std::string title = fmt::format("{}, N = {}", name, run.experiment.nodes);
      Plot& plot = plots.emplace_back(Plot{.description = title, .title = title, .x = {"x"}, .y = {}});
      const Values x = run.pooled.x;
      if (name == "u")
        plot.layers.push_back(
            {"truth", palette::kGrey, Line{x, run.known.reference.at("truth"), Dash::kDashed}});
      plot.layers.push_back({"one chain of SCAM", palette::kVermilion, Line{x, run.chains.front().*field}});
      plot.layers.push_back({"reference", palette::kBlue, Line{x, run.known.reference.at(name + "_mean")}});
    }
    share_axes(std::span(plots).subspan(first));
  }
  return render_grid(plots, plots.size() / 2, {kFigureWidth, 170});
}

void write_scam(const Page& page) {
  Table cost{{"N", "`eps`", "sweeps", "acceptance: paper", "ours", "CPU time: paper, 1 chain",
              fmt::format("ours, {} chains", kScamChains)}};
  Table accuracy{{"N", "`eps`", "one chain: error of `u`", "of `v`", "pooled: error of `u`", "of `v`",
                  "R-hat", "converged"}};
  std::vector<ScamRun> runs;
  for (const Experiment& experiment : kExperiments) {
    fmt::print(stderr, "SCAM at N = {}, eps = {}\n", experiment.nodes, experiment.epsilon);
    const ScamRun& run = runs.emplace_back(experiment);
    const Result& pooled = run.pooled;
    cost.push_back(
        experiment.row({format_count(pooled.sweeps), format_fixed(experiment.acceptance, 2),
                        format_fixed(pooled.acceptance, 2), format_fixed(experiment.hours, 1) + " h",
                        format_fixed(run.seconds, 0) + " s"}));
    accuracy.push_back(experiment.row({run.chain_errors(&Means::u, "u"), run.chain_errors(&Means::v, "v"),
                                       format_number(worst_error(pooled.u.mean, run.known, "u"), 2),
                                       format_number(worst_error(pooled.v.mean, run.known, "v"), 2),
                                       format_fixed(pooled.worst_rhat, 2), pooled.converged ? "yes" : "no"}));
  }
  page.set_table("cost", cost);
  page.set_table("accuracy", accuracy);
  page.set_figure("paper-problem", draw_problem(runs.back()));
  for (const std::string_view epsilon : {"1e-3", "3e-4"})
    page.set_figure(fmt::format("paper-{}", epsilon), draw_estimates(runs, epsilon));
}

void write_default(const Page& page) {
  Table table{{"N", "`eps`", "CPU seconds", "error of `u`", "of `v`", "verified"}};
  for (const Experiment& experiment : kExperiments) {
    const ReferenceCase known = experiment.load();
    std::vector<double> seconds;
    std::vector<double> u_errors;
    std::vector<double> v_errors;
    int verified = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      const RunOptions run = on_one_thread(seed);
      const CpuTimer timer;
      const Result result = sample(known.signal, known.model, run);
      seconds.push_back(timer.seconds());
      u_errors.push_back(worst_error(result.u.mean, known, "u"));
      v_errors.push_back(worst_error(result.v.mean, known, "v"));
      if (result.converged && testing::compare(result, known, run.tolerance).passed) ++verified;
    }
    table.push_back(experiment.row({median_and_range(seconds), median_and_range(u_errors),
                                    median_and_range(v_errors), fmt::format("{} of {}", verified, kSeeds)}));
  }
  page.set_table("default", table);
}

}  // namespace
}  // namespace jumpwise::bench

int main(int argc, char** argv) try {
  const std::string_view part = argc > 2 ? argv[2] : "all";
  if (argc < 2 || argc > 3 || (part != "all" && part != "scam" && part != "default")) {
    fmt::print(stderr, "usage: jumpwise_paper PAGE [all|scam|default]\n");
    return 2;
  }
  const jumpwise::bench::Page page(argv[1]);
  if (part != "scam") jumpwise::bench::write_default(page);
  if (part != "default") jumpwise::bench::write_scam(page);
} catch (const std::exception& error) {
  std::fprintf(stderr, "jumpwise_paper: %s\n", error.what());
  return 1;
}

// How the CPU time of a converged run grows: with the nodes, the record's length, and the blur's width.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cmath>
#include <functional>
#include <random>

#include "api/trial.hpp"
#include "jumpwise/sample.hpp"
#include "jumpwise/simulate.hpp"
#include "suites.hpp"

namespace jumpwise::bench {
namespace {

constexpr int kSeeds = 3;

/// Steps of 0.5 to 1.5, at uneven places, under noise of 0.1.
Signal record(int samples, int steps, double blur) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a benchmark must repeat.
  std::uniform_real_distribution<double> uniform(-1, 1);
  Signal truth;
  for (int step = 0; step <= steps; ++step) {
    const double level = truth.values.empty() ? 0 : truth.values.back();
    const double size = std::copysign(1 + uniform(random) / 2, 2.5 * uniform(random) - level);
    const double end = step == steps ? samples : (step + 1 + uniform(random) / 3) * samples / (steps + 1);
    truth.values.resize(static_cast<std::size_t>(end), level + size);
  }
  for (int i = 0; i < samples; ++i) truth.x.push_back(i);
  ModelOptions model;
  model.blur = blur;
  model.noise = 0.1;
  return simulate({.truth = truth, .samples = samples, .seed = 1}, model).data;
}

void add(const std::string& device, const std::string& name, const std::function<Signal()>& make_signal,
         const ModelOptions& model, double tolerance = 0.05, int seeds = kSeeds) {
  const auto time = [=](benchmark::State& state) {
    const Signal signal = make_signal();
    RunOptions run;
    run.device = device;
    run.tolerance = tolerance;
    for (run.seed = 1; state.KeepRunning(); run.seed = run.seed.value_or(0) + 1)
      if (!sample(signal, model, run).converged) state.SkipWithError("not converged");
  };
  benchmark::RegisterBenchmark(fmt::format("scaling/{}/{}", device, name).c_str(), time)
      ->MeasureProcessCPUTime()
      ->UseRealTime()
      ->Iterations(seeds)
      ->Unit(benchmark::kSecond);
}

struct PriorChoice {
  const char* name;
  double scale;
  std::optional<double> order = {};
  std::optional<double> length = {};
};

constexpr PriorChoice kPriors[] = {{"hierarchical", 1},     {"tv", 5},    {"cauchy", 50},
                                   {"cauchy", 5000, 2},     {"besov", 5}, {"gaussian", 300},
                                   {"matern", 50, {}, 0.05}};

}  // namespace

void register_scaling(const std::string& device) {
  for (const PriorChoice& prior : kPriors) {
    for (const int nodes : {1024, 16384}) {
      ModelOptions model = trial_model(nodes);
      model.prior = prior.name;
      model.scale = prior.scale;
      model.order = prior.order;
      model.length = prior.length;
      add(device, fmt::format("{}{}/{}", prior.name, prior.order ? "-order-2" : "", nodes), trial_signal,
          model, 0.05, nodes == 1024 ? 4 * kSeeds : kSeeds);
    }
  }
  add(device, "hierarchical/65536", trial_signal, trial_model(65536), 0.1, 1);

  const auto add_record = [&](const std::string& name, int samples, int steps, double blur) {
    ModelOptions model;
    model.blur = blur;
    add(device, name, [=] { return record(samples, steps, blur); }, model);
  };
  add_record("record/10000", 10'000, 50, 2.5);
  add_record("record/100000", 100'000, 500, 2.5);
  for (const int blur : {3, 30, 300}) add_record(fmt::format("blur/{}", blur), 10'000, 8, blur);
}

}  // namespace jumpwise::bench

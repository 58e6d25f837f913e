#include "replicates.hpp"

#include <cmath>
#include <numeric>
#include <span>

#include "jumpwise/sample.hpp"
#include "page.hpp"

namespace jumpwise::bench {
namespace {

Measured mean_of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / (count * (count - 1)))};
}

/// Of all the runs but the one at `left_out`, if there is one.
Result pool(std::span<const Result> runs, std::size_t left_out) {
  const auto count = static_cast<double>(runs.size() - (left_out < runs.size() ? 1 : 0));
  Result pooled = runs.front();
  for (const auto field : {&Result::u, &Result::v}) {
    for (const auto moment : {&FieldEstimate::mean, &FieldEstimate::sd}) {
      std::vector<double>& average = pooled.*field.*moment;
      average.assign(average.size(), 0);
      for (std::size_t run = 0; run < runs.size(); ++run) {
        if (run == left_out) continue;
        for (std::size_t node = 0; node < average.size(); ++node)
          average[node] += (runs[run].*field.*moment)[node] / count;
      }
    }
  }
  return pooled;
}

}  // namespace

Measured root_of(Measured square) {
  const auto [value, error] = square;
  if (value <= 2 * error) return {0, std::sqrt(std::fmax(value, 0) + 2 * error)};
  return {std::sqrt(value), error / (2 * std::sqrt(value))};
}

Replicates::Replicates(const Signal& signal, const ModelOptions& model, double time_limit) {
  std::vector<Result> runs;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    RunOptions run = on_one_thread(seed + model.nodes.value_or(0));
    run.time_limit = time_limit;
    const CpuTimer timer;
    runs.push_back(sample(signal, model, run));
    cpu_seconds_ += timer.seconds() / kSeeds;
    if (!runs.back().converged) ++unconverged_;
  }
  for (std::size_t left_out = 0; left_out <= runs.size(); ++left_out) pools_.push_back(pool(runs, left_out));
}

Measured Replicates::measure(const std::function<double(const Result&)>& figure) const {
  return measure_with(*this, [&](const Result& estimate, const Result&) { return figure(estimate); });
}

Measured Replicates::measure_with(const Replicates& other,
                                  const std::function<double(const Result&, const Result&)>& figure) const {
  const double of_all = figure(pooled(), other.pooled());
  std::vector<double> pseudovalues(kSeeds);
  for (int run = 0; run < kSeeds; ++run)
    pseudovalues[run] = kSeeds * of_all - (kSeeds - 1) * figure(pools_[run], other.pools_[run]);
  return mean_of(pseudovalues);
}

}  // namespace jumpwise::bench

// The tally against the draws themselves, and the guards against a wrong answer.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "api/trial.hpp"
#include "cpu/cpu_backend.hpp"
#include "sampling/audit.hpp"
#include "sampling/diagnostics.hpp"
#include "sampling/precision.hpp"

namespace jumpwise::testing {
namespace {

TallyPlan plan_from(const std::vector<kernels::Moments>& moments) {
  TallyPlan plan;
  for (const kernels::Moments& node : moments)
    plan.rulers.push_back({node.mean, 1 / std::sqrt(node.variance)});
  return plan;
}

class Tallies : public ::testing::Test {
 protected:
  static constexpr int kNodes = 128;
  static constexpr int kChains = 37;

  Tallies() {
    chains->advance(50);
    chains->restart(plan_from(std::vector<kernels::Moments>(2 * kNodes, {.variance = 1})), {});
    chains->advance(2 * kCycle);
    chains->restart(plan_from(chains->tallied().moments), {});
  }

  CpuBackend backend{2};
  Trial trial{trial_model(kNodes), Method::kAuto};
  std::unique_ptr<Chains> chains = trial.start(backend, Precision::kSingle, kChains);
};

TEST_F(Tallies, HoldTheMomentsAndTheIntervalsOfTheDraws) {
  std::vector<std::vector<double>> draws(kNodes);
  for (int sweep = 0; sweep < 200; ++sweep) {
    chains->advance(1);
    for (const State& state : chains->states())
      for (int node = 0; node < kNodes; ++node) draws[node].push_back(state.u[node]);
  }
  const Tallied tallied = chains->tallied();
  const std::vector<kernels::Interval> intervals = chains->intervals();
  for (int node = 0; node < kNodes; ++node) {
    const auto average = [&](const auto& function) {
      double sum = 0;
      for (const double draw : draws[node]) sum += function(draw);
      return sum / static_cast<double>(draws[node].size());
    };
    const kernels::Moments& moments = tallied.moments[node];
    EXPECT_NEAR(average([&](double draw) { return draw - moments.mean; }), 0,
                1e-5 * std::sqrt(moments.variance));
    EXPECT_NEAR(average([&](double draw) { return std::pow(draw - moments.mean, 2); }) /
                    (moments.variance - moments.mean_variance),
                1, 1e-4);
    EXPECT_NEAR(average([&](double draw) { return draw < intervals[node].low ? 1 : 0; }), 0.025, 0.002);
    EXPECT_NEAR(average([&](double draw) { return draw > intervals[node].high ? 1 : 0; }), 0.025, 0.002);
  }
}

TEST_F(Tallies, NeedNoMoreMemoryInALongerRun) {
  chains->advance(kCycle);
  const std::size_t bytes = chains->bytes();
  chains->advance(100 * kCycle);
  EXPECT_EQ(chains->bytes(), bytes);
  EXPECT_LE(chains->tallied().batches, 4);
}

TEST_F(Tallies, TheAuditCatchesBooksThatAreWrong) {
  const std::vector<Books> books = chains->books();
  audit(trial.problem, trial.parameters, books);
  const auto expect_caught = [&](const auto& spoil) {
    std::vector<Books> spoilt = books;
    spoil(spoilt.back());
    EXPECT_THROW(audit(trial.problem, trial.parameters, spoilt), ArithmeticFailure);
  };
  expect_caught([](Books& chain) { chain.residual[5] += 0.05; });
  expect_caught([](Books& chain) { chain.energy += 0.5; });
  expect_caught([](Books& chain) { chain.state.u[9] = NAN; });
}

TEST(Precision, AFailureInSingleStartsOverInDouble) {
  const auto attempt = [](Precision precision) {
    if (precision == Precision::kSingle) throw ArithmeticFailure("NaN");
    return precision;
  };
  EXPECT_EQ(with_enough_precision(Precision::kSingle, attempt), Precision::kDouble);
}

TEST(Diagnosis, ManyStuckChainsAreNotPreciseHoweverSmallTheirError) {
  const Diagnosis stuck{.chains = 10'000, .sweeps = 1000, .worst_mcse = 0.0099, .slowest_mcse = 0.0099};
  EXPECT_GT(stuck.shortfall(0.05), 1);
  EXPECT_FALSE(stuck.forgot_start(1000));
}

TEST(Diagnosis, SeesAStragglerThatHasSinceComeIn) {
  const Grid grid = make_grid(0, 1, 1, Boundary::kPeriodic, 0, {});
  const auto tally = [](std::int64_t sweeps, double variance) {
    return Tallied{.plan = {}, .sweeps = sweeps, .moments = {{.variance = variance}}};
  };
  EXPECT_TRUE(has_straggler({tally(1, 50), tally(100, 10), tally(101, 9.91)}, tally(1000, 1.9), grid, 1));
  EXPECT_FALSE(has_straggler({tally(1, 2), tally(100, 1.2), tally(101, 1.2)}, tally(1000, 1), grid, 1));
}

TEST(Diagnosis, TakesChainsThatAreAsFarOutLaterForHeavyTails) {
  const Grid grid = make_grid(0, 1, 3, Boundary::kPeriodic, 0, {});
  // The first node has a chain far out at the start, and the last one may have one after the stretch.
  const auto tally = [](std::int64_t sweeps, double first, double last) {
    return Tallied{
        .plan = {}, .sweeps = sweeps, .moments = {{.variance = first}, {.variance = 1}, {.variance = last}}};
  };
  const auto straggles = [&](double just_after, double in_all) {
    return has_straggler({tally(1, 50, 1), tally(100, 10, 1), tally(101, 9.91, just_after)},
                         tally(1000, 1.9, in_all), grid, 1);
  };
  EXPECT_TRUE(straggles(1, 1));
  EXPECT_FALSE(straggles(1.5, 1.9));
}

}  // namespace
}  // namespace jumpwise::testing

// Modes, by the conditions that the plain energy sets.
#include "jumpwise/mode.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/plain_density.hpp"
#include "core/signals.hpp"
#include "model/make_problem.hpp"
#include "priors/wavelets.hpp"

namespace jumpwise::testing {
namespace {

constexpr int kNodes = 64;

class Modes : public ::testing::TestWithParam<const char*> {
 protected:
  double energy(const Values& u, const Values& v) const {
    if (std::ranges::min(u) < problem.lower || std::ranges::max(u) > problem.upper) return INFINITY;
    Values centred(problem.grid.pinned());
    for (const double value : u) centred.push_back(value - problem.level);
    return plain_misfit(problem, model.noise.value_or(0), centred) + plain_prior(model, problem.grid, u, v);
  }

  /// The energy's one-sided slopes along a change of u or v must not be negative.
  void expect_no_way_down(const Eigen::VectorXd& direction, bool of_v = false) const {
    constexpr double kStep = 1e-6;
    for (const double step : {kStep, -kStep}) {
      Values u = mode.u;
      Values v = mode.v;
      Eigen::VectorXd::Map((of_v ? v : u).data(), kNodes) += step * direction;
      EXPECT_GT((energy(u, v) - energy(mode.u, mode.v)) / kStep,
                -0.05);  // a kink's slopes are of order 10 to 100
    }
  }

  Signal signal = measure(steps, {.samples = 50, .blur = 1.5});
  ModelOptions model =
      options(std::string("--blur 1.5 --noise 0.05 --nodes 64 --boundary periodic ") + GetParam());
  Problem problem = make_independent_problem(signal, model);
  Mode mode = find_mode(signal, model);
};

// For TV within bounds, the runs of nodes are all the directions that matter; for Besov, the wavelets are.
TEST_P(Modes, HaveNoWayDown) {
  EXPECT_TRUE(mode.converged);
  EXPECT_NEAR(mode.energy, energy(mode.u, mode.v), 1e-6);
  for (int first = 0; first < kNodes; ++first) {
    Eigen::VectorXd run = Eigen::VectorXd::Zero(kNodes);
    for (int last = first; last < first + kNodes; ++last) {
      run[last % kNodes] = 1;
      expect_no_way_down(run);
    }
    if (!mode.v.empty()) expect_no_way_down(Eigen::VectorXd::Unit(kNodes, first), true);
  }
  const Eigen::MatrixXd wavelets =
      wavelet_basis(1, kNodes, daubechies_filter(model.wavelet == "db2" ? 2 : 1)).columns;
  for (const auto& wavelet : wavelets.colwise()) expect_no_way_down(wavelet);
}

INSTANTIATE_TEST_SUITE_P(, Modes,
                         ::testing::Values("--prior tv --scale 0.05", "--prior tv --scale 5 --boundary zero",
                                           "--prior tv --scale 0.1 --min 0.1 --max 1.4",
                                           "--prior besov --scale 0.1", "--prior besov --scale 0.1 --min 0",
                                           "--prior besov --scale 0.3 --wavelet db2 --p 1.2",
                                           "--prior besov --scale 1 --p 3", "--prior cauchy --scale 1",
                                           "--prior cauchy --order 2 --scale 50 --max 1.4",
                                           "--prior gaussian --order 2 --scale 60 --min 0", "--scale 0.2",
                                           "--scale 0.2 --boundary zero --min 0",
                                           "--scale 0.3 --epsilon 0.1 --q 1.2"),
                         name_of);

// With next to no noise and a gap, the curvature spans twenty orders of magnitude.
TEST(Mode, IsFoundFromAlmostExactDataWithAGap) {
  Signal signal = measure(steps, {.samples = kNodes, .blur = 1.5, .noise = 1e-5});
  std::fill_n(signal.values.begin() + 25, 10, NAN);
  for (const char* words :
       {"--prior tv --scale 0.1", "--prior besov --scale 0.01", "--prior besov --wavelet db4 --scale 1"}) {
    ModelOptions model = options(std::string("--blur 1.5 --noise 1e-5 ") + words);
    const Mode open = find_mode(signal, model);
    model.min = -10;
    model.max = 10;
    const Mode within_idle_bounds = find_mode(signal, model);
    EXPECT_TRUE(open.converged && within_idle_bounds.converged) << words;
    EXPECT_NEAR(open.energy, within_idle_bounds.energy, 1e-3) << words;
  }
}

TEST(Mode, WarnsOfBoundsThatTheDataContradict) {
  EXPECT_THAT(find_mode(measure(steps, {}), options("--prior tv --min 2")).warnings,
              ::testing::Contains(::testing::HasSubstr("--min")));
}

TEST(Mode, UnderTvIsExactlyFlatBetweenItsJumpsAndOnItsBound) {
  const Mode mode = find_mode(measure(steps, {.blur = 2}),
                              options("--blur 2 --noise 0.05 --prior tv --scale 0.02 --min 0.1"));
  const Values rises = plain_differences(mode.u, Boundary::kFree, 1);
  EXPECT_GT(std::ranges::count_if(rises, [](double rise) { return std::abs(rise) < 1e-8; }), 170);
  EXPECT_NEAR(mode.u[10], 0.1, 1e-15);
  EXPECT_EQ(mode.starts, 1);
}

TEST(Mode, SaysWhenItsStartsDisagreeWhateverTheThreads) {
  const Signal signal = measure([](double t) { return std::sin(9 * t); }, {.blur = 2});
  const ModelOptions model = options("--blur 2 --noise 0.05 --prior cauchy --scale 0.3");
  RunOptions run;
  run.threads = 1;
  const Mode mode = find_mode(signal, model, run);
  EXPECT_LT(mode.agreeing_starts, mode.starts);
  EXPECT_THAT(mode.warnings, ::testing::Contains(::testing::HasSubstr("disagree")));
  run.threads = 3;
  EXPECT_EQ(find_mode(signal, model, run).u, mode.u);
}

TEST(Mode, SettlesAsSampleDoesAndStopsWhenAsked) {
  const Signal signal = measure(steps, {});
  const ModelOptions model = options("--prior tv");
  EXPECT_EQ(find_mode(signal, model).model.scale, sample(signal, model, seeded()).model.scale);
  const Mode stopped = find_mode(signal, model, {}, [](const Progress& /*progress*/) { return false; });
  EXPECT_FALSE(stopped.converged);
  EXPECT_EQ(stopped.stop, Stop::kInterrupted);
}

}  // namespace
}  // namespace jumpwise::testing

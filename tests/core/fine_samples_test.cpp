// Data that lie much closer than their blur is wide, whose rows are condensed.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "core/signals.hpp"
#include "jumpwise/mode.hpp"
#include "model/blur.hpp"
#include "model/correlation.hpp"
#include "model/make_problem.hpp"
#include "model/signal_facts.hpp"
#include "model/sparse.hpp"

namespace jumpwise::testing {
namespace {

constexpr double kBlur = 14;

/// Uneven in x and in noise, with a sparse stretch, repeated places, and a gap longer than the blur.
Signal awkward_signal() {
  Signal signal = measure(steps, {.samples = 700, .blur = kBlur});
  for (int i = 0; i < 700; ++i) {
    const int place = i % 50 == 49 ? i - 1 : i;
    signal.x[i] = i < 690 ? place + 0.3 * std::sin(place) : 690 + 30 * (i - 690);
    signal.noise.push_back(0.05 * (1.5 + std::cos(i)));
    if (i % 37 == 0 || (i > 200 && i < 340)) signal.values[i] = NAN;
  }
  return signal;
}

/// The residuals from a matrix with a row for every sample.
std::vector<double> plain_residuals(const Problem& problem, const std::vector<double>& centred_u) {
  const Signal& signal = problem.signal;
  std::vector<double> positions = signal.x;
  for (double& position : positions) position -= signal.x.front();
  const std::vector<double> fit = blur_matrix(problem.grid, positions, {kBlur, 1e-14}) * centred_u;
  std::vector<double> residuals;
  for (std::size_t i = 0; i < fit.size(); ++i)
    if (!std::isnan(signal.values[i]))
      residuals.push_back((problem.level + fit[i] - signal.values[i]) / signal.noise[i]);
  return Decorrelator(signal, problem.correlation)(residuals);
}

class FineSamples : public ::testing::TestWithParam<const char*> {};

TEST_P(FineSamples, KeepTheirMisfitInFewerRows) {
  ModelOptions model = options(GetParam());
  model.blur = kBlur;
  const Signal signal = awkward_signal();
  const Problem problem =
      with_correlation(make_independent_problem(signal, model), model.noise_correlation.value_or(0));
  const Parameters parameters(problem, typical_noise(signal), 1 / problem.prior.unit);
  EXPECT_LT(problem.matrix.rows(), problem.measured() / 2);
  EXPECT_EQ(problem.measured(), std::ssize(measured_values(signal)));

  std::mt19937 random(1);  // NOLINT(*-random-generator-seed,cert-msc*)
  std::vector<double> u = problem.rough_u;
  for (double& value : u) value += std::normal_distribution(0.0, 0.3)(random);
  const std::vector<double> plain = plain_residuals(problem, u);
  EXPECT_THAT(sample_residuals(problem, parameters, u),
              ::testing::Pointwise(::testing::DoubleNear(1e-3), plain));
  EXPECT_NEAR(view(residuals_of(problem, parameters, u)).squaredNorm() +
                  problem.leftover / (parameters.noise * parameters.noise),
              view(plain).squaredNorm(), 1e-5 * view(plain).squaredNorm());
}

INSTANTIATE_TEST_SUITE_P(, FineSamples,
                         ::testing::Values("--boundary free", "--boundary periodic --nodes 333",
                                           "--boundary zero --noise-correlation 0.8",
                                           "--boundary periodic --noise-correlation -0.5"),
                         name_of);

TEST(WideBlur, TakesAsManyEntriesForEachNodeAsANarrowOne) {
  Signal signal;
  for (int i = 0; i < 20'000; ++i) {
    signal.x.push_back(i);
    signal.values.push_back(steps(i / 20'000.0));
  }
  ModelOptions model = options("--blur 1500 --noise 0.05 --boundary periodic");
  const Problem problem = make_independent_problem(signal, model);
  for (int node = 0; node < problem.grid.size; ++node) ASSERT_LT(problem.matrix.span(node).count, 100);
}

TEST(WideBlur, CountsEverySampleInTheModesEnergy) {
  const Signal signal = measure(steps, {.samples = 300, .blur = kBlur});
  const Mode mode =
      find_mode(signal, options("--blur 14 --noise 0.05 --prior gaussian --scale 2 --boundary periodic"));
  double energy = 0;
  for (int i = 0; i < 300; ++i)
    energy += (std::pow((mode.fit.predicted[i] - signal.values[i]) / 0.05, 2) +
               300 * std::pow((mode.u[(i + 1) % 300] - mode.u[i]) / 2, 2)) /
              2;
  EXPECT_NEAR(mode.energy, energy, 1e-3);
}

}  // namespace
}  // namespace jumpwise::testing

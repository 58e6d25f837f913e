#include "jumpwise/refinement.hpp"

#include <gmock/gmock.h>

#include <Eigen/Dense>
#include <cmath>
#include <numbers>

#include "core/signals.hpp"
#include "jumpwise/preflight.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Lt;
using ::testing::ThrowsMessage;

constexpr int kSamples = 48;

/// An estimate with no Monte Carlo error, of data at x = 0 to kSamples - 1.
Result exactly(const Shape& shape, int nodes, Boundary boundary = Boundary::kFree) {
  Result result;
  result.model.boundary = boundary;
  result.fit.x = measure(shape, {.samples = kSamples}).x;
  for (int node = 0; node < nodes; ++node) {
    result.x.push_back(static_cast<double>(node) * kSamples / nodes);
    result.u.mean.push_back(shape(static_cast<double>(node) / nodes));
  }
  result.u.sd.assign(nodes, 1);
  result.u.mcse.assign(nodes, 0);
  return result;
}

double read(const std::vector<double>& nodal, double t) {
  const double place = t * static_cast<double>(nodal.size());
  const auto left = static_cast<std::size_t>(place);
  return std::lerp(nodal[left], nodal[(left + 1) % nodal.size()], place - std::floor(place));
}

TEST(Distance, EqualsQuadratureOnGridsThatAreNotNested) {
  constexpr int kPoints = 200'000;
  for (const Boundary boundary : {Boundary::kFree, Boundary::kPeriodic, Boundary::kZero}) {
    for (const auto& [coarse_nodes, fine_nodes] : {std::pair{2, 3}, {7, 12}, {8, 16}, {30, 31}}) {
      const FieldEstimate coarse = exactly(steps, coarse_nodes).u;
      const FieldEstimate fine = exactly(steps, fine_nodes).u;
      const double end = boundary == Boundary::kPeriodic ? 1 : 1 - 1.0 / coarse_nodes;
      double squares = 0;
      for (int point = 0; point < kPoints; ++point) {
        const double t = end * (point + 0.5) / kPoints;
        squares += std::pow(read(fine.mean, t) - read(coarse.mean, t), 2);
      }
      EXPECT_THAT(distance_between(coarse, fine, boundary),
                  FieldsAre(DoubleNear(std::sqrt(squares / kPoints), 1e-8), 0, 0, DoubleNear(1, 1e-12)));
    }
  }
}

TEST(Distance, OfImagesEqualsThatOnAGridThatHoldsBoth) {
  constexpr ImageSize kCoarse = {2, 3};
  constexpr ImageSize kFine = {3, 5};
  const FieldEstimate coarse = exactly(steps, 6).u;
  const FieldEstimate fine = exactly(steps, 15).u;
  double squares = 0;
  std::vector<double> means(6);
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 15; ++column) {
      const int pixel = row / 3 * 3 + column / 5;
      const double value = fine.mean[row / 2 * 5 + column / 3];
      squares += std::pow(value - coarse.mean[pixel], 2);
      means[pixel] += value / 15;
    }
  }
  EXPECT_THAT(distance_between(coarse, kCoarse, fine, kFine),
              FieldsAre(DoubleNear(std::sqrt(squares / 90), 1e-12), 0, 0, DoubleNear(1, 1e-12)));
  EXPECT_THAT(resample(fine.mean, kFine, kCoarse), ::testing::Pointwise(DoubleNear(1e-12), means));
}

TEST(Distance, KeepsItsDigitsInAnyUnits) {
  const auto in_units = [](double unit) {
    const FieldEstimate coarse{{0, unit}, {unit, unit}, {0.03 * unit, 0.03 * unit}};
    const FieldEstimate fine{{0, unit, unit}, {unit, unit, unit}, std::vector(3, 0.04 * unit)};
    return distance_between(coarse, fine, Boundary::kPeriodic);
  };
  const Distance plain = in_units(1);
  EXPECT_NEAR(plain.floor, 0.05, 1e-12);
  for (const double unit : {1e-200, 1e200}) {
    EXPECT_NEAR(in_units(unit).value / unit, plain.value, 1e-12);
    EXPECT_NEAR(in_units(unit).error / unit, plain.error, 1e-12);
  }
}

/// A Gaussian prior with periodic ends and no blur, whose mean is the solution of a linear system.
class ExactMeans : public ::testing::Test {
 protected:
  static constexpr int kSeeds = 60;
  static constexpr double kNoise = 0.2;
  static constexpr double kScale = 2;

  Result exact(int nodes) const {
    Eigen::MatrixXd reads = Eigen::MatrixXd::Zero(kSamples, nodes);
    Eigen::MatrixXd differences = -Eigen::MatrixXd::Identity(nodes, nodes);
    for (int node = 0; node < nodes; ++node) {
      differences(node, (node + 1) % nodes) = 1;
      std::vector<double> hat(nodes);
      hat[node] = 1;
      for (int i = 0; i < kSamples; ++i) reads(i, node) = read(hat, static_cast<double>(i) / kSamples);
    }
    const Eigen::MatrixXd precision = reads.transpose() * reads + nodes * std::pow(kNoise / kScale, 2) *
                                                                      differences.transpose() * differences;
    Result result = exactly(steps, nodes, Boundary::kPeriodic);
    Eigen::VectorXd::Map(result.u.mean.data(), nodes) =
        precision.llt().solve(reads.transpose() * Eigen::VectorXd::Map(signal_.values.data(), kSamples));
    return result;
  }

  Result sampled(int nodes, int seed) const {
    ModelOptions model = options("--prior gaussian --boundary periodic");
    model.nodes = nodes;
    model.noise = kNoise;
    model.scale = kScale;
    RunOptions run = fixed_work(32, 32, 16);
    run.threads = 1;
    run.seed = 1000 * seed + nodes;
    return sample(signal_, model, run);
  }

  /// The rms over seeds of the true errors, each over the one that was stated. For an error that is exactly
  /// right and normal it exceeds 1.3 once in 1600 times.
  template <typename Measure>
  static double true_over_stated(double truth, Measure measure) {
    double squares = 0;
    for (int seed = 0; seed < kSeeds; ++seed) {
      const auto measured = measure(seed);
      squares += std::pow((measured.value - truth) / measured.error, 2);
    }
    const double ratio = std::sqrt(squares / kSeeds);
    RecordProperty("ratio", std::to_string(ratio));
    return ratio;
  }

  Distance sampled_distance(int coarse, int fine, int seed) const {
    return distance_between(sampled(coarse, seed).u, sampled(fine, seed).u, Boundary::kPeriodic);
  }

  double exact_distance(int coarse, int fine) const {
    return distance_between(exact(coarse).u, exact(fine).u, Boundary::kPeriodic).value;
  }

 private:
  Signal signal_ = measure(steps, {.samples = kSamples, .noise = kNoise});
};

// The errors are bounds, so the lower limits only keep them from being useless. Those lie over 5 standard
// errors under the ratios that docs/refine.md gives.

TEST_F(ExactMeans, NoiseAloneComesUpToTheFloor) {
  // Between samples the mean is straight, so a grid with a node at each has nothing left to resolve.
  ASSERT_LT(exact_distance(kSamples, 2 * kSamples), 1e-12);
  const auto against_floor = [&](int seed) {
    const Distance distance = sampled_distance(kSamples, 2 * kSamples, seed);
    EXPECT_GT(distance.error, 0.5 * distance.floor);
    return Width{distance.value, distance.floor};
  };
  EXPECT_THAT(true_over_stated(0, against_floor), AllOf(Gt(0.6), Lt(1.05)));
}

TEST_F(ExactMeans, TheErrorHoldsNearTheFloor) {
  ASSERT_THAT(exact_distance(120, 160) / sampled_distance(120, 160, 0).floor, AllOf(Gt(0.5), Lt(3)));
  EXPECT_THAT(
      true_over_stated(exact_distance(120, 160), [&](int seed) { return sampled_distance(120, 160, seed); }),
      AllOf(Gt(0.2), Lt(1.3)));
}

TEST_F(ExactMeans, TheErrorHoldsFarAboveTheFloor) {
  ASSERT_GT(exact_distance(12, 20), 5 * sampled_distance(12, 20, 0).floor);
  EXPECT_THAT(
      true_over_stated(exact_distance(12, 20), [&](int seed) { return sampled_distance(12, 20, seed); }),
      AllOf(Gt(0.15), Lt(1.3)));
}

TEST_F(ExactMeans, TheErrorOfAWidthHolds) {
  const Edge edge{.x = 28.3, .from = 24, .to = 33};
  EXPECT_THAT(true_over_stated(measure_edge(exact(96), edge).width.value,
                               [&](int seed) { return measure_edge(sampled(96, seed), edge).width; }),
              AllOf(Gt(0.15), Lt(1.3)));
}

TEST(EdgeWidth, IsTheQuartileRangeOfABlurredStep) {
  constexpr double kSd = 0.02;
  const Result falling =
      exactly([](double t) { return std::erfc((t - 0.5) / kSd / std::numbers::sqrt2); }, 999);
  const EdgeShape shape = measure_edge(falling, {.x = 24, .from = 15, .to = 30});
  EXPECT_NEAR(shape.rise, -2, 1e-6);
  EXPECT_NEAR(shape.width.value, 2 * 0.67449 * kSd * kSamples, 1e-3);
}

TEST(EdgeWidth, IsHalfACellForAStepAndHalfTheWindowWithoutOne) {
  const Edge edge{.x = 28.8, .from = 25.1, .to = 33.1};
  for (const int nodes : {24, 100})
    EXPECT_NEAR(measure_edge(exactly(steps, nodes), edge).width.value, 0.5 * kSamples / nodes, 1e-12);
  for (const double slope : {-1.0, 0.0, 1.0})
    EXPECT_NEAR(measure_edge(exactly([&](double t) { return slope * t; }, 7), edge).width.value, 4, 1e-12);
}

TEST(EdgeWidth, LooksBeyondTheEndsAsTheBoundarySays) {
  const Edge edge{.x = 47.5, .from = 44, .to = 51};
  const auto raised = [](double t) { return 1 + steps(t); };
  EXPECT_NEAR(measure_edge(exactly(raised, 48, Boundary::kPeriodic), edge).rise, -0.7, 1e-12);
  EXPECT_NEAR(measure_edge(exactly(raised, 48, Boundary::kZero), edge).rise, -1.7, 1e-12);
  EXPECT_EQ(measure_edge(exactly(raised, 48, Boundary::kFree), edge).rise, 0);
}

TEST(EdgeWidth, TheMeanHeedsTheLargeEdges) {
  const std::vector<EdgeShape> shapes = {{-3, {1, 0.1}}, {1, {11, 1.1}}};
  EXPECT_THAT(mean_width(shapes), FieldsAre(DoubleNear(2, 1e-12), DoubleNear(0.2, 1e-12)));
}

TEST(Edges, AreFollowedOnceWhicheverGridsListThem) {
  Result coarse = exactly(steps, 48);
  Result middle = exactly(steps, 96);
  const Result fine = exactly(steps, 192);
  coarse.jumps = {{.x = 10.5}, {.x = 30}};
  middle.jumps = {{.x = 10}, {.x = 12}, {.x = 40, .x_sd = 2}};
  const std::vector<const Result*> estimates = {&coarse, &middle, &fine};
  EXPECT_THAT(follow_edges(estimates), ElementsAre(FieldsAre(10, 7, 11), FieldsAre(12, 11, 15),
                                                   FieldsAre(30, 27, 33), FieldsAre(40, 35, 46)));
  EXPECT_THAT(follow_edges(estimates, std::vector{20.0}), ElementsAre(FieldsAre(20, 17, 23)));
}

TEST(Edges, HaveNeighboursAcrossPeriodicEndsAndWindowsAsWideAsTheInstrument) {
  Result estimate = exactly(steps, 48, Boundary::kPeriodic);
  estimate.model.instrument = psf({1, 0, 0, 0, 1});
  estimate.jumps = {{.x = 1}, {.x = 47}};
  EXPECT_THAT(follow_edges(std::vector<const Result*>{&estimate}),
              ElementsAre(FieldsAre(1, 0, 7), FieldsAre(47, 41, 48)));
}

TEST(Preflight, RefusesWhatARunWould) {
  const Signal signal = measure(steps, {.samples = kSamples});
  const auto refusal = [&](const ModelOptions& model, const char* message) {
    EXPECT_THAT([&] { preflight(signal, model); }, ThrowsMessage<InputError>(HasSubstr(message)));
    EXPECT_THAT([&] { sample(signal, model); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  preflight(signal, options("--prior tv --min 0 --max 2"));
  refusal(options("--prior tv --epsilon 0.1"), "--epsilon does not apply");
  refusal(options("--prior cauchy --order 7"), "--order");
  refusal(options("--prior tv --noise 0.1 --scale 1e-300"), "too small for double precision");
  ModelOptions blind = options("--prior tv --min 0 --max 2");
  blind.instrument = matrix_of(kSamples, 2, [](int /*row*/, int column) { return 1 - 2 * column; });
  refusal(blind, "cannot settle");
}

TEST(SettleModel, GivesTheModelThatARunSettlesOn) {
  const Signal signal = measure(steps, {.samples = kSamples});
  const ModelOptions settled = settle_model(signal, options("--prior matern")).model;
  const ModelOptions of_run = sample(signal, options("--prior matern"), fixed_work(4, 2, 2)).model;
  for (const auto member : {&ModelOptions::noise, &ModelOptions::scale, &ModelOptions::length}) {
    EXPECT_TRUE((settled.*member).has_value());
    EXPECT_EQ(settled.*member, of_run.*member);
  }
}

}  // namespace
}  // namespace jumpwise::testing

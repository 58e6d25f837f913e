// Whole runs on images, and the mistakes that such tools are known for.
#include <gtest/gtest.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "imaging/image_model.hpp"
#include "imaging/views.hpp"
#include "jumpwise/sample.hpp"
#include "model/make_problem.hpp"
#include "model/prior_terms.hpp"
#include "sampling/schedule.hpp"
#include "support/runs.hpp"

namespace jumpwise::testing {
namespace {

constexpr ImageSize kShape{17, 23};
constexpr double kNoise = 0.03;

double box(int row, int column) { return row >= 5 && row < 12 && column >= 6 && column < 15 ? 1 : -0.5; }

ModelOptions isotropic_tv(double blur) {
  ModelOptions model;
  model.blur = blur;
  model.prior = "tv";
  model.isotropic = true;
  return model;
}

Signal noisy(ImageSize size, ModelOptions model, const Pixels& truth, double noise = kNoise) {
  Signal data{.x = {},
              .values = measure(make_view(size, model), size.rows * size.columns, truth),
              .columns = size.columns};
  std::mt19937 random(size.rows);
  for (double& value : data.values) value += std::normal_distribution(0.0, noise)(random);
  return data;
}

double rms_error(const Result& result, const Pixels& truth) {
  const int columns = result.model.shape.value_or(kShape).columns;
  double sum = 0;
  for (int pixel = 0; const double mean : result.u.mean) {
    sum += std::pow(mean - truth(pixel / columns, pixel % columns), 2);
    ++pixel;
  }
  return std::sqrt(sum / static_cast<double>(result.u.mean.size()));
}

/// Of the first, scaled and shifted, from the second, in the second's standard deviations.
double worst_difference(const Result& a, double factor, double shift, const Result& b) {
  double worst = 0;
  for (std::size_t i = 0; i < a.u.mean.size(); ++i)
    worst = std::max(worst, std::abs(factor * a.u.mean[i] + shift - b.u.mean[i]) / b.u.sd[i]);
  return worst;
}

/// Weak data and a free margin leave much to the regions' moves. 4.5 errors at 391 pixels: 1 false alarm in
/// 300.
TEST(ImageSampling, MatchesTheClosedFormWhereRegionsMove) {
  for (const double order : {1, 2}) {
    ModelOptions model;
    model.blur = 0.8;
    model.prior = "gaussian";
    model.order = order;
    model.noise = 0.5;
    model.scale = order == 1 ? 0.05 : 0.6;
    Signal data = noisy(kShape, model, box, 0.5);
    data.values[40] = NAN;
    const Result result = sample(data, model, seeded(0.03));
    EXPECT_TRUE(result.converged);

    const Problem problem = make_independent_problem(data, model);
    const Parameters parameters(problem, 0.5, model.scale.value_or(0));
    EXPECT_GT(
        make_schedule(problem, choose_moves(problem, parameters, Method::kAuto)).image.regions.columns(),
        100);
    Triplets entries;
    for (int node = 0; node < problem.grid.size; ++node)
      problem.image->matrix.for_each_entry(
          node, [&](int row, double value) { entries.emplace_back(row, node, value / 0.5); });
    const Sparse forward = make_sparse(problem.rows(), problem.grid.size, entries);
    const Sparse rows = stack({forward, problem.prior.terms->matrix / parameters.unit});
    const Eigen::LLT<Eigen::MatrixXd> precision(Eigen::MatrixXd(rows.transpose() * rows));
    const Vector mean = precision.solve(forward.transpose() * view(problem.data) / 0.5);
    for (int pixel = 0; pixel < problem.grid.reported; ++pixel) {
      ASSERT_NEAR(result.u.mean[pixel], problem.level + mean[pixel], 4.5 * result.u.mcse[pixel]) << pixel;
      if (pixel % 39 != 0) continue;
      const double sd = precision.matrixL().solve(Vector::Unit(problem.grid.size, pixel)).norm();
      EXPECT_NEAR(result.u.sd[pixel], sd, 0.06 * sd) << pixel;
      EXPECT_NEAR(result.u_hi[pixel] - result.u_lo[pixel], 3.92 * sd, 0.4 * sd) << pixel;
    }
  }
}

TEST(ImageSampling, FindsTheNoiseAndSharpensABoxUnderEveryPrior) {
  const Signal data = noisy(kShape, isotropic_tv(1), box);
  for (const auto& [prior, most_error] :
       {std::pair{"tv", 0.1}, {"cauchy", 0.05}, {"besov", 0.15}, {"gaussian", 0.18}, {"matern", 0.18}}) {
    SCOPED_TRACE(prior);
    ModelOptions model;
    model.blur = 1;
    model.prior = prior;
    const Result result = sample(data, model, fixed_work(32, 100, 100));
    EXPECT_NEAR(result.model.noise.value_or(0), kNoise, 0.25 * kNoise);
    EXPECT_LT(rms_error(result, box), most_error);  // the data's is 0.21
  }
}

TEST(ImageSampling, AnUnblurredPictureDoesNotTakeUpItsOwnNoise) {
  const ModelOptions model = isotropic_tv(0);
  const Result result = sample(noisy(kShape, model, box), model, seeded());
  EXPECT_NEAR(result.model.noise.value_or(0), kNoise, 0.2 * kNoise);
  EXPECT_LT(rms_error(result, box), 0.8 * kNoise);
  EXPECT_THAT(sample(noisy(kShape, model, box, 1e-12), model, fixed_work(32, 8, 8)).warnings,
              ::testing::Contains(::testing::HasSubstr("next to no noise")));
}

TEST(ImageSampling, OnlyBoundsThatDoNotFitRaiseTheNoise) {
  const Pixels in_air = [](int row, int column) { return std::max(box(row, column), 0.0); };
  ModelOptions model = isotropic_tv(0);
  model.shape = kShape;
  model.scan = {.angles = angles(0, 180, 24), .pixel = 1};
  const Signal data = noisy({24, 30}, model, in_air, 0.3);
  model.min = 0;
  const Result fitting = sample(data, model, seeded());
  EXPECT_NEAR(fitting.model.noise.value_or(0), 0.3, 0.06);
  EXPECT_TRUE(fitting.warnings.empty());
  model.max = 0.3;
  const Result pressed = sample(data, model, seeded());
  EXPECT_GT(pressed.model.noise.value_or(0), 1);
  EXPECT_THAT(pressed.warnings, ::testing::Contains(::testing::HasSubstr("check --min and --max")));
}

TEST(ImageSampling, AStrongPriorLeavesTheLevelToTheData) {
  ModelOptions model = isotropic_tv(0);
  model.noise = 1;
  model.scale = 1e-6;
  const Result result = sample(noisy(kShape, model, box, 1), model, seeded());
  EXPECT_TRUE(result.converged);
  EXPECT_NEAR(result.u.sd.front() * std::sqrt(kShape.rows * kShape.columns), 1, 0.15);
}

/// In one fixed order of moves, this took thousands of sweeps.
TEST(ImageSampling, ALimitedArcSoonForgetsItsStart) {
  ModelOptions model = isotropic_tv(0);
  model.shape = {48, 48};
  model.scan = {.angles = angles(0, 90, 24), .pixel = 1};
  const Signal data = noisy(
      {24, 48}, model, [](int row, int column) { return std::max(box(row / 3, column / 2), 0.0); }, 0.2);
  model.noise = 0.2;
  model.scale = 0.002;
  const Result result = sample(data, model, seeded(0.1));
  EXPECT_TRUE(result.converged);
  EXPECT_LT(result.warmup, 600);
}

TEST(ImageSampling, GivesTheSameAnswerInAnyUnits) {
  const ModelOptions model = isotropic_tv(1);
  const Signal data = noisy(kShape, model, box);
  const Result plain = sample(data, model, seeded());
  EXPECT_LT(std::ranges::min(plain.u.mean), -0.4);
  for (const auto& [factor, shift] : {std::pair{1e-6, 0.0}, {1e6, 0.0}, {1.0, 1e4 * kNoise}}) {
    Signal other = data;
    for (double& value : other.values) value = factor * value + shift;
    EXPECT_LT(worst_difference(plain, factor, shift, sample(other, model, seeded())), 0.35) << factor;
  }
}

TEST(ImageSampling, ARampDoesNotRingAtTheBorders) {
  const Pixels ramp = [](int row, int column) { return 0.1 * row + 0.2 * column; };
  const ModelOptions model = isotropic_tv(1.2);
  const Result result = sample(noisy(kShape, model, ramp), model, seeded());
  EXPECT_LT(rms_error(result, ramp), 0.06);  // of a range of 6
  for (int pixel = 0; pixel < kShape.rows * kShape.columns; ++pixel)
    ASSERT_NEAR(result.u.mean[pixel], ramp(pixel / kShape.columns, pixel % kShape.columns),
                2 * result.u.sd[pixel])
        << pixel;
}

TEST(ImageSampling, TheBandWidensWhereNothingWasMeasured) {
  ModelOptions model = isotropic_tv(0);
  model.noise = kNoise;
  Signal data = noisy(kShape, model, box);
  for (int row = 0; row < kShape.rows; ++row) data.values[row * kShape.columns + 19] = NAN;
  const Result result = sample(data, model, seeded());
  EXPECT_TRUE(result.converged);
  const int dead = 8 * kShape.columns + 19;
  EXPECT_GT(result.u.sd[dead], 1.5 * result.u.sd[dead + 2]);
  EXPECT_NEAR(result.fit.predicted[dead], result.u.mean[dead], 1e-9);
}

TEST(ImageSampling, PixelsOutsideTheSupportAreZeroWithNoSpread) {
  const Pixels inside = [](int row, int column) { return std::hypot(row - 7.5, column - 7.5) < 6 ? 1 : 0; };
  ModelOptions model = isotropic_tv(0);
  model.shape = {16, 16};
  model.scan = {.angles = angles(0, 180, 7), .pixel = 1};
  const Signal data = noisy({7, 24}, model, inside);
  model.support = matrix_of({16, 16}, inside);
  model.min = 0.2;
  const Result result = sample(data, model, seeded());
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(std::isfinite(result.worst_rhat + result.worst_mcse));
  EXPECT_LT(rms_error(result, inside), 0.03);
  for (const auto* values : {&result.u.mean, &result.u.sd, &result.u.mcse, &result.u_lo, &result.u_hi})
    for (int pixel = 0; pixel < 256; ++pixel)
      ASSERT_EQ((*values)[pixel] > 0, inside(pixel / 16, pixel % 16) > 0) << pixel;
}

TEST(ImageSampling, AnObjectWiderThanTheDetectorLeavesNoBrightRing) {
  ModelOptions model = isotropic_tv(0);
  model.shape = {40, 40};
  model.scan = {.angles = angles(0, 180, 24), .pixel = 1};
  const Pixels disc = [](int row, int column) { return std::hypot(row - 19.5, column - 19.5) < 16 ? 1 : 0; };
  const Signal data = noisy({24, 24}, model, disc, 0.1);
  model.shape.reset();
  model.scan = {.angles = angles(0, 180, 24)};
  const Result result = sample(data, model, fixed_work(32, 300, 100));
  for (const int column : {0, 1, 6, 12, 22, 23})
    EXPECT_NEAR(result.u.mean[12 * 24 + column], 1, 0.3) << column;
}

TEST(ImageSampling, RepeatsOnAnyThreadsAndFromItsResolvedOptions) {
  const ModelOptions model = isotropic_tv(1);
  const Signal data = noisy(kShape, model, box);
  RunOptions run = fixed_work(32, 10, 20);
  run.threads = 1;
  const Result first = sample(data, model, run);
  run.threads = 2;
  EXPECT_EQ(sample(data, first.model, run).u.mean, first.u.mean);
}

TEST(ImageSampling, RefusesWhatDoesNotApply) {
  const Signal data = noisy(kShape, isotropic_tv(0), box);
  const auto with = [&](const auto& change) {
    ModelOptions model = isotropic_tv(0);
    change(model);
    return [&data, model] { sample(data, model); };
  };
  EXPECT_THAT([&] { sample(data, {}); }, refuses("--prior hierarchical is for signals"));
  EXPECT_THAT(with([](ModelOptions& model) { model.min_jump = 1; }),
              refuses("--min-jump applies only to signals"));
  EXPECT_THAT(with([](ModelOptions& model) { model.noise_correlation = 0.5; }),
              refuses("--noise-correlation"));
  EXPECT_THAT(with([](ModelOptions& model) { model.prior = "cauchy", model.order = 2; }),
              refuses("--isotropic"));
  EXPECT_THAT([] { sample({{0, 1, 2, 3, 4, 5, 6, 7}, {1, 2, 1, 3, 1, 4, 1, 5}}, isotropic_tv(0)); },
              refuses("--isotropic applies only to images"));
  EXPECT_THAT([] { sample({.x = {}, .values = std::vector(25, 2.0), .columns = 5}, isotropic_tv(0)); },
              refuses("constant"));
}

TEST(StencilMatrices, ShareTheColumnsOfABlurAndHaveATrueTranspose) {
  ModelOptions model = isotropic_tv(1.5);
  const Problem problem = make_independent_problem(noisy({90, 80}, model, box), model);
  const StencilMatrix& matrix = problem.image->matrix;
  EXPECT_LT(static_cast<double>(matrix.taps().size()), 0.1 * matrix.entries());
  const std::vector<double>& x = problem.rough_u;
  const std::vector<double>& y = problem.data;
  EXPECT_NEAR(view(matrix * x).dot(view(y)) / view(x).dot(view(matrix.transposed_times(y))), 1, 1e-6);
}

}  // namespace
}  // namespace jumpwise::testing

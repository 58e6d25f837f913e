// An image's mode, against Newton's method on dense matrices.
#include <Eigen/Cholesky>
#include <array>
#include <cmath>

#include "imaging/image_model.hpp"
#include "imaging/views.hpp"
#include "jumpwise/mode.hpp"
#include "model/make_problem.hpp"
#include "model/prior_terms.hpp"

namespace jumpwise::testing {
namespace {

using Eigen::MatrixXd;

constexpr ImageSize kShape{8, 8};

struct Case {
  Signal data;
  ModelOptions model;

  Case& prior(const std::string& name, double scale) {
    model.prior = name;
    model.scale = scale;
    return *this;
  }
  template <class Option, class Value>
  Case& with(Option ModelOptions::* option, Value value) {
    model.*option = value;
    return *this;
  }
  Case& bounded() { return with(&ModelOptions::min, 0.0).with(&ModelOptions::max, 0.9); }
  Case& supported() {
    return with(&ModelOptions::support, matrix_of(kShape, [](int row, int column) {
      return std::hypot(row - 3.5, column - 3.5) < 3.8;
    }));
  }
};

/// Of a box on a slope.
Case measured(ImageSize size, ModelOptions model, double noise) {
  model.noise = noise;
  ModelOptions resolved = model;
  const View view = make_view(size, resolved);
  const auto truth = [&](int row, int column) {
    const int step = view.shape.rows / 4;
    return (row >= step && row < 3 * step && column > step && column < 3 * step ? 0.8 : 0) + 0.02 * column;
  };
  Signal data{.x = {}, .values = measure(view, size.rows * size.columns, truth), .columns = size.columns};
  for (int i = 0; double& value : data.values) value += 3.5 * noise * (speckle(i++, 3) - 0.5);
  return {std::move(data), std::move(model)};
}

Case scan(double span = 180, double noise = 0.1, ImageSize shape = kShape) {
  const int cells = 3 * shape.rows / 2;
  const Scan geometry{
      .angles = angles(3, span, shape.rows - 2), .pixel = 1, .centre = 0.5 * cells - 0.3, .air = 0};
  return measured({shape.rows - 2, cells}, scanned(geometry, shape), noise);
}

Case picture(Boundary boundary) {
  ModelOptions model;
  model.blur = 0.7;
  model.boundary = boundary;
  return measured(boundary == Boundary::kFree ? ImageSize{4, 4} : kShape, model, 0.03);
}

/// The energy in the sampler's units, with kinks and walls rounded off over a given distance.
class DenseEnergy {
 public:
  explicit DenseEnergy(Case given)
      : problem_(make_independent_problem(given.data, given.model)),
        parameters_(problem_, given.model.noise.value_or(0), given.model.scale.value_or(0)),
        forward_(MatrixXd::Zero(problem_.rows(), problem_.grid.size)),
        terms_(problem_.prior.terms->matrix),
        offsets_(view(problem_.term_offsets()) / parameters_.unit) {
    for (int node = 0; node < problem_.grid.size; ++node)
      problem_.image->matrix.for_each_entry(
          node, [&](int row, double value) { forward_(row, node) = parameters_.gain * value; });
    gram_ = forward_.transpose() * forward_;
  }

  /// The greatest error of a pixel, in units of its sd with all others held, and unit curvature in each term.
  /// A mode that is not the only one is sought from where it was found.
  double error_of(const Mode& mode) const {
    const Raster& raster = problem_.image->raster;
    const bool local = problem_.prior.heavy_tailed();
    Vector x = Vector::Zero(problem_.grid.size);
    for (int node = 0; local && node < x.size(); ++node)
      x[node] = (mode.u[raster.pixel(node)] - problem_.level) / parameters_.unit;
    for (int decade = local ? 5 : 0; decade <= 6; ++decade) minimise(x, std::pow(10.0, -decade));

    const Vector u = problem_.level + parameters_.unit * x.array();
    const Vector per_sd =
        (gram_.diagonal() + Sparse(terms_.transpose() * terms_).diagonal()).cwiseSqrt() / parameters_.unit;
    const auto image = [&](const Vector& values) -> Vector {
      return view(raster.image_of({values.data(), values.data() + values.size()}));
    };
    const double least = at(x, 1e-9).energy;
    EXPECT_NEAR(mode.energy, least, 0.1);
    return (image(u) - view(mode.u)).cwiseProduct(image(per_sd)).lpNorm<Eigen::Infinity>();
  }

 private:
  struct Expansion {
    double energy;
    Vector gradient;
    Vector walls;
    Triplets curvatures = {};  ///< In the terms.
  };

  /// The potential of a squared length, with its first two derivatives. Cauchy's second is left out, which
  /// keeps the curvature positive.
  std::array<double, 3> potential(double square, double rounding) const {
    const auto [shape, p] = problem_.prior.potential;
    if (shape == kernels::Shape::kQuadratic) return {square / 2, 0.5, 0};
    if (shape == kernels::Shape::kCauchy) return {std::log1p(square), 1 / (1 + square), 0};
    const double half = shape == kernels::Shape::kAbsolute ? 0.5 : p / 2;
    const double base = square + rounding * rounding;
    const double value = std::pow(base, half);
    return {value, half * value / base, half * (half - 1) * value / (base * base)};
  }

  Expansion at(const Vector& x, double rounding) const {
    const Vector residuals = forward_ * x - view(problem_.data) / parameters_.noise;
    const Vector beyond = x - x.cwiseMax((problem_.lower - problem_.level) / parameters_.unit)
                                  .cwiseMin((problem_.upper - problem_.level) / parameters_.unit);
    const double wall = gram_.diagonal().mean() / std::max(rounding, 1e-6);
    Expansion result{(residuals.squaredNorm() + wall * beyond.squaredNorm()) / 2,
                     forward_.transpose() * residuals + wall * beyond,
                     wall * (beyond.array() != 0).cast<double>()};
    const Vector z = terms_ * x - offsets_;
    Vector slopes(z.size());
    for (int first = 0, count = 0; first < z.size(); first += count) {
      count = first < 2 * problem_.prior.pairs ? 2 : 1;
      const double factor = count == 2 && problem_.prior.heavy_tailed() ? 1.5 : 1;
      const auto [value, slope, bend] = potential(z.segment(first, count).squaredNorm(), rounding);
      result.energy += factor * value;
      for (int i = first; i < first + count; ++i) {
        slopes[i] = 2 * factor * slope * z[i];
        for (int j = first; j < first + count; ++j)
          result.curvatures.emplace_back(i, j, factor * (4 * bend * z[i] * z[j] + (i == j ? 2 * slope : 0)));
      }
    }
    result.gradient += terms_.transpose() * slopes;
    return result;
  }

  void minimise(Vector& x, double rounding) const {
    for (int iteration = 0; iteration < 200; ++iteration) {
      const Expansion here = at(x, rounding);
      MatrixXd curvature =
          terms_.transpose() * make_sparse(terms_.rows(), terms_.rows(), here.curvatures) * terms_;
      curvature += gram_;
      curvature.diagonal() += here.walls;
      Vector step = -curvature.ldlt().solve(here.gradient);
      if (-step.dot(here.gradient) < 1e-9) return;
      while (at(x + step, rounding).energy > here.energy + step.dot(here.gradient) / 4 + 1e-12) step /= 2;
      x += step;
    }
  }

  Problem problem_;
  Parameters parameters_;
  MatrixXd forward_;
  MatrixXd gram_;
  Sparse terms_;
  Vector offsets_;
};

void expect_mode(const Case& given, double tolerance = RunOptions().tolerance) {
  RunOptions run;
  run.threads = 1;
  run.tolerance = tolerance;
  const Mode mode = find_mode(given.data, given.model, run);
  EXPECT_TRUE(mode.converged);
  EXPECT_LT(DenseEnergy(given).error_of(mode), tolerance)
      << given.model.prior << " at " << given.model.scale.value_or(0);
}

TEST(ImageMode, IsRightUnderGaussianPriors) {
  expect_mode(scan().prior("gaussian", 0.3));
  expect_mode(scan(60).prior("gaussian", 0.31).bounded().supported());
  expect_mode(scan().prior("gaussian", 1).with(&ModelOptions::order, 1.5));
  expect_mode(scan().prior("gaussian", 100).with(&ModelOptions::order, 4).bounded());
  expect_mode(picture(Boundary::kFree).prior("gaussian", 1.1).with(&ModelOptions::order, 2));
  expect_mode(picture(Boundary::kZero)
                  .prior("matern", 0.4)
                  .with(&ModelOptions::length, 2)
                  .with(&ModelOptions::mean, 0.5));
}

TEST(ImageMode, IsRightUnderTotalVariation) {
  for (const bool isotropic : {false, true}) {
    expect_mode(scan().prior("tv", 0.02).with(&ModelOptions::isotropic, isotropic));
    expect_mode(scan(60).prior("tv", 0.03).with(&ModelOptions::isotropic, isotropic).bounded().supported());
    expect_mode(
        picture(Boundary::kPeriodic).prior("tv", 0.01).with(&ModelOptions::isotropic, isotropic).bounded());
  }
}

TEST(ImageMode, IsRightWithAFreeMargin) {
  expect_mode(picture(Boundary::kFree).prior("tv", 0.05).with(&ModelOptions::isotropic, true));
}

TEST(ImageMode, IsRightWhereTheDataOrThePriorPrevail) {
  expect_mode(scan(180, 0.002).prior("tv", 0.02));
  expect_mode(scan().prior("tv", 0.0005));
}

TEST(ImageMode, IsRightUnderBesovPriors) {
  expect_mode(scan().prior("besov", 0.02).bounded());
  expect_mode(scan().prior("besov", 0.1).with(&ModelOptions::smoothness, 2.5).supported());
  for (const double p : {1.3, 2.0, 5.0})
    expect_mode(
        scan(90).prior("besov", 0.1 * p).with(&ModelOptions::p, p).with(&ModelOptions::wavelet, "db2"));
}

TEST(ImageMode, IsALocalModeUnderCauchyPriors) {
  expect_mode(scan().prior("cauchy", 0.3));
  expect_mode(scan(90).prior("cauchy", 0.4).with(&ModelOptions::isotropic, true).bounded());
  expect_mode(scan().prior("cauchy", 3).with(&ModelOptions::order, 2).supported());
}

TEST(ImageMode, HeedsATighterTolerance) { expect_mode(scan().prior("tv", 0.02).bounded(), 1e-3); }

TEST(ImageMode, DoesNotDependOnTheUnits) {
  for (const double unit : {1e-9, 1e9}) {
    Case given =
        scan().prior("tv", 0.02 * unit).with(&ModelOptions::noise, 0.1 * unit).with(&ModelOptions::min, 0.0);
    for (double& value : given.data.values) value *= unit;
    expect_mode(given);
  }
}

TEST(ImageMode, DoesNotDependOnTheThreads) {
  const Case given = scan(180, 0.3, {48, 48}).prior("tv", 0.003);
  RunOptions run;
  run.threads = 1;
  const Mode alone = find_mode(given.data, given.model, run);
  run.threads = 3;
  EXPECT_EQ(find_mode(given.data, given.model, run).u, alone.u);
}

TEST(ImageMode, IsNotConvergedWhenCutShort) {
  const Case given = scan(60, 0.001, {48, 48}).prior("tv", 0.003);
  RunOptions run;
  run.time_limit = 1e-9;
  const Mode mode = find_mode(given.data, given.model, run);
  EXPECT_FALSE(mode.converged);
  EXPECT_EQ(mode.stop, Stop::kTimeLimit);
  EXPECT_TRUE(std::isfinite(mode.energy));
}

}  // namespace
}  // namespace jumpwise::testing

#include <algorithm>
#include <cmath>

#include "imaging/views.hpp"
#include "jumpwise/simulate.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

double range_of(const Signal& data) { return std::ranges::max(data.values) - std::ranges::min(data.values); }

Pixels pixels_of(const Signal& image) {
  return [&](int row, int column) {
    return image.values[std::clamp(row, 0, image.rows() - 1) * image.columns +
                        std::clamp(column, 0, image.columns - 1)];
  };
}

TEST(ImageSimulation, MeasuresTheTruthButNotOnItsGrid) {
  ModelOptions blurred;
  blurred.blur = 1.5;
  blurred.shape = {47, 61};
  ModelOptions smeared;
  smeared.instrument = {"psf", matrix_of({4, 3}, speckle)};
  smeared.shape = {53, 53};
  const ModelOptions fanned = scanned(
      {.angles = angles(0, 200, 11), .fan = Fan{90, 200}, .centre = 28.2, .air = 0.3}, ImageSize{53, 59});
  for (const std::string_view name : list_phantoms())
    for (ModelOptions model : {blurred, smeared, fanned}) {
      model.noise = 0;
      Simulation made = simulate({.truth = std::string(name), .samples = {}, .seed = 1}, model);
      ASSERT_EQ((ImageSize{made.truth.rows(), made.truth.columns}), model.shape);
      EXPECT_GE(std::ranges::min(made.truth.values), 0);
      EXPECT_NEAR(std::ranges::max(made.truth.values), 1, 0.02) << name;
      const View view = make_view(ImageSize{made.data.rows(), made.data.columns}, made.model);
      const std::vector<double> coarse =
          measure(view, static_cast<int>(made.data.values.size()), pixels_of(made.truth));
      const double misfit = rms_difference(coarse, made.data.values) / range_of(made.data);
      EXPECT_LT(misfit, 0.035) << name;
      // A point-spread function sees only the means over the data's pixels.
      EXPECT_EQ(misfit > 1e-5, !model.instrument) << name;
    }
}

TEST(ImageSimulation, ByDefaultScansSheppLoganWithALittleNoise) {
  ModelOptions model = scanned({angles(0, 180, 30)});
  const Simulation noisy = simulate({.samples = {}, .seed = 1}, model);
  model.noise = 0;
  const Simulation clean = simulate({.truth = "shepp-logan", .samples = {}, .seed = 1}, model);
  EXPECT_EQ(noisy.model.shape, (ImageSize{128, 128}));
  EXPECT_EQ(noisy.data.columns, 128);
  EXPECT_NEAR(pixels_of(noisy.truth)(41, 64), 0.3, 1e-12);  // The large spot is at the top.
  const double noise = noisy.model.noise.value_or(NAN);
  EXPECT_DOUBLE_EQ(noise, 0.02 * range_of(clean.data));
  // Four standard errors, which a right simulation exceeds 1 time in 15000.
  EXPECT_NEAR(rms_difference(noisy.data.values, clean.data.values) / noise, 1, 4 / std::sqrt(2 * 30 * 128));
}

TEST(ImageSimulation, AveragesAnOwnImageOverThePixels) {
  const Signal own{.x = {}, .values = {1, 2, 3, 4, 5, 6}, .columns = 3};
  ModelOptions model;
  model.noise = 0;
  const SimulationOptions options{.truth = own, .samples = {}, .seed = 1};
  EXPECT_THAT(simulate(options, model).truth.values, Pointwise(DoubleNear(1e-12), own.values));
  EXPECT_THAT(simulate(options, model).data.values, Pointwise(DoubleNear(1e-12), own.values));

  model.shape = {1, 2};
  model.instrument = {"matrix", Matrix{3, 2, {{0, 0, 3}, {1, 1, 6}}}};
  const Simulation made = simulate(options, model);
  EXPECT_THAT(made.data.values, Pointwise(DoubleNear(1e-12), {8.5, 25.0, 0.0}));
  EXPECT_EQ(made.data.x, std::vector({0.0, 1.0, 2.0}));
}

TEST(ImageSimulation, TakesAPictureOfAnotherSize) {
  ModelOptions model;
  model.blur = 1;
  model.shape = {30, 20};
  const Simulation made = simulate({.samples = {}, .picture = ImageSize{15, 10}, .seed = 1}, model);
  EXPECT_EQ(made.data.values.size(), 150U);
  EXPECT_EQ(made.truth.values.size(), 600U);
}

TEST(ImageSimulation, RefusesWhatIsNoImage) {
  const auto making = [](decltype(SimulationOptions::truth) truth) {
    return [options = SimulationOptions{.truth = std::move(truth), .samples = {}, .seed = 1}] {
      simulate(options, scanned({angles(0, 180, 5)}));
    };
  };
  EXPECT_THAT(making(PriorDraw{}), refuses("cannot be drawn from a prior"));
  EXPECT_THAT(making("ramps"), refuses("must be one of shepp-logan"));
  EXPECT_THAT(making(Signal{{0, 1}, {0, 1}}), refuses("must be an image"));
  EXPECT_THAT(making(Signal{.x = {}, .values = {0, NAN}, .columns = 2}), refuses("no missing"));
}

}  // namespace
}  // namespace jumpwise::testing

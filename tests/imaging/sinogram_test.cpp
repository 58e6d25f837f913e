// What is read from a sinogram, and its back-projection, on exact shadows of discs. The noise is seeded. The
// rules allow for four standard errors, so other seeds would fail a test under 1 time in 100.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "imaging/views.hpp"
#include "jumpwise/back_projection.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int kCells = 101;
constexpr double kMiddle = 50;
constexpr Fan kFan{200, 200};
constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

struct Blob {
  double x = 0;
  double y = 0;
  double radius = 0;
  double level = 0;
};

/// A disc with a hole and a denser spot.
std::vector<Blob> object(double radius) {
  return {{3, -2, radius, 0.02}, {-8, 9, 8, -0.02}, {12, -10, 6, 0.03}};
}

double level_at(const std::vector<Blob>& blobs, double x, double y) {
  double level = 0;
  for (const Blob& blob : blobs) level += std::hypot(x - blob.x, y - blob.y) < blob.radius ? blob.level : 0;
  return level;
}

Signal shadow(const std::vector<Blob>& blobs, const Scan& scan, double centre = kMiddle,
              double noise = 0.005) {
  std::mt19937_64 random(scan.angles.size());
  std::normal_distribution<double> normal;
  Signal data{.x = {}, .values = {}, .columns = kCells};
  for (const double angle : scan.angles)
    for (int cell = 0; cell < kCells; ++cell) {
      const double tilt = scan.fan ? std::atan((cell - centre) / scan.fan->to_detector) : 0;
      const double offset = scan.fan ? scan.fan->to_axis * std::sin(tilt) : cell - centre;
      const double turn = angle * std::numbers::pi / 180 - tilt;
      double value = noise * normal(random);
      for (const auto& [x, y, radius, level] : blobs) {
        const double distance = x * std::cos(turn) + y * std::sin(turn) - offset;
        value += 2 * level * std::sqrt(std::max(radius * radius - distance * distance, 0.0));
      }
      data.values.push_back(value);
    }
  return data;
}

Signal mapped(Signal data, const std::function<double(double)>& map) {
  std::ranges::transform(data.values, data.values.begin(), map);
  return data;
}

View view_of(const Signal& data, ModelOptions options) { return make_view(data, options); }

double axis_of(const Signal& data, const Scan& scan) {
  ModelOptions options = scanned(scan);
  make_view(data, options);
  return scan_of(options).centre.value_or(NAN);
}

std::vector<Scan> both_beams(const std::vector<double>& degrees) { return {{degrees}, {degrees, kFan}}; }

TEST(Axis, IsFoundFromFewViews) {
  for (const auto& degrees :
       {angles(0, 180, 12), angles(-90, 90, 45), angles(360, 0, 9), angles(0, 200, 100)})
    for (const Scan& scan : both_beams(degrees))
      for (const double centre : {41.3, 51.5}) {
        Signal data = mapped(shadow(object(30), scan, centre), [](double value) { return value + 0.07; });
        for (int view = 0; view < data.rows(); ++view) data.values[view * kCells + 33] = kMissing;
        std::fill_n(data.values.begin() + 2L * kCells, kCells, kMissing);
        EXPECT_NEAR(axis_of(data, scan), centre, 0.2) << degrees.size();
      }
}

TEST(Axis, IsFoundFromOppositeRaysOfAWideObject) {
  for (const auto& degrees : {angles(0, 360, 90), angles(0, 180, 180)})
    for (const Scan& scan : both_beams(degrees))
      EXPECT_NEAR(axis_of(shadow(object(70), scan, 56.2), scan), 56.2, 0.3) << degrees.size();
}

TEST(Axis, StaysInTheMiddleWithoutEvidence) {
  const auto hardened = [](double value) { return value - 0.15 * value * value; };
  for (const double span : {20, 30, 60, 90, 180})
    for (const Scan& scan : both_beams(angles(10, 10 + span, 60)))
      for (const double radius : {35, 70})
        EXPECT_EQ(axis_of(mapped(shadow(object(radius), scan), hardened), scan), kMiddle) << span;
  const Scan scan{angles(0, 180, 30)};
  EXPECT_EQ(axis_of(shadow({}, scan), scan), kMiddle);
  EXPECT_EQ(axis_of(mapped(shadow({}, scan), [](double) { return kMissing; }), scan), kMiddle);
}

TEST(Sinogram, WhatIsResolvedMakesTheSameView) {
  ModelOptions options = scanned({angles(0, 360, 40)});
  const Signal data = shadow(object(60), scan_of(options), 47);
  const View first = make_view(data, options);
  const View second = make_view(data, options);
  EXPECT_TRUE(first.centre_from_data);
  EXPECT_FALSE(second.centre_from_data);
  EXPECT_EQ(measure(first, 40 * kCells, speckle), measure(second, 40 * kCells, speckle));
}

TEST(Air, IsTakenOnlyWhereTheEndsShowIt) {
  const Scan scan{angles(0, 180, 30)};
  const auto air = [&](double radius, double offset) {
    const Signal data = mapped(shadow(object(radius), scan), [&](double value) { return value + offset; });
    return view_of(data, scanned(scan)).offset;
  };
  for (const double offset : {0.012, -0.05, 0.8, -9.0}) EXPECT_NEAR(air(35, offset), offset, 0.004);
  for (const double radius : {35, 55, 80, 200}) EXPECT_EQ(air(radius, 0), 0) << radius;
}

TEST(Sinogram, ScaleAndSignChangeNothing) {
  const Scan scan{angles(0, 180, 30)};
  for (const double radius : {30, 70}) {
    const Signal data = shadow(object(radius), scan, 46);
    for (const double factor : {1e-6, 1e6, -1.0}) {
      const Signal scaled = mapped(data, [&](double value) { return factor * value; });
      EXPECT_EQ(axis_of(scaled, scan), axis_of(data, scan));
      EXPECT_EQ(view_of(scaled, scanned(scan)).margin, view_of(data, scanned(scan)).margin);
    }
  }
}

TEST(Sinogram, RawCountsAreRefused) {
  Scan scan{angles(0, 180, 30)};
  for (const double flat : {1.0, 4e4}) {
    const Signal counts =
        mapped(shadow(object(35), scan), [&](double value) { return flat * std::exp(-value); });
    EXPECT_THAT([&] { view_of(counts, scanned(scan)); }, refuses("raw counts or transmissions; give --flat"));
    EXPECT_NO_THROW(view_of(counts, scanned({.angles = scan.angles, .air = 0})));
  }
  // A pipe that is wider than the detector is also bright at the ends.
  EXPECT_NO_THROW(view_of(shadow({{0, 0, 70, 0.02}, {0, 0, 60, -0.02}}, scan), scanned(scan)));
}

TEST(Sinogram, ASquareOneThatIsTransposedIsRefused) {
  const Scan scan{angles(0, 180, kCells)};
  const Signal data = shadow(object(35), scan);
  Signal transposed = data;
  for (int i = 0; i < kCells * kCells; ++i)
    transposed.values[i] = data.values[i % kCells * kCells + i / kCells];
  EXPECT_NO_THROW(view_of(data, scanned(scan)));
  EXPECT_THAT([&] { view_of(transposed, scanned(scan)); }, refuses("stored as (cell, angle)"));
}

/// The brightest reported pixel of a smooth least-squares fit, made by Gauss-Seidel sweeps.
double brightest_fit(const View& view, const Signal& data) {
  const int side = view.shape.rows + 2 * view.margin;
  std::vector<double> residual = data.values;
  std::vector<double> image(static_cast<std::size_t>(side) * side);
  for (int step = 0; step < 100 * side * side; ++step) {
    const int pixel = static_cast<int>(7919LL * step % std::ssize(image));
    const std::vector<Sighting> column =
        column_of(view, pixel / side - view.margin, pixel % side - view.margin);
    double pull = 0;
    double norm = 0;
    for (const auto [datum, weight] : column) {
      pull += weight * residual[datum];
      norm += weight * weight;
    }
    for (const int other : {pixel - side, pixel + side, pixel - 1, pixel + 1}) {
      constexpr double kStiffness = 300;
      const bool wraps = std::abs(other % side - pixel % side) > 1;
      if (other < 0 || other >= side * side || wraps) continue;
      pull += kStiffness * (image[other] - image[pixel]);
      norm += kStiffness;
    }
    const double change = pull / norm;
    image[pixel] += change;
    for (const auto [datum, weight] : column) residual[datum] -= weight * change;
  }
  double brightest = 0;
  for (int row = view.margin; row < side - view.margin; ++row)
    for (int column = view.margin; column < side - view.margin; ++column)
      brightest = std::max(brightest, image[row * side + column]);
  return brightest;
}

TEST(Overhang, AMarginKeepsTheBorderFromGlowing) {
  ModelOptions options = scanned({angles(0, 180, 30)}, ImageSize{20, 20});
  const Signal data = shadow({{3, -2, 85, 0.02}}, scan_of(options));
  const View view = view_of(data, options);
  EXPECT_THAT(view.warnings, ElementsAre(HasSubstr("estimated but not reported")));
  EXPECT_LT(brightest_fit(view, data), 0.03);

  options.boundary = Boundary::kZero;
  const View closed = view_of(data, options);
  EXPECT_EQ(closed.margin, 0);
  EXPECT_THAT(closed.warnings, ElementsAre(HasSubstr("may come out too bright")));
  EXPECT_GT(brightest_fit(closed, data), 0.04);
}

TEST(Overhang, IsMeasuredWhereTheDetectorSeesAll) {
  const Scan scan{.angles = angles(0, 180, 30), .pixel = 1};
  // The disc reaches 13 pixels beyond.
  EXPECT_NEAR(view_of(shadow(object(40), scan), scanned(scan, ImageSize{60, 60})).margin, 14, 1);
}

TEST(Overhang, AnImageThatFillsItsCornersHasNone) {
  for (Scan scan : {Scan{angles(0, 180, 30)}, Scan{angles(0, 180, 30), Fan{500, 500}}})
    for (const double pixel : {1.0, 0.6}) {
      scan.pixel = pixel;
      ModelOptions options = scanned(scan);
      const View plain = make_view(ImageSize{30, kCells}, options);
      const Pixels filled = [](int row, int column) { return 1 + speckle(row / 20, column / 20); };
      const Signal data{.x = {}, .values = measure(plain, 30 * kCells, filled), .columns = kCells};
      const View view = view_of(data, scanned(scan));
      EXPECT_EQ(view.margin, 0);
      EXPECT_EQ(view.offset, 0);
      EXPECT_THAT(view.warnings, IsEmpty());
    }
}

TEST(ShadowDisc, FitsFromANarrowFan) {
  for (const Scan& scan : both_beams(angles(75, 105, 61))) {
    ModelOptions options = scanned(scan);
    options.support = ShadowDisc{};
    Signal data = shadow(object(40), scan);
    std::fill_n(data.values.begin() + 7L * kCells + 1, 4, 1);  // A speck.
    const std::vector<bool> support = view_of(data, options).support;
    for (int row = 0; row < kCells; ++row)
      for (int column = 0; column < kCells; ++column) {
        const double outside = std::hypot(column - kMiddle - 3, kMiddle - row + 2) - 40;
        if (outside > -0.1 && outside < 0.3) continue;
        EXPECT_EQ(support.at(row * kCells + column), outside <= 0) << outside;
      }
  }
}

TEST(ShadowDisc, HoldsAnObjectThatIsNotRound) {
  ModelOptions options = scanned({angles(0, 180, 40)});
  options.support = ShadowDisc{};
  const View view = view_of(shadow({{-15, 0, 20, 0.02}, {15, 0, 20, 0.02}}, scan_of(options)), options);
  EXPECT_TRUE(view.support.at(50 * kCells + 50 + 34));
  EXPECT_FALSE(view.support.at(50 * kCells + 50 + 37));
}

TEST(ShadowDisc, NeedsTheWholeShadow) {
  ModelOptions options = scanned({angles(0, 180, 40)});
  options.support = ShadowDisc{};
  EXPECT_THAT([&] { view_of(shadow(object(60), scan_of(options)), options); },
              refuses("runs off the detector"));
  EXPECT_THAT([&] { view_of(shadow({}, scan_of(options)), options); }, refuses("shows none"));
}

/// The largest error within 45 of the axis, away from edges.
double back_projection_error(const std::vector<Blob>& blobs, const Signal& data,
                             const ModelOptions& options) {
  const auto [image, model] = filtered_back_projection(data, options);
  const double pixel = scan_of(model).pixel.value_or(NAN);
  double error = 0;
  for (int row = 0; row < image.rows(); ++row)
    for (int column = 0; column < image.columns; ++column) {
      const double x = (column - 0.5 * (image.columns - 1)) * pixel;
      const double y = (0.5 * (image.rows() - 1) - row) * pixel;
      const auto near = [&](const Blob& blob) {
        return std::abs(std::hypot(x - blob.x, y - blob.y) - blob.radius) < 4;
      };
      if (std::hypot(x, y) < 45 && std::ranges::none_of(blobs, near))
        error = std::max(error, std::abs(image.values[row * image.columns + column] - level_at(blobs, x, y)));
    }
  return error;
}

TEST(BackProjection, RecoversTheLevels) {
  std::vector<double> uneven = angles(0, 60, 150);
  for (const double angle : angles(240, 360, 100)) uneven.push_back(angle);
  for (const Scan& scan : {Scan{angles(0, 180, 150)}, Scan{angles(0, 360, 201)}, Scan{uneven},
                           Scan{angles(0, 360, 240), kFan}, Scan{angles(300, 520, 200), kFan}}) {
    Signal data = mapped(shadow(object(35), scan, 47.4, 0), [](double value) { return value + 0.1; });
    for (int view = 0; view < data.rows(); ++view) data.values[view * kCells + 3] = kMissing;
    EXPECT_LT(back_projection_error(object(35), data, scanned(scan, ImageSize{41, 53})), 0.0015)
        << scan.angles.size();
  }
}

TEST(BackProjection, LeavesNoRingAroundAWideObject) {
  const Scan scan{angles(0, 180, 150)};
  EXPECT_LT(back_projection_error(object(65), shadow(object(65), scan, kMiddle, 0), scanned(scan)), 0.004);
}

}  // namespace
}  // namespace jumpwise::testing

// X-ray projection, against a plain ray tracer.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "imaging/views.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Pointwise;

View view_of(const Scan& scan, int cells, std::optional<ImageSize> shape = {}) {
  ModelOptions options = scanned(scan, shape);
  return make_view(ImageSize{static_cast<int>(scan.angles.size()), cells}, options);
}

/// Clips the ray to each pixel in turn.
double traced(const Scan& scan, const View& view, double degrees, int cell) {
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  const double t = (cell - scan.centre.value_or(NAN)) * scan.cell;
  const auto [to_axis, to_detector] = scan.fan.value_or(Fan{100, 200});
  const double aside = scan.fan ? 0 : t;
  const double x0 = to_axis * sin + aside * cos;
  const double y0 = -to_axis * cos + aside * sin;
  const double dx = -to_detector * sin + (t - aside) * cos;
  const double dy = to_detector * cos + (t - aside) * sin;
  double sum = 0;
  for (int row = 0; row < view.shape.rows; ++row)
    for (int column = 0; column < view.shape.columns; ++column) {
      const double left = (column - view.shape.columns / 2.0) * view.pixel;
      const double top = (view.shape.rows / 2.0 - row) * view.pixel;
      const auto [enter_x, leave_x] = std::minmax({(left - x0) / dx, (left + view.pixel - x0) / dx});
      const auto [enter_y, leave_y] = std::minmax({(top - y0) / dy, (top - view.pixel - y0) / dy});
      sum += speckle(row, column) * std::max(0.0, std::min(leave_x, leave_y) - std::max(enter_x, enter_y));
    }
  return sum * std::hypot(dx, dy);
}

TEST(Scan, HasTheRayLengthsOfAPlainTracer) {
  constexpr int kCells = 29;
  for (const std::optional<Fan> fan : {std::optional<Fan>(), {Fan{40, 55}}, {Fan{11, 11}}})
    for (const ImageSize shape : {ImageSize{7, 13}, ImageSize{12, 5}, ImageSize{1, 2}})
      for (const double pixel : {0.31, 1.37}) {
        const Scan scan{{0, 0.01, 17, 45, 90, 133, 180, 269, -31, 725}, fan, 0.7, pixel, 12.3};
        const View view = view_of(scan, kCells, shape);
        std::vector<double> expected;
        for (const double angle : scan.angles)
          for (int cell = 0; cell < kCells; ++cell) expected.push_back(traced(scan, view, angle, cell));
        EXPECT_THAT(measure(view, 10 * kCells, speckle), Pointwise(DoubleNear(1e-9), expected));
      }
}

TEST(Scan, ProjectsABrightPixelWhereTheModelSays) {
  // The pixel is at x = 3, y = 2.
  const auto cells = [](const Scan& scan) {
    std::vector<int> result;
    for (const Sighting& sighting : column_of(view_of(scan, 21, ImageSize{9, 9}), 2, 7))
      result.push_back(sighting.datum % 21);
    return result;
  };
  EXPECT_EQ(cells({.angles = {0, 90, 180, 270}, .pixel = 1}), std::vector({13, 12, 7, 8}));
  EXPECT_EQ(cells({.angles = {0, 90}, .pixel = 1, .centre = 6}), std::vector({9, 8}));
  // It is 12 from the source at 0 degrees and 7 at 90, so it is magnified 1 and 12/7 times.
  EXPECT_EQ(cells({.angles = {0, 90}, .fan = Fan{10, 12}, .pixel = 1}), std::vector({13, 13, 14}));
}

TEST(Scan, SharesARayAlongABorder) {
  const View view = view_of({.angles = {0, 90, 180, 270}, .cell = 0.1, .pixel = 0.1}, 5, ImageSize{6, 6});
  const std::vector<Sighting> sightings = column_of(view, 2, 3);
  EXPECT_EQ(sightings.size(), 8U);
  for (const Sighting& sighting : sightings) EXPECT_NEAR(sighting.weight, 0.05, 1e-9);
  EXPECT_THAT(measure(view, 20, [](int, int) { return 1; }), Each(DoubleNear(0.6, 1e-9)));
}

TEST(Scan, FillsInItsDefaults) {
  ModelOptions options = scanned({.angles = angles(0, 180, 9), .fan = Fan{410.66, 553.74}, .cell = 0.2});
  const View view = make_view(ImageSize{9, 560}, options);
  EXPECT_EQ(options.shape, (ImageSize{560, 560}));
  EXPECT_NEAR(view.pixel, 0.1483223, 1e-7);
  EXPECT_EQ(scan_of(options).pixel, view.pixel);
  EXPECT_EQ(scan_of(options).centre, 279.5);
  EXPECT_EQ(view.margin, 0);
  EXPECT_EQ(view_of({angles(0, 180, 9)}, 60, ImageSize{10, 20}).pixel, 3);
}

TEST(Scan, ForeseesItsEntries) {
  const View view = view_of({.angles = angles(1, 181, 40), .pixel = 2.3}, 200, ImageSize{40, 40});
  EXPECT_NEAR(view.column_entries / std::ssize(column_of(view, 7, 29)), 1, 0.1);
}

TEST(Scan, RefusesWhatCannotBeMeant) {
  const auto making = [](ImageSize data, const Scan& scan) {
    return [=] {
      ModelOptions options = scanned(scan);
      make_view(data, options);
    };
  };
  const std::vector<double> even = angles(0, 180, 30);
  EXPECT_THAT(making({64, 30}, {even}), refuses("stored as (cell, angle); transpose it"));
  EXPECT_THAT(making({30, 64}, {angles(0, std::numbers::pi, 30)}), refuses("looks like radians"));
  EXPECT_THAT(making({30, 64}, {angles(-std::numbers::pi, std::numbers::pi, 30)}),
              refuses("looks like radians"));
  EXPECT_NO_THROW(making({30, 64}, {angles(360, 363, 30)})());
  EXPECT_NO_THROW(making({1, 64}, {{0}})());
  EXPECT_THAT(making({31, 64}, {even}), refuses("30 angles, but the sinogram has 31 rows"));
  EXPECT_THAT(making({30, 64}, {even, Fan{40, 40}}), refuses("would pass through the image"));
  EXPECT_THAT(making({30, 64}, {even, Fan{400, 150}}), refuses("both distances are from the source"));
  EXPECT_THAT(making({30, 64}, {.angles = even, .cell = 0}), refuses("--cell must be a positive"));
  EXPECT_THAT(making({30, 64}, {.angles = even, .centre = 296}), refuses("the rays miss the image"));
  EXPECT_THAT(making({1000, 2000}, {angles(0, 180, 1000)}), refuses("would fit"));
}

}  // namespace
}  // namespace jumpwise::testing

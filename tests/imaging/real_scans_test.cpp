// Public scans, which are not part of the repository.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <numbers>
#include <numeric>

#include "files/array_file.hpp"
#include "imaging/findings.hpp"
#include "imaging/views.hpp"
#include "jumpwise/back_projection.hpp"

namespace jumpwise::testing {
namespace {

constexpr int kSide = 512;
constexpr double kPixel = 0.1483223;

std::filesystem::path folder() { return JUMPWISE_SOURCE_DIR "/../shared/data"; }

class RealScans : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder() / "htc2022")) GTEST_SKIP() << "there is no " << folder();
  }
};

Signal read(const std::string& file, const std::optional<std::string>& name = {}) {
  const Array array = read_array(Source{(folder() / file).string(), name});
  return {.x = {}, .values = array.values, .columns = array.shape.back()};
}

struct HelsinkiDisc {
  Signal data;
  ModelOptions model;
  Signal segmentation;
};

HelsinkiDisc helsinki(const std::string& name) {
  const bool full = name == "ta_full";
  const std::string stem = "htc2022/htc2022_" + name;
  const std::string file = stem + (full ? ".mat" : "_limited.mat");
  const std::string variable = full ? "CtDataFull" : "CtDataLimited";
  const Scan scan{read(file, variable + ".parameters.angles").values, Fan{410.66, 553.74}, 0.2, kPixel};
  return {read(file, variable + ".sinogram"), scanned(scan, ImageSize{kSide, kSide}),
          read(stem + "_recon_fbp_seg.png")};
}

/// The centroid and the area of each row's span from its first white pixel to its last.
Disc outline(const Signal& segmentation) {
  Disc disc;
  double pixels = 0;
  for (int row = 0; row < kSide; ++row) {
    std::vector<int> white;
    for (int column = 0; column < kSide; ++column)
      if (segmentation.values[row * kSide + column] > 0) white.push_back(column);
    if (white.empty()) continue;
    const int width = white.back() - white.front() + 1;
    pixels += width;
    disc.x += width * 0.5 * (white.front() + white.back() - (kSide - 1));
    disc.y += width * (0.5 * (kSide - 1) - row);
  }
  return {kPixel * disc.x / pixels, kPixel * disc.y / pixels, kPixel * std::sqrt(pixels / std::numbers::pi)};
}

TEST_F(RealScans, TheHelsinkiDiscsShowTheirAirAndOutlineAndKeepTheirAxis) {
  for (const char* name : {"01a", "01b", "04a", "04b", "07a", "07b", "ta_full"}) {
    SCOPED_TRACE(name);
    auto [data, model, segmentation] = helsinki(name);
    const View view = make_view(data, model);
    const Scan scan = scan_of(model);
    EXPECT_EQ(scan.centre, 279.5);
    EXPECT_NEAR(view.offset, 0.013, 0.003);
    EXPECT_EQ(view.margin, 0);

    Sinogram sinogram(data, scan.angles);
    sinogram.subtract(view.offset);
    const Disc found = find_disc(shadow_ends(sinogram), Beam(scan, data.columns));
    const Disc known = outline(segmentation);
    EXPECT_LT(std::hypot(found.x - known.x, found.y - known.y), 0.06);
    EXPECT_NEAR(found.radius, known.radius, 0.06);
  }
}

TEST_F(RealScans, AnAxisThatIsOffIsFoundFromAQuarterTurn) {
  constexpr int kCut = 20;
  const HelsinkiDisc full = helsinki("ta_full");
  for (const auto& [views, tolerance] : {std::pair(181, 1.0), std::pair(361, 0.3)})
    for (int first = 0; first + views < full.data.rows(); first += 80) {
      Signal data{.x = {}, .values = {}, .columns = full.data.columns - kCut};
      Scan scan = scan_of(full.model);
      scan.angles = std::vector(scan.angles.begin() + first, scan.angles.begin() + first + views);
      for (std::ptrdiff_t view = first; view < first + views; ++view)
        std::copy_n(full.data.values.begin() + view * full.data.columns + kCut, data.columns,
                    std::back_inserter(data.values));
      ModelOptions model = scanned(scan);
      make_view(data, model);
      EXPECT_NEAR(scan_of(model).centre.value_or(NAN) + kCut, 279.5, tolerance);
    }
}

TEST_F(RealScans, BackProjectionMatchesTheFullScansSegmentation) {
  const auto [data, model, segmentation] = helsinki("ta_full");
  const std::vector<double> image = filtered_back_projection(data, model).image.values;
  const int wrong =
      std::transform_reduce(image.begin(), image.end(), segmentation.values.begin(), 0, std::plus{},
                            [](double value, double white) { return (value > 0.0175) != (white > 0); });
  EXPECT_LT(wrong, 0.001 * kSide * kSide);
}

TEST_F(RealScans, TheToothShowsItsAxisInTwentyBinnedViews) {
  const Signal tooth = read("tooth/sinogram.tif");
  Signal binned{.x = {}, .values = {}, .columns = 160};
  Scan scan;
  for (int i = 0; i < 20; ++i) {
    const std::ptrdiff_t view = i * 181 / 20;
    scan.angles.push_back(static_cast<double>(view) * 180 / 181);
    for (auto cell = tooth.values.begin() + view * 640; std::ssize(binned.values) < (i + 1L) * 160; cell += 4)
      binned.values.push_back(std::reduce(cell, cell + 4) / 4);
  }
  ModelOptions model = scanned(scan);
  EXPECT_EQ(make_view(binned, model).margin, 0);
  EXPECT_NEAR(4 * scan_of(model).centre.value_or(NAN) + 1.5, 296, 0.5);
}

TEST_F(RealScans, TheToothsRawCountsAreRefused) {
  const Array counts = read_slice(Source{(folder() / "tooth/tooth.h5").string(), "/exchange/data"}, 1, 0);
  ModelOptions model = scanned({angles(0, 180, 181)});
  EXPECT_THAT([&] { make_view(Signal{{}, counts.values, {}, 640}, model); }, refuses("raw counts"));
}

}  // namespace
}  // namespace jumpwise::testing

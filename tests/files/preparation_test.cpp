#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "files/binning.hpp"
#include "files/data_layout.hpp"
#include "files/npy_bytes.hpp"
#include "files/raw_counts.hpp"
#include "files/scratch_folder.hpp"
#include "files/selection.hpp"

namespace jumpwise {
namespace {

using testing::DoubleEq;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using testing::Pointwise;
using testing::ThrowsMessage;

std::vector<double> counting(int count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

Signal grid(std::vector<double> values, int columns) {
  return {.x = {}, .values = std::move(values), .columns = columns};
}

class Layouts : public testing::Test {
 protected:
  static Source put(const std::string& name, std::string_view shape, const std::vector<double>& values) {
    put_file(name, npy("<f8", shape, bytes_of(values)));
    return {name, {}};
  }

 private:
  ScratchFolder scratch_;
};

TEST_F(Layouts, AScanIsSlicedAcrossItsViewsAndAStackByItsPages) {
  const Source source = put("cube.npy", "2, 3, 5", counting(30));
  EXPECT_THAT(read_plane(source, find_layout(source, true, {})).values,
              ElementsAre(5, 6, 7, 8, 9, 20, 21, 22, 23, 24));
  const Signal page = read_plane(source, find_layout(source, false, 1));
  EXPECT_EQ(page.rows(), 3);
  EXPECT_EQ(page.values.front(), 15);
  EXPECT_THAT([&] { find_layout(source, false, 2); }, ThrowsMessage<InputError>(HasSubstr("from 0 to 1")));
}

TEST_F(Layouts, ColoursAreNotTakenForAStack) {
  const Source source = put("colour.npy", "5, 4, 3", counting(60));
  EXPECT_THAT([&] { find_layout(source, false, {}); }, ThrowsMessage<InputError>(HasSubstr("colour")));
}

TEST_F(Layouts, NarrowArraysAreSignals) {
  const auto signal = [](std::string_view shape, const std::vector<double>& values) {
    const Source source = put("narrow.npy", shape, values);
    const DataLayout layout = find_layout(source, false, {});
    EXPECT_FALSE(layout.is_grid());
    return read_array_signal(source, layout).signal;
  };
  for (const char* shape : {"3,", "1, 3", "3, 1"}) {
    EXPECT_THAT(signal(shape, {7, 5, 6}).x, ElementsAre(0, 1, 2));
    EXPECT_THAT(signal(shape, {7, 5, 6}).values, ElementsAre(7, 5, 6));
  }
  for (const Signal& pairs : {signal("3, 2", {1, 7, 2, 5, 4, 6}), signal("2, 3", {1, 2, 4, 7, 5, 6})}) {
    EXPECT_THAT(pairs.x, ElementsAre(1, 2, 4));
    EXPECT_THAT(pairs.values, ElementsAre(7, 5, 6));
  }
  EXPECT_THAT([&] { signal("2, 3", {7, 5, 6, 1, 2, 4}); }, ThrowsMessage<InputError>(HasSubstr("no x")));
}

TEST_F(Layouts, ACompanionIsShapedLikeTheDataOrTheirPlaneOrOneRow) {
  const DataLayout layout = find_layout(put("scan.npy", "2, 2, 3", counting(12)), true, 1);
  const auto read = [&](std::string_view shape, int count) {
    return read_for_each_datum(put("mask.npy", shape, counting(count)), layout, "--mask");
  };
  EXPECT_THAT(read("2, 2, 3", 12), ElementsAre(3, 4, 5, 9, 10, 11));
  EXPECT_THAT(read("2, 3", 6), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(read("3, 1", 3), ElementsAre(0, 1, 2, 0, 1, 2));
  EXPECT_THAT([&] { read("3, 2", 6); },
              ThrowsMessage<InputError>(HasSubstr("--mask holds an array of 3 x 2")));
}

TEST_F(Layouts, FramesAreAveragedInTheScansSlice) {
  const DataLayout cube = find_layout(put("scan.npy", "4, 2, 3", counting(24)), true, 1);
  const DataLayout sinogram{.plane = {4, 3}};
  const auto read = [](const DataLayout& layout, std::string_view shape, const std::vector<double>& values) {
    return read_mean_frame(put("flat.npy", shape, values), layout, "--flat");
  };
  EXPECT_THAT(read(cube, "2, 2, 3", counting(12)), ElementsAre(6, 7, 8));
  EXPECT_THAT(read(cube, "2, 3", counting(6)), ElementsAre(3, 4, 5));
  EXPECT_THAT(read(sinogram, "2, 3", {0, 1, 2, 4, NAN, 6}), ElementsAre(2, 1, 4));
  EXPECT_THAT([&] { read(cube, "5, 3", counting(15)); },
              ThrowsMessage<InputError>(HasSubstr("frame of 2 x 3")));
}

TEST(RawCounts, BecomeAttenuationButForTheFaults) {
  constexpr int kViews = 8;
  Signal scan = grid({}, 5);
  // Sound but once opaque, dead, stuck, noiseless air, and sound.
  for (int view = 0; view < kViews; ++view)
    scan.values.insert(scan.values.end(), {10.0 + 10 * view, 10.0 + view, 77, 110, 210.0 - view});
  const DetectorFaults faults =
      to_attenuation(scan, std::vector{110.0, 10.5, 110.0, 110.0, 110.0}, std::vector(5, 10.0));
  EXPECT_THAT(faults.dead_columns, ElementsAre(1, 2));
  EXPECT_EQ(faults.opaque, 1);
  EXPECT_THAT(std::vector(scan.values.begin(), scan.values.begin() + 6),
              ElementsAre(IsNan(), IsNan(), IsNan(), 0, DoubleEq(-std::log(2)), DoubleEq(std::log(10))));
}

TEST(RawCounts, SwappedFramesAreRefused) {
  Signal scan = grid({5, 6}, 2);
  EXPECT_THAT([&] { to_attenuation(scan, std::vector(2, 1.0), std::vector(2, 9.0)); },
              ThrowsMessage<InputError>(HasSubstr("swapped")));
}

TEST(Selection, ZeroAndNanInAMaskAreNotMeasured) {
  Signal data = grid({1, 2, 3, NAN, 5}, 5);
  EXPECT_EQ(apply_mask(data, std::vector<double>{255, 0, NAN, 0, -1}), 2);
  EXPECT_THAT(data.values, ElementsAre(1, IsNan(), IsNan(), IsNan(), 5));
}

TEST(Selection, ViewsKeepTheirAnglesAndNoise) {
  Signal scan = grid(counting(14), 2);
  scan.noise = counting(14);
  std::vector<double> angles = counting(7);
  keep_views(scan, angles, 3);
  EXPECT_THAT(angles, ElementsAre(0, 2, 4));
  EXPECT_THAT(scan.values, ElementsAre(0, 1, 4, 5, 8, 9));
  EXPECT_EQ(scan.noise, scan.values);
}

TEST(Selection, MatlabCountsDownTheColumns) {
  EXPECT_THAT(flattened(grid(counting(6), 3), MatrixOrder::kColumns).values, ElementsAre(0, 3, 1, 4, 2, 5));
  EXPECT_EQ(by_rows({0, 3, 1, 4, 2, 5}, {2, 3}, MatrixOrder::kColumns), counting(6));
}

TEST(Binning, AveragesWhatIsMeasuredIfThatIsHalf) {
  Signal picture = grid({1, 2, NAN, 4, NAN, NAN, 99,  //
                         3, 6, NAN, 8, NAN, 5,   99,  //
                         9, 9, 9,   9, 9,   9,   99},
                        7);
  picture.noise.assign(21, 2);
  const Signal bins = Binning(picture, false, 2).of(picture);
  EXPECT_EQ(bins.columns, 3);
  EXPECT_THAT(bins.values, ElementsAre(3, 6, IsNan()));
  EXPECT_THAT(bins.noise, ElementsAre(DoubleEq(1), DoubleEq(std::sqrt(2)), testing::_));
}

TEST(Binning, ASignalsBinsLieAtTheirMeanX) {
  const Signal signal{{0, 1, 3, 7, 8}, {1, 3, 5, 7, 9}};
  const Signal bins = Binning(signal, false, 2).of(signal);
  EXPECT_THAT(bins.x, ElementsAre(0.5, 5));
  EXPECT_THAT(bins.values, ElementsAre(2, 6));
}

TEST(Binning, AColumnOfTheFileKeepsItsPlaceAmongTheBins) {
  // Each cell holds its own column.
  const Signal scan = grid(counting(15), 15);
  const Binning binning(scan, true, 4);
  const std::vector<double> bins = binning.of(scan).values;
  EXPECT_THAT(bins, ElementsAre(2.5, 6.5, 10.5));

  ModelOptions given;
  given.noise = 0.3;
  given.scan = Scan{.angles = {0}, .cell = 0.2, .centre = bins[2]};
  Solution answer;
  answer.model = binning.of(given);
  EXPECT_EQ(answer.model.noise, 0.15);
  EXPECT_EQ(answer.model.scan.value_or(Scan()).cell, 0.8);
  EXPECT_EQ(answer.model.scan.value_or(Scan()).centre, 2);

  // As if the library had found them.
  given.noise.reset();
  given.scan = Scan{.angles = {0}, .cell = 0.2};
  binning.restate(answer, given);
  EXPECT_EQ(answer.model.noise, 0.3);
  EXPECT_EQ(answer.model.scan.value_or(Scan()).cell, 0.2);
  EXPECT_EQ(answer.model.scan.value_or(Scan()).centre, bins[2]);
}

/// Periodic, with the origin at `size / 2`.
Signal convolved(const Signal& picture, const Matrix& kernel) {
  const int side = picture.columns;
  Signal blurred = grid(std::vector<double>(picture.values.size()), side);
  for (int i = 0; i < side * side; ++i) {
    for (const auto& [row, column, weight] : kernel.entries) {
      blurred.values[(i / side + row - kernel.rows / 2 + side) % side * side +
                     (i % side + column - kernel.columns / 2 + side) % side] += weight * picture.values[i];
    }
  }
  return blurred;
}

TEST(Binning, TheBinnedKernelBlursBinsAsTheKernelDoesPixels) {
  constexpr int kSide = 18;
  Signal picture = grid({}, kSide);
  for (int i = 0; i < kSide * kSide; ++i) {
    const int bin = i / kSide / 3 * 6 + i % kSide / 3;
    picture.values.push_back(std::sin(bin * bin));
  }
  const Binning binning(picture, false, 3);
  for (const auto& [taps, columns] : {std::pair{28, 7}, {30, 6}, {5, 5}}) {
    const Instrument psf{"psf", as_matrix(counting(taps), columns)};
    ModelOptions model;
    model.instrument = psf;
    const Matrix binned = binning.of(model).instrument.value_or(Instrument()).array;
    EXPECT_THAT(convolved(binning.of(picture), binned).values,
                Pointwise(DoubleNear(1e-10), binning.of(convolved(picture, psf.array)).values));
  }
}

TEST(Binning, ABlurGainsTheVarianceOfABin) {
  ModelOptions model;
  model.blur = 3;
  model.length = 8;
  const ModelOptions binned = Binning(grid(counting(16), 4), false, 2).of(model);
  // A bin's two pixels lie half a pixel from its middle.
  EXPECT_DOUBLE_EQ(binned.blur, std::hypot(3, 0.5) / 2);
  EXPECT_EQ(binned.length, 4);
}

}  // namespace
}  // namespace jumpwise

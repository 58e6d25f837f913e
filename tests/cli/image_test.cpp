#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/program_fixture.hpp"
#include "files/array_file.hpp"
#include "files/npy_bytes.hpp"
#include "files/npy_writer.hpp"
#include "files/statistics.hpp"
#include "files/tiff_writer.hpp"

namespace jumpwise {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::Pointwise;

constexpr ImageSize kPicture = {12, 16};
constexpr ImageSize kScan = {12, 32};
constexpr double kAxis = 17;
constexpr double kAttenuation = 0.1;
constexpr const char* kPictureModel = " --noise 0.1 --scale 0.05";
constexpr const char* kScanModel = " --angles 0:180:12 --centre 17 --air 0 --noise 0.02 --scale 0.003";

template <typename Value>
std::vector<double> tabulate(ImageSize size, Value value) {
  std::vector<double> values;
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column) values.push_back(value(row, column));
  }
  return values;
}

/// Noise of sd 0.7 that is the same on every machine.
double scatter(int i, int j) { return std::sin(std::pow(i * 37 + j + 1, 2)); }

/// Bright at the top right.
double block(int row, int column) { return row < 4 && column >= 8 ? 5 : 0; }

double picture(int row, int column) { return block(row, column) + 0.14 * scatter(row, column); }

/// Of a disc of radius 6 about (4, 4).
double sinogram(int view, int cell) {
  const double angle = std::numbers::pi * view / kScan.rows;
  const double miss = cell - kAxis - 4 * (std::cos(angle) + std::sin(angle));
  return 2 * kAttenuation * std::sqrt(std::max(0.0, 36 - miss * miss)) + 0.02 * scatter(view, cell);
}

template <typename Value>
void put_array(const std::string& file, ImageSize size, Value value) {
  put_file(file, encode_npy(size.rows, size.columns, tabulate(size, value)));
}

std::vector<double> values_in(const std::string& file) { return read_array({file, {}}).values; }

/// The mean that `sample` gives with a fixed seed. Its result stays in out/.
std::vector<double> mean_from(const std::string& arguments) {
  EXPECT_THAT(run_sample(arguments + " --seed 1 --chains 16 --force --out out"), ExitsWith(0)) << arguments;
  return values_in("out/u_mean.npy");
}

class Images : public Program {
 protected:
  Images() {
    put_array("picture.npy", kPicture, picture);
    put_array("block.npy", kPicture, block);
    put_array("scan.npy", kScan, sinogram);
  }
};

TEST_F(Images, APictureGivesArraysAndTiffsUnderIsotropicTv) {
  put_file("<script>.tif", encode_tiff(kPicture.rows, kPicture.columns, tabulate(kPicture, picture)));
  const std::vector<double> mean = mean_from(fmt::format("*.tif{} --truth block.npy", kPictureModel));
  EXPECT_THAT(mean, Pointwise(DoubleNear(0.3), tabulate(kPicture, block)));
  EXPECT_THAT(values_in("out/u_mean.tif"), Pointwise(DoubleNear(1e-6), mean));
  EXPECT_THAT(listing("out"),
              IsSupersetOf({"u_sd.npy", "u_mcse.npy", "u_lo.npy", "u_hi.tif", "residual.npy"}));

  const Json summary = summary_in("out");
  EXPECT_EQ(summary["shape"], Json({12, 16}));
  EXPECT_EQ(summary["options"]["isotropic"], true);
  EXPECT_NEAR(summary["truth"]["rms_error"], root_mean_square(differences(mean, values_in("block.npy"))),
              1e-12);
  EXPECT_THAT(file_content("out/report.html"),
              AllOf(HasSubstr("&lt;script&gt;.tif"), Not(HasSubstr("<script"))));

  mean_from(fmt::format("picture.npy{} --prior tv", kPictureModel));
  EXPECT_NE(summary_in("out")["options"]["isotropic"], true);
}

TEST_F(Images, EveryWayToStoreAPictureGivesTheSameImage) {
  const auto transposed = [](int i, int j) { return picture(j, i); };
  put_file("fortran.npy",
           npy(">f8", "12, 16", bytes_of(tabulate({16, 12}, transposed), std::endian::big), true));
  put_file("stack.npy",
           npy("<f8", "3, 12, 16",
               bytes_of(tabulate({36, 16}, [](int row, int column) { return picture(row - 12, column); }))));
  std::string csv;
  for (int i = 0; const double value : tabulate(kPicture, picture))
    csv += fmt::format("{}{}", value, ++i % kPicture.columns == 0 ? '\n' : ',');
  put_file("grid.csv", csv);

  const std::vector<double> plain = mean_from(fmt::format("picture.npy{}", kPictureModel));
  for (const char* data : {"fortran.npy", "grid.csv --shape 12x16", "- < picture.npy", "stack.npy"})
    EXPECT_EQ(mean_from(fmt::format("{}{}", data, kPictureModel)), plain) << data;
  EXPECT_EQ(summary_in("out")["options"]["slice"], 1);
  EXPECT_THAT(summary_in("out")["warnings"][0].get<std::string>(), HasSubstr("the middle one"));
}

TEST_F(Images, AnArrayOfOneRowIsASignal) {
  put_array("row.npy", {1, 16}, picture);
  ASSERT_THAT(run_sample("row.npy --noise 0.1 --out out"), ExitsWith(0));
  EXPECT_EQ(column("out/fit.csv", "data"), values_in("row.npy"));
}

TEST_F(Images, AMatrixMayCountPixelsAndDataAsMatlabDoes) {
  // Each datum reads the pixel after its own: to the right by rows, and below by columns.
  constexpr int kPixels = kPicture.rows * kPicture.columns;
  put_array("next.npy", {kPixels, kPixels},
            [](int row, int column) { return column == (row + 1) % kPixels; });
  const auto moved = [](int down, int right) {
    return tabulate(kPicture, [=](int row, int column) {
      const int by_rows = (row * 16 + column - right + kPixels) % kPixels;
      const int by_columns = (column * 12 + row - down + kPixels) % kPixels;
      return right == 1 ? block(by_rows / 16, by_rows % 16) : block(by_columns % 12, by_columns / 12);
    });
  };
  const std::string arguments = fmt::format("picture.npy --matrix next.npy{}", kPictureModel);
  EXPECT_THAT(mean_from(arguments), Pointwise(DoubleNear(0.3), moved(0, 1)));
  EXPECT_THAT(mean_from(arguments + " --matrix-order columns"), Pointwise(DoubleNear(0.3), moved(1, 0)));
}

TEST_F(Images, DeadColumnsMayBeNanOrMasked) {
  put_array("holed.npy", kScan, [](int view, int cell) { return cell == 20 ? NAN : sinogram(view, cell); });
  put_array("wild.npy", kScan, [](int view, int cell) { return cell == 20 ? 9 : sinogram(view, cell); });
  put_array("mask.npy", {1, kScan.columns}, [](int /*row*/, int cell) { return cell != 20; });
  const std::string model = fmt::format("{} --shape 16x16", kScanModel);
  const std::vector<double> holed = mean_from("holed.npy" + model);
  EXPECT_EQ(summary_in("out")["missing"], kScan.rows);
  EXPECT_EQ(mean_from("wild.npy --mask mask.npy" + model), holed);
  EXPECT_EQ(summary_in("out")["masked"], kScan.rows);
  EXPECT_THAT(file_content("out/report.html"), HasSubstr("Not measured"));
}

TEST_F(Images, ASignalMayBeMaskedAndBinned) {
  run("seq 64 | awk '{ print ($1 > 4) }' > mask.csv");
  expect_repeatable(fmt::format("jumpwise sample step.csv{} --mask mask.csv --bin 4 --noise 0.1", kBrief));
  EXPECT_EQ(column("first/fit.csv", "x").front(), 1.5);
  const Json summary = summary_in("first");
  EXPECT_EQ(summary["samples"], 16);
  EXPECT_EQ(summary["missing"], 1);
  EXPECT_EQ(summary["noise"], 0.1);
}

TEST_F(Images, RawCountsAreNormalisedByTheirFrames) {
  constexpr int kStuck = 9;
  const auto gain = [](int cell) { return 1000.0 + 10 * cell; };
  // Two slices side by side, of which the second is the scan.
  put_file("counts.npy", npy("<f8", "12, 2, 32", bytes_of(tabulate({12, 64}, [&](int view, int i) {
                               const int cell = i - 32;
                               return cell == kStuck ? 4095
                                                     : 50 + gain(cell) * std::exp(-sinogram(view, cell));
                             }))));
  put_file("flat.npy", npy("<f8", "2, 2, 32", bytes_of(tabulate({2, 64}, [&](int frame, int i) {
                             return 40 + 20 * frame + gain(i - 32);
                           }))));
  put_array("dark.npy", {2, 32}, [](int slice, int /*cell*/) { return 50 * slice; });
  mean_from(fmt::format("counts.npy --slice 1 --flat flat.npy --dark dark.npy --shape 16x16{}", kScanModel));
  EXPECT_EQ(summary_in("out")["dead_columns"], Json({kStuck}));
  const std::vector<double> left = differences(values_in("scan.npy"), values_in("out/fit.npy"));
  const std::vector<double> mismatch = differences(left, values_in("out/residual.npy"));
  EXPECT_EQ(count_finite(mismatch), kScan.rows * (kScan.columns - 1));
  EXPECT_LT(root_mean_square(mismatch), 1e-12);
}

TEST_F(Images, ABinnedScanIsStatedInTheFilesTerms) {
  const std::vector<double> mean =
      mean_from("scan.npy --angles 0:180:12 --bin 2 --cell 0.5 --noise 0.05 --scale 0.01");
  const Json summary = summary_in("out");
  EXPECT_EQ(summary["samples"], 12 * 16);
  EXPECT_EQ(summary["options"]["cell"], 0.5);
  EXPECT_EQ(summary["noise"], 0.05);
  EXPECT_EQ(summary["pixel"], 1);
  EXPECT_EQ(summary["centre_from_data"], true);
  EXPECT_NEAR(summary["centre"], kAxis, 0.3);
  // The disc is at the top right, and cells of half the width make it twice as dense.
  EXPECT_NEAR(mean[5 * 16 + 10], 2 * kAttenuation, 0.04);
  EXPECT_NEAR(mean[10 * 16 + 5], 0, 0.04);
}

TEST_F(Images, ViewsAreAsIfTheOthersHadNotBeenTaken) {
  put_array("sparse.npy", {4, kScan.columns}, [](int view, int cell) { return sinogram(3 * view, cell); });
  const std::string model = fmt::format("{} --shape 16x16", kScanModel);
  const std::vector<double> picked = mean_from("scan.npy --views 4" + model);
  EXPECT_EQ(mean_from("sparse.npy" + model + " --angles 0:180:4"), picked);
}

TEST_F(Images, TheRecordedCommandRepeatsTheRun) {
  run("seq 0 15 165 > angles.csv");
  put_array("psf.npy", {2, 3}, [](int row, int column) { return 1 + row + column; });
  put_array("levels.npy", kPicture, [](int row, int /*column*/) { return 0.3 + 0.01 * row; });
  for (const char* arguments :
       {"scan.npy --angles angles.csv --shape 12x12 --support disc --min 0 --noise 0.05 --scale 0.003",
        "scan.npy --angles -180:0:12 --fan 200,300 --views 8 --bin 2 --centre 16.1 --noise 0.1 --scale 0.01",
        "picture.npy --psf psf.npy --noise levels.npy --support block.npy --prior cauchy --scale 2",
        "picture.npy --blur 1 --bin 2 --truth block.npy"})
    expect_repeatable(fmt::format("jumpwise sample {}{}", arguments, kBrief));
  expect_repeatable(fmt::format("jumpwise map scan.npy{} --shape 16x16", kScanModel));
}

TEST_F(Images, ForceReplacesAResultOfEitherKindAndNothingElse) {
  put_file("out/mine.npy", "mine");
  ASSERT_THAT(run_sample("step.csv --out out"), ExitsWith(0));
  const std::vector<std::string> of_signal = listing("out");
  mean_from(fmt::format("picture.npy{}", kPictureModel));
  EXPECT_THAT(listing("out"), Not(testing::Contains("estimate.csv")));
  expect_refusals("jumpwise map picture.npy --force --out out",
                  {{"--mask out/u_sd.npy", "this run's input"}});
  ASSERT_THAT(run_sample("step.csv --force --out out"), ExitsWith(0));
  EXPECT_EQ(listing("out"), of_signal);

  put_file("out/u_map.npy", "mine");
  expect_refusals("jumpwise map picture.npy --force --out out", {{"", "not part of an earlier result"}});
}

TEST_F(Images, WhatDoesNotApplyOrFitIsNamed) {
  put_file("holed.csv", "0\nNaN\n2\n");
  expect_refusals("jumpwise sample", {{"step.csv --support disc", "--support applies only to an image"},
                                      {"step.csv --truth block.npy", "--truth is an image"},
                                      {"step.csv --slice 0", "--slice"},
                                      {"step.csv --mask holed.csv", "--mask has 3 values"}});
  expect_refusals("jumpwise sample picture.npy", {{"--centre 3", "--centre applies only to a scan"},
                                                  {"--views 3", "--views"},
                                                  {"--range 1:2", "--range"},
                                                  {"--min-jump 1", "--min-jump"},
                                                  {"--matrix-order rows", "--matrix-order"},
                                                  {"--matrix block.npy --bin 2", "--bin"},
                                                  {"--bin 13", "from 1 to 12"},
                                                  {"--shape 12", "ROWSxCOLUMNS"},
                                                  {"--support disk", "neither 'disc' nor a file"},
                                                  {"--truth scan.npy", "proportions"},
                                                  {"--noise scan.npy", "--noise holds an array of 12 x 32"}});
  expect_refusals("jumpwise sample scan.npy --angles",
                  {{"0:180", "START:STOP:COUNT"},
                   {"0:180:0.5", "not in a step"},
                   {"holed.csv", "--angles has 1 missing value, the first at place 2"},
                   {"0:180:32 --views 4 --bin 2", "transpos"},
                   {"0:3.14159:12", "radians"},
                   {"0:180:12 --views 13", "--views"},
                   {"0:180:12 --blur 1", "not both"},
                   {"0:180:12 --fan 5", "R,D"},
                   {"0:180:12 --dark scan.npy", "--flat"}});
}

TEST_F(Images, CompareScoresBothEstimatesOfEachPrior) {
  expect_repeatable(
      fmt::format("jumpwise compare picture.npy{} --noise 0.1 --truth block.npy --priors "
                  "tv:scale=0.05,tv:isotropic:scale=0.05",
                  kBrief));
  const Json priors = summary_in("first")["priors"];
  EXPECT_EQ(priors[1]["prior"], "tv:isotropic:scale=0.05");
  const std::vector<double> map = values_in("first/priors/2-tv-isotropic-scale-0.05-u_map.npy");
  EXPECT_NEAR(priors[1]["map_error"], root_mean_square(differences(map, values_in("block.npy"))), 1e-12);
  EXPECT_NE(priors[0]["map_error"], priors[1]["map_error"]);
  expect_refusals("jumpwise compare picture.npy", {{"--priors tv:isotropic=1", "takes no value"}});
}

TEST_F(Images, CompareHasItsOwnListForImages) {
  // Time for the first alone.
  ASSERT_THAT(run("jumpwise compare picture.npy --noise 0.1 --time-limit 1e-9 --out out"), ExitsWith(3));
  EXPECT_EQ(summary_in("out")["options"]["priors"],
            "gaussian,matern,tv,tv:isotropic,cauchy,cauchy:isotropic,besov");
}

TEST_F(Images, RefineKeepsTheFieldOfView) {
  put_array("support.npy", {4, 8}, [](int /*row*/, int column) { return column > 0; });
  expect_repeatable(
      fmt::format("jumpwise refine scan.npy{}{} --shape 4x8 --pixel 6 --support support.npy "
                  "--nodes 12,16",
                  kScanModel, kBrief));
  const Json grids = summary_in("first")["grids"];
  EXPECT_EQ(grids[0]["options"]["shape"], "6x12");
  EXPECT_EQ(grids[0]["options"]["pixel"], 4);
  EXPECT_EQ(grids[1]["options"]["pixel"], 3);
  EXPECT_GT(grids[1]["u_distance"], 0);
  const Array sd = read_array({"first/grids/16-u_sd.npy", {}});
  EXPECT_THAT(sd.shape, ElementsAre(8, 16));
  EXPECT_EQ(std::ranges::count(sd.values, 0), 2 * 8);
  expect_refusals("jumpwise refine picture.npy --nodes 8,16", {{"--edges 3", "--edges"}});
}

TEST_F(Images, RefineCountsWhatAGridCannotResolveAsError) {
  // Each row of the coarse grid spans six, of which the block fills four.
  ASSERT_THAT(run(fmt::format("jumpwise refine picture.npy{}{} --truth block.npy --nodes 3,16 --out out",
                              kPictureModel, kBrief)),
              ExitsWith(0));
  const Json grids = summary_in("out")["grids"];
  EXPECT_GT(grids[0]["rms_error"], 1);
  EXPECT_LT(grids[1]["rms_error"], 0.1);
}

TEST_F(Images, ASimulationIsInvertedByTheCommandThatItPrints) {
  for (const char* arguments : {"--shape 16x16 --angles 0:180:12 --cell 0.5 --samples 24 --noise 0.3",
                                "--truth block.npy --blur 0.7 --noise 0.05"}) {
    expect_repeatable(fmt::format("jumpwise simulate {}", arguments));
    const Finished outcome =
        run(fmt::format("$(jumpwise simulate {} --seed 1 --force --out made | tail -1){} --force --out out",
                        arguments, kBrief));
    ASSERT_THAT(outcome, ExitsWith(0));
    EXPECT_LT(summary_in("out")["truth"]["rms_error"], 0.6 * root_mean_square(values_in("made/truth.npy")));
  }
  expect_refusals("jumpwise simulate", {{"--phantom steps-and-bump", "is none of"},
                                        {"--signal steps-and-bump --shape 8x8", "--signal"},
                                        {"--picture 8x8 --angles 0:180:4", "no picture"}});
}

}  // namespace
}  // namespace jumpwise

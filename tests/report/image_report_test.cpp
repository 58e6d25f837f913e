#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "files/array_file.hpp"
#include "files/scratch_folder.hpp"
#include "report/plot/image_plot.hpp"
#include "report/report.hpp"
#include "report/text/escape.hpp"

namespace jumpwise {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr double kUnmeasured = 255;

std::string from_base64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  int held = 0;
  for (const char digit : text.substr(0, text.find_first_not_of(kDigits))) {
    bits = bits << 6 | kDigits.find(digit);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes += static_cast<char>(bits >> held);
  }
  return bytes;
}

/// The places in the palette of the first raster's pixels.
Array first_raster(std::string_view svg) {
  constexpr std::string_view kStart = "base64,";
  const ScratchFolder scratch;
  put_file("raster.png", from_base64(svg.substr(svg.find(kStart) + kStart.size())));
  return read_array({"raster.png", "index"});
}

std::string draw(const std::vector<double>& values, ImageSize size) {
  const ImagePlot plot{.title = "u", .values = values, .size = size, .scale = {"u", Colours::kGrey, {0, 4}}};
  return render_images({&plot, 1}, 1, 300).whole;
}

std::vector<double> random_pixels(ImageSize size) {
  std::minstd_rand random(size.rows);
  std::uniform_real_distribution<double> uniform(0, 8);
  std::vector<double> pixels(std::size_t{1} * size.rows * size.columns);
  std::ranges::generate(pixels, [&] { return uniform(random); });
  return pixels;
}

/// A converged run in which nothing compresses. Its data have the image's size.
Result noisy_picture(ImageSize size) {
  Result result;
  const std::vector<double> pixels = random_pixels(size);
  const std::vector<double> others(pixels.rbegin(), pixels.rend());
  result.model.shape = size;
  result.pixel = 1;
  result.u = {pixels, others, pixels};
  result.u_lo = result.u_hi = pixels;
  result.fit = {{}, others, pixels, std::vector<double>(pixels.size(), 1), size.columns};
  result.converged = true;
  result.checks = {{200, 0.1, 1.1}};
  return result;
}

const Figure& figure_of(const Report& report, std::string_view name) {
  return report.figures.at(std::ranges::find(report.figures, name, &Figure::name) - report.figures.begin());
}

ReportContext image_context(std::string title = "scan.npy") {
  return {.title = std::move(title), .x_name = "sample", .value_name = "value", .has_jumps = false};
}

TEST(Base64, GivesTheStandardsExamples) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("foob"), "Zm9vYg==");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(to_base64("foobar"), "Zm9vYmFy");
}

TEST(ImagePlot, EachPixelKeepsItsPlaceAndTakesItsColour) {
  const std::string svg = draw({-9, 0, 1, 2, NAN, 9}, {2, 3});
  const Array raster = first_raster(svg);
  EXPECT_THAT(raster.shape, ElementsAre(2, 3));
  EXPECT_THAT(raster.values, ElementsAre(0, 0, 63, 127, kUnmeasured, 254));
  EXPECT_THAT(svg, AllOf(HasSubstr("pixelated"), HasSubstr("Not measured")));
  EXPECT_THAT(draw({1, 2}, {1, 2}), Not(HasSubstr("Not measured")));
}

TEST(ImagePlot, ADeadColumnShowsInAnImageThatIsShrunk) {
  constexpr int kColumns = 4000;
  std::vector<double> values(kColumns, 2);
  values[kColumns / 4 + 1] = NAN;
  const std::vector<double> drawn = first_raster(draw(values, {1, kColumns})).values;
  ASSERT_LT(drawn.size(), kColumns / 4);
  EXPECT_EQ(std::ranges::count(drawn, 127), std::ssize(drawn) - 1);
  EXPECT_EQ(drawn[drawn.size() / 4], kUnmeasured);
}

TEST(ImageReport, ShowsAScanInItsOwnUnits) {
  Result result = noisy_picture({6, 8});
  result.model.scan = Scan{.angles = {0, 30, 60, 90, 120, 150}, .cell = 0.2, .centre = 3.25};
  result.centre_from_data = true;
  result.fit.data[3] = NAN;
  ReportContext context = image_context();
  context.truth = result.u.mean;
  const Report report = make_report(result, context);

  std::vector<std::string> names(report.figures.size());
  std::ranges::transform(report.figures, names.begin(), &Figure::name);
  EXPECT_THAT(names, ElementsAre("estimate", "row", "column", "truth", "residuals", "mcse", "convergence"));
  EXPECT_THAT(figure_of(report, "estimate").svg, HasSubstr("attenuation per unit length (a cell is 0.2)"));
  EXPECT_THAT(figure_of(report, "row").svg, AllOf(HasSubstr("95% band"), HasSubstr("Truth")));
  EXPECT_THAT(figure_of(report, "residuals").svg,
              AllOf(HasSubstr("angle in degrees"), HasSubstr("detector cell"), HasSubstr("Not measured")));
  EXPECT_THAT(report.html, HasSubstr("Axis at column</th><td><mark>from the data</mark> 3.25<"));
  EXPECT_THAT(report.html, AllOf(HasSubstr("img-src data:"), Not(testing::ContainsRegex("href=\"[^d]|nan"))));
}

TEST(ImageReport, UnevenAnglesAreCounted) {
  Result result = noisy_picture({4, 4});
  result.model.scan = Scan{.angles = {0, 1, 2, 90}};
  EXPECT_THAT(figure_of(make_report(result, image_context()), "residuals").svg,
              AllOf(HasSubstr(">view<"), Not(HasSubstr("degrees"))));
}

TEST(ImageReport, AnUnconvergedRunIsMarkedInEveryFigure) {
  Result result = noisy_picture({4, 4});
  result.converged = false;
  for (const Figure& figure : make_report(result, image_context()).figures)
    EXPECT_THAT(figure.svg, HasSubstr("Not converged")) << figure.name;
}

TEST(ImageReport, AComparisonKeepsLabelsAsTextAndBearsAMissingMode) {
  Comparison comparison;
  Contender& contender = comparison.contenders.emplace_back();
  contender.label = "<script>";
  contender.cm = noisy_picture({4, 4});
  const Report report = make_report(comparison, image_context("<script>.png"));
  EXPECT_THAT(figure_of(report, "priors").svg, AllOf(HasSubstr("CM, &lt;script&gt;"), Not(HasSubstr("MAP"))));
  EXPECT_THAT(report.html, Not(HasSubstr("<script")));
}

TEST(ImageReport, StaysUnderFiveMegabytes) {
  for (const ImageSize size : {ImageSize{1024, 1024}, ImageSize{400, 1300}}) {
    const Result result = noisy_picture(size);
    ReportContext context = image_context();
    context.truth = result.fit.data;
    EXPECT_LT(make_report(result, context).html.size(), 5'000'000);
  }
}

}  // namespace
}  // namespace jumpwise

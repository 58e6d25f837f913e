// The instruments that see a picture, against plain statements of them.
#include <cmath>
#include <numbers>

#include "imaging/views.hpp"
#include "model/band_matrix.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Pointwise;

constexpr auto kBoundaries = {Boundary::kFree, Boundary::kPeriodic, Boundary::kZero};

ModelOptions blurred(double blur, std::optional<ImageSize> shape = {}, Boundary boundary = Boundary::kFree) {
  ModelOptions options;
  options.blur = blur;
  options.shape = shape;
  options.boundary = boundary;
  return options;
}

ModelOptions with(const std::string& name, Matrix array, std::optional<ImageSize> shape = {},
                  Boundary boundary = Boundary::kFree) {
  ModelOptions options = blurred(0, shape, boundary);
  options.instrument = {name, std::move(array)};
  return options;
}

View view_of(ImageSize data, ModelOptions options) { return make_view(data, options); }

/// The speckled image, continued as the boundary says.
double continued(ImageSize shape, Boundary boundary, int row, int column) {
  if (boundary == Boundary::kPeriodic) return speckle(modulo(row, shape.rows), modulo(column, shape.columns));
  const bool inside = row >= 0 && row < shape.rows && column >= 0 && column < shape.columns;
  return inside || boundary == Boundary::kFree ? speckle(row, column) : 0;
}

std::vector<double> tabulate(ImageSize size, const Pixels& value) {
  std::vector<double> values;
  for (int row = 0; row < size.rows; ++row)
    for (int column = 0; column < size.columns; ++column) values.push_back(value(row, column));
  return values;
}

TEST(PictureBlur, IntegratesTheGaussianOverEachPixel) {
  const ImageSize data{7, 11};
  for (const Boundary boundary : kBoundaries)
    for (const ImageSize shape : {data, ImageSize{14, 22}, ImageSize{11, 17}, ImageSize{3, 5}})
      for (const double blur : {0.2, 1.7}) {
        const auto share = [&](int datum, int data_count, int pixel, int pixels) {
          const auto cdf = [&](int border) {
            return 0.5 * std::erf((1.0 * border * data_count / pixels - datum - 0.5) /
                                  (blur * std::numbers::sqrt2));
          };
          return cdf(pixel + 1) - cdf(pixel);
        };
        const auto expected = tabulate(data, [&](int i, int j) {
          double sum = 0;
          for (int row = -22; row < 36; ++row)
            for (int column = -22; column < 44; ++column)
              sum += share(i, data.rows, row, shape.rows) * share(j, data.columns, column, shape.columns) *
                     continued(shape, boundary, row, column);
          return sum;
        });
        const View view = view_of(data, blurred(blur, shape, boundary));
        EXPECT_THAT(measure(view, 77, speckle), Pointwise(DoubleNear(3e-5), expected));
        if (boundary == Boundary::kZero) continue;
        EXPECT_THAT(measure(view, 77, [](int, int) { return 1; }), Each(DoubleNear(1, 1e-13)));
      }
}

TEST(PictureBlur, WithoutAWidthReadsTheImage) {
  EXPECT_EQ(measure(view_of({5, 3}, blurred(0)), 15, speckle), tabulate({5, 3}, speckle));
  EXPECT_EQ(measure(view_of({5, 3}, blurred(0, ImageSize{15, 9})), 15, speckle),
            tabulate({5, 3}, [](int i, int j) { return speckle(3 * i + 1, 3 * j + 1); }));
  EXPECT_EQ(column_of(view_of({5, 3}, blurred(0, ImageSize{10, 6})), 3, 2).at(0).weight, 0.25);
}

TEST(PictureBlur, HasTheStatedMarginAndEntries) {
  const View view = view_of({61, 67}, blurred(2.2));
  EXPECT_EQ(view.margin, 11 + 6);
  EXPECT_EQ(view_of({61, 67}, blurred(2.2, {}, Boundary::kZero)).margin, 0);
  const double square = 21 * 21;  // 4.8 widths to each side
  EXPECT_NEAR(std::ssize(column_of(view, 30, 30)) / square, 1, 0.05);
  EXPECT_NEAR(view.column_entries / square, 1, 0.1);
}

TEST(Picture, InteriorPixelsAreSeenAlikeToTheBit) {
  for (const ModelOptions& options : {blurred(1.3), with("psf", matrix_of({4, 5}, speckle))}) {
    const View view = view_of({37, 41}, options);
    std::vector<Sighting> shifted = column_of(view, 12, 13);
    const std::vector<Sighting> other = column_of(view, 23, 20);
    ASSERT_EQ(shifted.size(), other.size());
    for (std::size_t i = 0; i < other.size(); ++i) {
      EXPECT_EQ(shifted[i].datum + 11 * 41 + 7, other[i].datum);
      EXPECT_EQ(shifted[i].weight, other[i].weight);
    }
  }
}

TEST(PicturePsf, ConvolvesAboutTheMiddleWithUnitSum) {
  const ImageSize data{7, 10};
  const Pixels padded = [](int row, int column) { return row == 1 && column > 6 ? column : 0; };
  for (const Boundary boundary : kBoundaries)
    for (const Matrix& psf :
         {matrix_of({3, 3}, speckle), matrix_of({4, 2}, speckle), matrix_of({1, 5}, speckle),
          matrix_of(data, speckle), matrix_of({9, 13}, speckle), matrix_of(data, padded)}) {
      const auto expected = tabulate(data, [&](int i, int j) {
        double sum = 0;
        double level = 0;
        for (const auto& [row, column, tap] : psf.entries) {
          sum += tap * continued(data, boundary, i - (row - psf.rows / 2), j - (column - psf.columns / 2));
          level += tap;
        }
        return sum / level;
      });
      EXPECT_THAT(measure(view_of(data, with("psf", psf, {}, boundary)), 70, speckle),
                  Pointwise(DoubleNear(1e-5), expected));
    }
}

TEST(PicturePsf, ReadsTheMeansOfOtherPixels) {
  const ImageSize data{6, 8};
  const Matrix psf = matrix_of({2, 3}, speckle);
  for (const Boundary boundary : kBoundaries) {
    const auto measured = [&](ImageSize shape) {
      // Each 2 by 2 block of the data's pixels is level.
      return measure(view_of(data, with("psf", psf, shape, boundary)), 48, [&](int row, int column) {
        return speckle((row + shape.rows * 9) * 3 / shape.rows,
                       (column + shape.columns * 9) * 4 / shape.columns);
      });
    };
    for (const ImageSize shape : {ImageSize{3, 4}, ImageSize{9, 12}, ImageSize{18, 24}})
      EXPECT_THAT(measured(shape), Pointwise(DoubleNear(1e-13), measured(data)));
  }
}

TEST(PicturePsf, DropsTailsThatDoNotMatter) {
  const Matrix wide = matrix_of({64, 64}, [](int row, int column) {
    return std::exp(-0.5 * (std::pow(row - 32, 2) + std::pow(column - 32, 2)));
  });
  const View view = view_of({64, 64}, with("psf", wide));
  EXPECT_LT(column_of(view, 30, 30).size(), 100U);
  EXPECT_THAT(measure(view, 64 * 64, [](int, int) { return 1; }), Each(DoubleNear(1, 1e-13)));
}

TEST(PictureMatrix, CountsPixelsRowByRow) {
  const Matrix matrix{2, 6, {{1, 4, 2}, {0, 4, 3}, {1, 4, 0.5}, {0, 2, 1}}};
  const View view = view_of({2, 0}, with("matrix", matrix, ImageSize{2, 3}));
  EXPECT_EQ(view.margin, 0);
  EXPECT_THAT(measure(view, 2, speckle),
              Pointwise(DoubleNear(1e-15), {speckle(0, 2) + 3 * speckle(1, 1), 2.5 * speckle(1, 1)}));
}

TEST(Picture, TakesASupport) {
  ModelOptions options = blurred(1);
  options.support = Matrix{2, 3, {{1, 0, 255}}};
  EXPECT_EQ(view_of({2, 3}, options).support, std::vector({false, false, false, true, false, false}));
  EXPECT_THAT([&] { view_of({3, 2}, options); }, refuses("--support is 2x3, but the image is 3x2"));
  options.support = Matrix{2, 3, {}};
  EXPECT_THAT([&] { view_of({2, 3}, options); }, refuses("all zeros"));
  options.support = ShadowDisc{};
  EXPECT_THAT([&] { view_of({2, 3}, options); }, refuses("needs --angles"));
}

TEST(Picture, RefusesWhatCannotBeMeant) {
  const auto making = [](ImageSize data, const ModelOptions& options) {
    return [=] { view_of(data, options); };
  };
  EXPECT_THAT(making({20, 40}, blurred(1, ImageSize{30, 30})), refuses("15x30 would"));
  EXPECT_THAT(making({20, 40}, blurred(41)), refuses("wider than the whole picture"));
  EXPECT_THAT(making({20, 0}, blurred(0, ImageSize{4, 5})), refuses("need --matrix"));
  EXPECT_THAT(making({8, 8}, with("psf", {3, 3, {}})), refuses("all zeros"));
  EXPECT_THAT(making({8, 8}, with("psf", {3, 3, {{0, 0, 1}, {1, 1, -1}}})), refuses("sums to zero"));
  const Matrix matrix = matrix_of({5, 6}, speckle);
  EXPECT_THAT(making({5, 1}, with("matrix", matrix)), refuses("needs --shape"));
  EXPECT_THAT(making({5, 0}, with("matrix", matrix, ImageSize{2, 2})), refuses("has 6 columns"));
  EXPECT_THAT(making({6, 0}, with("matrix", matrix, ImageSize{1, 5})), refuses("transposed"));
}

TEST(Picture, NamesAShapeThatFits) {
  for (const auto& [side, blur] : {std::pair(3000, 0.5), std::pair(1000, 10.0)}) {
    std::string message;
    try {
      view_of({side, side}, blurred(blur));
    } catch (const InputError& error) {
      message = error.what();
    }
    ASSERT_THAT(message, ::testing::HasSubstr("would fit"));
    const int fitting = std::stoi(message.substr(message.find("--shape ") + 8));
    EXPECT_NO_THROW(view_of({side, side}, blurred(blur, ImageSize{fitting, fitting})));
    const int larger = fitting * 21 / 20;
    EXPECT_THROW(view_of({side, side}, blurred(blur, ImageSize{larger, larger})), InputError);
  }
}

}  // namespace
}  // namespace jumpwise::testing

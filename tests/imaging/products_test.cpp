// What an image's mode is found with: the crew, the matrix's products and the Fourier transform.
#include <stdexcept>

#include "cpu/crew.hpp"
#include "imaging/fourier.hpp"
#include "imaging/image_model.hpp"
#include "imaging/views.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Pointwise;

TEST(Crew, DoesEveryPieceOnceAndPassesOnAFailure) {
  Crew crew(3);
  EXPECT_THROW(crew.run(9,
                        [](int piece) {
                          if (piece == 4) throw std::range_error("piece 4");
                        }),
               std::range_error);
  std::vector<int> visits(7);
  for (int job = 0; job < 500; ++job) crew.run(7, [&](int piece) { ++visits[piece]; });
  EXPECT_THAT(visits, Each(500));
}

std::vector<double> speckles(int count) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i) values[i] = i % 5 == 0 ? 0 : speckle(i / 97, i % 97) - 0.5;
  return values;
}

void expect_plain_products(ImageSize data, ModelOptions options, int missing_every) {
  std::vector<double> factors(static_cast<std::size_t>(data.rows) * data.columns, 1);
  for (std::size_t row = 0; row < factors.size(); row += missing_every) factors[row] = 0;
  const StencilMatrix matrix = ImageModel(make_view(data, options), options.boundary, {}, factors).matrix;
  const std::vector<double> x = speckles(matrix.columns());
  const std::vector<double> y = speckles(matrix.rows());
  std::vector<double> seen(y.size());
  std::vector<double> traced(x.size());
  for (int column = 0; column < matrix.columns(); ++column)
    matrix.for_each_entry(column, [&](int row, double value) {
      seen[row] += value * x[column];
      traced[column] += value * y[row];
    });
  EXPECT_THAT(matrix.times(x), Pointwise(DoubleNear(1e-11), seen));
  EXPECT_THAT(matrix.transposed_times(y), Pointwise(DoubleNear(1e-11), traced));

  ASSERT_GT(matrix.parts(), 1);
  Crew crew(3);
  EXPECT_EQ(matrix.times(x, &crew), matrix.times(x));
  EXPECT_EQ(matrix.transposed_times(y, &crew), matrix.transposed_times(y));
}

TEST(StencilMatrix, MultipliesAsItsEntriesSayUnderABlur) {
  for (const Boundary boundary : {Boundary::kFree, Boundary::kPeriodic}) {
    ModelOptions options;
    options.blur = 1.5;
    options.boundary = boundary;
    expect_plain_products({40, 70}, options, 1000);
  }
}

TEST(StencilMatrix, MultipliesAsItsEntriesSayUnderAScan) {
  for (const ImageSize data : {ImageSize{30, 64}, ImageSize{64, 512}})
    expect_plain_products(data, scanned({angles(0, 180, data.rows)}, ImageSize{64, 64}), 50);
}

TEST(Fourier, ConvolvesOnATorus) {
  for (const ImageSize size : {ImageSize{1, 5}, ImageSize{8, 18}, ImageSize{23, 16}}) {
    Fourier fourier(size.rows, size.columns);
    const Eigen::Index rows = fourier.image().rows();
    const Eigen::Index columns = fourier.image().cols();
    ASSERT_TRUE(rows >= size.rows && columns >= size.columns);
    fourier.image()(0, 0) = 3;
    fourier.image()(1, 2) = fourier.image()(rows - 1, columns - 2) = -1;
    const Fourier::Plane factors = fourier.spectrum();

    const std::vector<double> values = speckles(static_cast<int>(rows * columns));
    const Fourier::Plane image = fourier.image() = Fourier::Plane::Map(values.data(), rows, columns);
    fourier.filter(factors);
    for (Eigen::Index i = 0; i < rows; ++i)
      for (Eigen::Index j = 0; j < columns; ++j)
        ASSERT_NEAR(fourier.image()(i, j),
                    3 * image(i, j) - image((i + 1) % rows, (j + 2) % columns) -
                        image((i + rows - 1) % rows, (j + columns - 2) % columns),
                    1e-13);
  }
}

}  // namespace
}  // namespace jumpwise::testing

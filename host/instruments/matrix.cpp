// The user's own matrix.
#include <algorithm>
#include <memory>
#include <numeric>

#include "imaging/setting.hpp"
#include "instruments/kind.hpp"
#include "model/require.hpp"
#include "model/sparse.hpp"

namespace jumpwise::instruments {
namespace {

void require_row_each(const Matrix& array, int data) {
  require(array.rows == data, "--matrix is {} by {}, but needs a row for each of the {} data{}", array.rows,
          array.columns, data, array.columns == data ? "; is it transposed?" : "");
}

/// With its columns from `margin` on among so many, and both its rows and columns reversed if need be.
Sparse placed(const Matrix& array, int columns, int margin = 0, bool reversed = false) {
  Triplets entries;
  entries.reserve(array.entries.size());
  for (const auto& [row, column, value] : array.entries)
    entries.emplace_back(reversed ? array.rows - 1 - row : row,
                         margin + (reversed ? array.columns - 1 - column : column), value);
  Sparse matrix = make_sparse(array.rows, columns, entries).pruned();
  require(matrix.nonZeros() > 0, "--matrix is all zeros");
  return matrix;
}

/// The run of rows that each column needs.
std::vector<kernels::Span> spans_of(const Sparse& matrix) {
  std::vector<kernels::Span> spans;
  for (int column = 0; column < matrix.cols(); ++column) {
    std::vector<kernels::Span> rows;
    for (Sparse::InnerIterator entry(matrix, column); entry; ++entry) rows.push_back({entry.index(), 1});
    spans.push_back(cover(std::move(rows), static_cast<int>(matrix.rows())));
  }
  return spans;
}

double stored_entries(const Sparse& matrix) {
  double entries = 0;
  for (const kernels::Span span : spans_of(matrix)) entries += span.count;
  return entries;
}

/// Rows by the middle of the nodes that they see. That makes a band of shuffled rows, or of stacked
/// instruments.
std::vector<int> banded_order(const Sparse& matrix) {
  std::vector<int> middles;
  for (const kernels::Span span : spans_of(matrix.transpose()))
    middles.push_back(kernels::wrap(span.first + span.count / 2, static_cast<int>(matrix.cols())));
  std::vector<int> order(matrix.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int row) { return std::pair(middles[row], row); });
  return order;
}

Response build(const InstrumentSetting& setting) {
  const Matrix& array = setting.array;
  const ModelOptions& options = setting.options;
  require_row_each(array, setting.samples());
  require(options.nodes.value_or(array.columns) == array.columns,
          "--nodes must be left out, or be the {} columns of --matrix", array.columns);
  require(array.columns >= 2 && array.columns <= kMostNodes,
          "--matrix must have between 2 and {} columns, not {}", kMostNodes, array.columns);

  Response response{
      .grid = make_grid(setting.start, setting.length, array.columns, options.boundary, 0, setting.needs),
      .matrix = BandMatrix(array.rows),
      .local = false};
  Sparse matrix = placed(array, response.grid.size, response.grid.margin, setting.reversed);
  double entries = stored_entries(matrix);
  if (entries > 2.0 * static_cast<double>(matrix.nonZeros()) && options.noise_correlation.value_or(0) == 0) {
    const std::vector<int> order = banded_order(matrix);
    const Sparse sorted =
        Eigen::PermutationMatrix<Eigen::Dynamic>(Eigen::VectorXi::Map(order.data(), array.rows)).transpose() *
        matrix;
    if (2 * stored_entries(sorted) < entries) {
      matrix = sorted;
      entries = stored_entries(matrix);
      response.order = order;
    }
  }
  require(entries <= kMostMatrixEntries,
          "--matrix is too scattered: with the zeros inside its columns it has {:.1g} entries, and the limit "
          "is {:g}",
          entries, kMostMatrixEntries);

  for (int column = 0; const kernels::Span span : spans_of(matrix)) {
    std::vector<double> values(span.count);
    for (Sparse::InnerIterator entry(matrix, column++); entry; ++entry)
      values[modulo(entry.index() - span.first, array.rows)] = entry.value();
    response.matrix.add_column(span.first, values);
  }
  return response;
}

View image_view(const ImageSetting& setting) {
  const Matrix& array = setting.array;
  require_row_each(array, setting.data.rows * std::max(setting.data.columns, 1));
  const ImageSize shape = setting.options.shape.value_or(setting.data);
  require(setting.options.shape || area(shape) == array.columns,
          "--matrix needs --shape, to say how its {} columns form an image", array.columns);
  require(area(shape) == array.columns, "--shape {}x{} has {:.0f} pixels, but --matrix has {} columns",
          shape.rows, shape.columns, area(shape), array.columns);
  const double entries = static_cast<double>(array.entries.size()) / array.columns;
  View result = view_that_fits(shape, [&](ImageSize /*size*/) { return Footprint{0, entries}; });
  result.see = [shape, matrix = std::make_shared<const Sparse>(placed(array, array.columns))](
                   int row, int column, std::vector<Sighting>& sightings) {
    if (!covers(shape, 0, row, column)) return;
    for (Sparse::InnerIterator entry(*matrix, row * shape.columns + column); entry; ++entry)
      sightings.push_back({entry.index(), entry.value()});
  };
  return result;
}

}  // namespace

InstrumentKind matrix() {
  return {.info = {"matrix", "The forward matrix itself: a row a datum, a column a node"},
          .build = build,
          .view = image_view};
}

}  // namespace jumpwise::instruments

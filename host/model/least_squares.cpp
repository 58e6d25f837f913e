#include "model/least_squares.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <map>

namespace jumpwise {

LeastSquares condense(const LeastSquares& rows) {
  const BandMatrix& matrix = rows.matrix;
  // The rows at which columns begin or end, with those that begin.
  std::map<int, std::vector<int>> borders{{0, {}}, {matrix.rows(), {}}};
  const auto end_of = [&](int column) {
    return std::min(matrix.span(column).first + matrix.span(column).count, matrix.rows());
  };
  for (int column = 0; column < matrix.columns(); ++column) {
    borders[matrix.span(column).first].push_back(column);
    borders.try_emplace(end_of(column));
  }

  LeastSquares result{.matrix = BandMatrix(), .data = {}, .leftover = rows.leftover};
  std::vector<int> first_rows(matrix.columns());
  std::vector<std::vector<double>> columns(matrix.columns());
  std::vector<int> present;
  for (auto border = borders.begin(); border->first < matrix.rows(); ++border) {
    const int first = border->first;
    const int count = std::next(border)->first - first;
    for (const int column : border->second) first_rows[column] = static_cast<int>(result.data.size());
    present.insert(present.end(), border->second.begin(), border->second.end());
    std::erase_if(present, [&](int column) { return end_of(column) <= first; });

    const auto width = static_cast<int>(present.size());
    Eigen::MatrixXd run(count, width + 1);
    for (int j = 0; j < width; ++j)
      run.col(j) = Eigen::VectorXd::Map(
          matrix.values(present[j]).data() + first - matrix.span(present[j]).first, count);
    run.col(width) = Eigen::VectorXd::Map(rows.data.data() + first, count);
    if (count > width) {
      run = Eigen::MatrixXd(run.householderQr().matrixQR().topRows(width + 1).triangularView<Eigen::Upper>());
      result.leftover += run(width, width) * run(width, width);
    }
    for (int row = 0; row < std::min(count, width); ++row) {
      for (int j = 0; j < width; ++j) columns[present[j]].push_back(run(row, j));
      result.data.push_back(run(row, width));
    }
  }

  result.matrix = BandMatrix(static_cast<int>(result.data.size()));
  for (int column = 0; column < matrix.columns(); ++column)
    result.matrix.add_column(first_rows[column], columns[column]);
  return result;
}

}  // namespace jumpwise

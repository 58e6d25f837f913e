#include "model/sparse.hpp"

#include <unsupported/Eigen/KroneckerProduct>

namespace jumpwise {

Sparse make_sparse(Eigen::Index rows, Eigen::Index columns, const Triplets& entries) {
  Sparse matrix(rows, columns);
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

Sparse make_sparse(const BandMatrix& matrix) {
  Sparse result(matrix.rows(), matrix.columns());
  for (int column = 0; column < matrix.columns(); ++column) {
    result.startVec(column);
    // Eigen wants rising rows, so the piece that has wrapped around comes first.
    for (const bool wrapped : {true, false})
      matrix.for_each_entry(column, [&](int row, double value) {
        if (value != 0 && (row < matrix.span(column).first) == wrapped)
          result.insertBack(row, column) = value;
      });
  }
  result.finalize();
  return result;
}

Sparse unit_columns(int size, int first) {
  Triplets entries;
  for (int i = first; i < size; ++i) entries.emplace_back(i, i - first, 1);
  return make_sparse(size, size - first, entries);
}

Sparse kronecker(const Sparse& down, const Sparse& across) { return Eigen::kroneckerProduct(down, across); }

void drop_rounding(Sparse& product, const Sparse& left, const Sparse& right) {
  constexpr double kRounding = 1e-13;
  const Vector rows = left.cwiseAbs2() * Vector::Ones(left.cols());
  const Vector columns = right.cwiseAbs2().transpose() * Vector::Ones(right.rows());
  product.prune([&](Eigen::Index i, Eigen::Index j, double value) {
    return value * value > kRounding * kRounding * rows[i] * columns[j];
  });
}

Eigen::MatrixXd polynomials(int points, int count) {
  return Eigen::MatrixXd::NullaryExpr(points, count, [&](Eigen::Index point, Eigen::Index degree) {
    return std::cos(static_cast<double>(degree) * std::acos(static_cast<double>(2 * point + 1) / points - 1));
  });
}

Sparse stack(const std::vector<Sparse>& parts) {
  Eigen::Index rows = 0;
  for (const Sparse& part : parts) rows += part.rows();
  Sparse result(rows, parts.front().cols());
  for (int column = 0; column < result.cols(); ++column) {
    result.startVec(column);
    Eigen::Index above = 0;
    for (const Sparse& part : parts) {
      for (Sparse::InnerIterator entry(part, column); entry; ++entry)
        result.insertBack(above + entry.row(), column) = entry.value();
      above += part.rows();
    }
  }
  result.finalize();
  return result;
}

}  // namespace jumpwise

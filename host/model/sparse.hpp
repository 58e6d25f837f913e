// Eigen's types, kept out of the headers that do not need them.
#pragma once

#include <Eigen/SparseCore>
#include <vector>

#include "model/band_matrix.hpp"

namespace jumpwise {

using Vector = Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;
using SparseRows = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Triplets = std::vector<Eigen::Triplet<double>>;

/// Repeated entries add up.
Sparse make_sparse(Eigen::Index rows, Eigen::Index columns, const Triplets& entries);
Sparse make_sparse(const BandMatrix& matrix);
/// The columns of the identity from `first` on.
Sparse unit_columns(int size, int first = 0);
/// One above another. They have the same columns.
Sparse stack(const std::vector<Sparse>& parts);
/// Applies `down` along the columns and `across` along the rows of a row-major image.
Sparse kronecker(const Sparse& down, const Sparse& across);

/// Takes out of left * right what is only rounding, as between two wavelets.
void drop_rounding(Sparse& product, const Sparse& left, const Sparse& right);

/// The first Chebyshev polynomials at evenly spaced points, as columns.
Eigen::MatrixXd polynomials(int points, int count);

inline auto view(const std::vector<double>& values) { return Vector::Map(values.data(), std::ssize(values)); }

}  // namespace jumpwise

#pragma once

#include <vector>

#include "model/prior.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

/// Columns that move together, at most kernels::kBlockAtoms of them.
using AtomGroup = std::vector<int>;

struct PriorTerms {
  Sparse matrix;       ///< A row a term, a column a node.
  Vector target = {};  ///< In the user's units. Empty for zeros.

  /// Where the matrix is far from banded: a basis in which it is diagonal, and ways to group the basis's
  /// columns, each from fine to coarse.
  Sparse basis = {};
  std::vector<std::vector<AtomGroup>> groupings = {};
  /// Or else, for a quadratic potential, a sparse matrix whose terms have about the same sum of squares.
  Sparse proxy = {};
  Sparse basis_terms = {};  ///< The matrix times the basis.
};

/// Of the prior's terms, where it has no edge field.
double energy_of_terms(const Prior& prior, const Vector& terms);

/// Its derivative in each term.
Vector slopes_of_terms(const Prior& prior, const Vector& terms);

}  // namespace jumpwise

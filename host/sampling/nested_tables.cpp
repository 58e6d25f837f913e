#include "sampling/nested_tables.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "model/prior_terms.hpp"
#include "model/require.hpp"
#include "priors/differences.hpp"
#include "sampling/nested_basis.hpp"

namespace jumpwise {
namespace {

void append_columns(LineTable& table, const Sparse& matrix) {
  for (int column = 0; column < matrix.cols(); ++column) {
    for (Sparse::InnerIterator entry(matrix, column); entry; ++entry) table.add(entry.index(), entry.value());
    table.end_line();
  }
}

Sparse product_beyond_rounding(const Sparse& left, const Sparse& right) {
  Sparse product = left * right;
  drop_rounding(product, left, right);
  return product;
}

void add_u_basis(NestedTables& tables, const Problem& problem) {
  const auto [hats, lifts, readers] = make_u_basis(problem.grid);
  const Sparse one = Vector::Ones(problem.grid.size).sparseView();
  const Sparse forward = make_sparse(problem.matrix);
  const Sparse responses = forward * hats;
  const Vector level = forward * one;
  // Few priors feel a constant, so the second part is mostly empty.
  const Sparse& terms = problem.prior.terms->matrix;
  const Sparse effects = product_beyond_rounding(terms, hats) +
                         product_beyond_rounding(terms, one) * Sparse(lifts.transpose().sparseView());

  for (int j = 0; j < hats.cols(); ++j) {
    Vector response = lifts[j] * level;
    response += responses.col(j);
    tables.u_functions.push_back({.lift = lifts[j],
                                  .sum = hats.col(j).sum() + lifts[j] * problem.grid.size,
                                  .hat_overlap = responses.col(j).dot(level),
                                  .overlap = response.dot(level),
                                  .misfit_curvature = response.squaredNorm(),
                                  .prior_curvature = effects.col(j).squaredNorm()});
  }
  append_columns(tables.hats, hats);
  append_columns(tables.readers, readers);
  append_columns(tables.responses, responses);
  append_columns(tables.responses, level.sparseView());
  append_columns(tables.effects, effects);
}

}  // namespace

NestedTables make_nested_tables(const Problem& problem, LineTable& term_rows) {
  const Grid& grid = problem.grid;
  require(1.0 * grid.size * grid.size <= kMostMatrixEntries,
          "--basis nested takes at most {:.0f} nodes with their margins, not {}; give fewer --nodes, or "
          "--basis nodal",
          std::floor(std::sqrt(kMostMatrixEntries)), grid.size);
  NestedTables tables;
  add_u_basis(tables, problem);
  if (problem.prior.edges) {
    const Sparse basis = make_v_basis(grid, *problem.prior.edges);
    append_columns(tables.v_functions, basis);
    append_columns(tables.v_cell_sums, differences(grid, 1).cwiseAbs() * basis);
  } else {
    append_columns(term_rows, problem.prior.terms->matrix.transpose());
  }
  return tables;
}

LineTable pruned(const LineTable& table, double share, double factor) {
  const kernels::SparseLines<double> lines{table.starts.data(), table.stretches.data(), table.values.data()};
  LineTable result;
  for (int line = 0; line < table.lines(); ++line) {
    double greatest = 0;
    lines.for_each(line,
                   [&](int /*index*/, double value) { greatest = std::max(greatest, std::abs(value)); });
    lines.for_each(line, [&](int index, double value) {
      if (std::abs(value) >= share * greatest) result.add(index, factor * value);
    });
    result.end_line();
  }
  return result;
}

}  // namespace jumpwise

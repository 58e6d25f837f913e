#include "sampling/atom_maker.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "jumpwise/kernels/atoms.hpp"
#include "sampling/dictionary.hpp"

namespace jumpwise {
namespace {

using Dense = Eigen::MatrixXd;
using kernels::Block;

/// Some columns of a sparse matrix, on the rows where any has an entry.
struct Excerpt {
  Excerpt(const Sparse& matrix, const AtomGroup& columns, std::vector<int>& places) {
    places.resize(std::max<std::size_t>(places.size(), matrix.rows()), -1);
    for (const int column : columns)
      for (Sparse::InnerIterator entry(matrix, column); entry; ++entry)
        if (std::exchange(places[entry.row()], 0) < 0) rows.push_back(entry.index());
    std::ranges::sort(rows);
    for (int place = 0; const int row : rows) places[row] = place++;
    values = Dense::Zero(std::ssize(rows), std::ssize(columns));
    for (int j = 0; j < values.cols(); ++j)
      for (Sparse::InnerIterator entry(matrix, columns[j]); entry; ++entry)
        values(places[entry.row()], j) = entry.value();
    for (const int row : rows) places[row] = -1;
  }

  std::vector<int> rows;
  Dense values;
};

/// Column a mixes raw direction a with those before it, so that all are conjugate under the precision, or
/// nearly: a part that hardly matters is left out, which keeps atoms short.
Dense conjugating_mix(const Dense& precision) {
  constexpr double kDependent = 1e-11;
  const double negligible = 0.08 / static_cast<double>(precision.rows());  // of a squared length
  Dense padded = precision;
  padded.diagonal() *= 1 + kDependent / 100;
  const Eigen::LLT<Dense> factors(padded);
  if (factors.info() != Eigen::Success) return Dense::Identity(precision.rows(), precision.cols());
  const Vector lengths = factors.matrixLLT().diagonal();
  Dense mix = factors.matrixU().solve(Dense(lengths.asDiagonal()));
  for (int a = 0; a < mix.cols(); ++a) {
    const double square = kernels::square(lengths[a]);
    for (int b = 0; b < a; ++b)
      if (square < kDependent * precision(a, a) ||
          kernels::square(mix(b, a)) * precision(b, b) < negligible * square)
        mix(b, a) = 0;
  }
  return mix;
}

enum class Treatment { kConjugate, kPlain, kUnscaled };

class AtomMaker {
 public:
  /// Raw directions, with what each does to the data and to the terms.
  struct Level {
    Sparse shapes;
    Sparse responses;
    Sparse effects;
  };

  AtomMaker(const Problem& problem, double gain, AtomTables& tables, std::vector<double>& grams)
      : problem_(problem),
        forward_(make_sparse(problem.matrix)),
        terms_(problem.prior.terms->matrix),
        odds_(kernels::square(gain * problem.prior.potential.spread())),
        tables_(tables),
        grams_(grams) {
    list_terms(problem, tables);
  }

  Level nodes() const {
    const Sparse shapes = unit_columns(problem_.grid.size, problem_.grid.pinned());
    return {shapes, forward_.rightCols(shapes.cols()), terms_.rightCols(shapes.cols())};
  }

  Level level(const Sparse& shapes) const {
    Level result{shapes, forward_ * shapes, terms_ * shapes};
    if (problem_.prior.terms->basis.size() > 0) drop_rounding(result.effects, terms_, shapes);
    return result;
  }

  /// Whether the prior holds one of these directions more than the data do. Stumps at the ends do not count.
  bool is_loose(const Level& level, const AtomGroup& group) const {
    return std::ranges::any_of(group, [&](int column) {
      return odds_ * level.responses.col(column).squaredNorm() < level.effects.col(column).squaredNorm() &&
             level.shapes.col(column).squaredNorm() > 0.5 * level.shapes.col(column).sum();
    });
  }

  /// One block, unless the group is larger than that.
  std::vector<Block> blocks(const Level& level, const AtomGroup& group, Treatment treatment) {
    const Excerpt shapes(level.shapes, group, places_);
    const Excerpt responses(level.responses, group, places_);
    const Excerpt effects(level.effects, group, places_);
    Dense mix = Dense::Identity(std::ssize(group), std::ssize(group));
    if (treatment == Treatment::kConjugate)
      mix = conjugating_mix(odds_ * responses.values.transpose() * responses.values +
                            effects.values.transpose() * effects.values);

    Dense mixed_effects = effects.values * mix;
    for (int a = 0; a < mix.cols() && treatment != Treatment::kUnscaled; ++a) {
      // What is left of a direction that the prior does not feel is rounding.
      const double length = mixed_effects.col(a).norm();
      const bool flat = length <= 1e-14 * (shapes.values * mix.col(a)).norm();
      mixed_effects.col(a) *= flat ? 0 : 1 / length;
      mix.col(a) /= flat ? 1 : length;
    }

    const int first_atom = tables_.shapes.lines();
    append(tables_.shapes, shapes.rows, shapes.values * mix);
    append(tables_.effects, effects.rows, mixed_effects);
    const Dense mixed_responses = responses.values * mix;
    std::vector<Block> result;
    for (int first = 0; first < mix.cols(); first += kernels::kBlockAtoms) {
      const kernels::Span lines{first_atom + first,
                                std::min(kernels::kBlockAtoms, static_cast<int>(mix.cols()) - first)};
      result.push_back({.nodes = cover(tables_.shapes.spans(lines), problem_.grid.size),
                        .rows = {},
                        .table = grams_.size(),
                        .lines = lines});
      const auto own = mixed_responses.middleCols(first, lines.count);
      const Dense gram = own.transpose() * own;
      grams_.insert(grams_.end(), gram.data(), gram.data() + gram.size());
    }
    return result;
  }

 private:
  static void append(LineTable& table, const std::vector<int>& indices, const Dense& columns) {
    for (const auto& column : columns.colwise()) {
      for (int i = 0; i < column.size(); ++i)
        if (column[i] != 0) table.add(indices[i], column[i]);
      table.end_line();
    }
  }

  const Problem& problem_;
  Sparse forward_;
  const Sparse& terms_;
  double odds_;  ///< The weight of a squared response, over that of a squared effect.
  AtomTables& tables_;
  std::vector<double>& grams_;
  std::vector<int> places_;
};

/// Splines at spacings that grow by `factor`, in the stretches where the finer ones leave something to do.
void add_splines(AtomMaker& maker, const Problem& problem, int factor, Treatment treatment,
                 AtomBlocks& sweeps) {
  const Grid& grid = problem.grid;
  const bool ring = grid.boundary == Boundary::kPeriodic;
  const bool conjugate = treatment == Treatment::kConjugate;
  for (int spacing = 1; spacing < grid.size; spacing *= factor) {
    const AtomMaker::Level level =
        spacing == 1
            ? maker.nodes()
            : maker.level(splines(grid, spacing, std::max(problem.prior.smoothness, conjugate ? 2 : 1)));
    const int columns = static_cast<int>(level.shapes.cols());
    // Under a blur, directions that the data each hold firmly have mixtures that they do not see.
    const bool everywhere = spacing <= std::max(1.0, factor * problem.width / 2) || !problem.local;
    bool any = false;
    for (const int shifted : {0, 1}) {
      for (const AtomGroup& group : consecutive_groups(columns, shifted == 1, ring)) {
        if (!everywhere && !maker.is_loose(level, group)) continue;
        any = true;
        const Block block = maker.blocks(level, group, treatment).front();
        for (std::size_t sweep = shifted; sweep < sweeps.size(); sweep += 2) sweeps[sweep].push_back(block);
      }
    }
    if (!any || (conjugate && consecutive_groups(columns, false, ring).size() == 1)) return;
  }
}

}  // namespace

void list_terms(const Problem& problem, AtomTables& tables) {
  const SparseRows rows = problem.prior.terms->matrix;
  for (int row = 0; row < rows.rows(); ++row) {
    for (SparseRows::InnerIterator entry(rows, row); entry; ++entry)
      tables.term_rows.add(entry.index(), entry.value());
    tables.term_rows.end_line();
  }
}

bool moves_as_a_whole(const Problem& problem) {
  constexpr int kMostNodes = 2048;  // the atoms take N^3 to make, and N^2 a sweep
  const bool dense = problem.matrix.entries() > 0.3 * problem.grid.reported * problem.matrix.rows();
  return !problem.local && dense && !problem.prior.edges && problem.grid.size <= kMostNodes;
}

AtomBlocks make_atoms(const Problem& problem, double gain, AtomTables& tables, std::vector<double>& grams) {
  AtomMaker maker(problem, gain, tables, grams);
  const PriorTerms& terms = *problem.prior.terms;
  AtomBlocks sweeps;
  if (moves_as_a_whole(problem)) {
    const AtomMaker::Level level = terms.groupings.empty() ? maker.nodes() : maker.level(terms.basis);
    AtomGroup all(level.shapes.cols());
    std::iota(all.rbegin(), all.rend(), 0);  // a basis has its finest last
    sweeps.resize(2, maker.blocks(level, all, Treatment::kConjugate));
  } else if (terms.groupings.empty()) {
    sweeps.resize(2);
    add_splines(maker, problem, 4, Treatment::kConjugate, sweeps);
  } else {
    const AtomMaker::Level level = maker.level(terms.basis);
    for (const std::vector<AtomGroup>& grouping : terms.groupings) {
      sweeps.emplace_back();
      for (const AtomGroup& group : grouping)
        sweeps.back().push_back(maker.blocks(level, group, Treatment::kConjugate).front());
    }
  }
  // Conjugate atoms swing both ways, so a bound stops them either way. Plain splines can leave it.
  if (problem.bounded()) add_splines(maker, problem, 2, Treatment::kPlain, sweeps);
  return sweeps;
}

AtomBlocks make_scam_atoms(const Problem& problem, AtomTables& tables, std::vector<double>& grams) {
  AtomMaker maker(problem, 0, tables, grams);
  const AtomMaker::Level level = maker.nodes();
  AtomBlocks sweeps(1);
  for (AtomGroup group : consecutive_groups(static_cast<int>(level.shapes.cols()), false, false)) {
    std::ranges::sort(group, {}, [](int node) { return std::pair(node % 2, node); });
    sweeps[0].push_back(maker.blocks(level, group, Treatment::kUnscaled).front());
  }
  return sweeps;
}

}  // namespace jumpwise

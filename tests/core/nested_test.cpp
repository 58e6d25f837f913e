// The paper's nested bases, and its sampler in them.
#include <gtest/gtest.h>

#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <span>

#include "core/workbench.hpp"
#include "jumpwise/errors.hpp"
#include "sampling/nested_basis.hpp"
#include "support/reference_case.hpp"

namespace jumpwise::testing {
namespace {

using Dense = Eigen::MatrixXd;
using kernels::Kernel;

Dense u_functions(const Grid& grid) {
  const UBasis basis = make_u_basis(grid);
  return Dense(basis.hats).rowwise() + basis.lifts.transpose();
}

/// Each cell's values of the functions at its left and its right end.
std::pair<Dense, Dense> cell_ends(const Grid& grid, const Dense& functions) {
  const Dense own = functions.bottomRows(grid.size - grid.pinned());
  const Dense zero = Dense::Zero(1, own.cols());
  const int ends = grid.boundary == Boundary::kZero ? 2 : 1;
  Dense line(own.rows() + (grid.boundary == Boundary::kFree ? 0 : ends), own.cols());
  if (grid.boundary == Boundary::kFree) line << own;
  if (grid.boundary == Boundary::kPeriodic) line << own, own.row(0);
  if (grid.boundary == Boundary::kZero) line << zero, own, zero;
  return {line.topRows(line.rows() - 1), line.bottomRows(line.rows() - 1)};
}

double distance_from_identity(const Dense& matrix) {
  return (matrix - Dense::Identity(matrix.rows(), matrix.rows())).lpNorm<Eigen::Infinity>();
}

std::vector<Grid> grids(GridNeeds needs) {
  std::vector<Grid> all;
  for (const Boundary boundary : {Boundary::kPeriodic, Boundary::kFree, Boundary::kZero})
    for (const int nodes : {2, 3, 37, 256}) all.push_back(make_grid(0, 1, nodes, boundary, nodes / 5, needs));
  return all;
}

TEST(NestedBases, ThatOfUIsOrthonormal) {
  for (const int zero_nodes : {0, 1, 2}) {
    for (const Grid& grid : grids({.zero_nodes = zero_nodes})) {
      const Dense functions = u_functions(grid);
      ASSERT_EQ(functions.cols(), grid.size - grid.pinned());
      const auto [left, right] = cell_ends(grid, functions);
      const Dense means = functions.colwise().mean();
      Dense gram = grid.reported * (right - left).transpose() * (right - left);
      if (grid.boundary != Boundary::kZero) gram += means.transpose() * means;
      EXPECT_LT(distance_from_identity(gram), 1e-13) << grid.size;
      EXPECT_LT(distance_from_identity(make_u_basis(grid).readers.transpose() * functions), 1e-13);
    }
  }
}

TEST(NestedBases, ThatOfVIsOrthonormal) {
  for (const double epsilon : {3e-4, 0.05, 2.0}) {
    for (const Grid& grid : grids({.zero_nodes = 1})) {
      const EdgeModel edges{.epsilon = epsilon, .v_scale = 0.7};
      const Dense functions = make_v_basis(grid, edges);
      ASSERT_EQ(functions.cols(), grid.size - grid.pinned());
      const auto [left, right] = cell_ends(grid, functions);
      // Simpson's rule is exact for the product of two linear functions.
      const Dense middle = (left + right) / 2;
      const Dense values =
          (left.transpose() * left + 4 * middle.transpose() * middle + right.transpose() * right) /
          (6 * grid.reported);
      const Dense slopes = grid.reported * (right - left).transpose() * (right - left);
      const Dense gram = (epsilon * slopes + values / (4 * epsilon)) / (edges.v_scale * edges.v_scale);
      EXPECT_LT(distance_from_identity(gram), 1e-12) << grid.size << " nodes, epsilon " << epsilon;
    }
  }
}

TEST(NestedBases, BeginWithEveryCoarserGrid) {
  constexpr int kNodes = 128;
  const Grid grid = make_grid(0, 1, kNodes, Boundary::kPeriodic, 0, {});
  for (const Dense& functions : {u_functions(grid), Dense(make_v_basis(grid, {.epsilon = 1e-3}))}) {
    for (int coarse = 2; coarse < kNodes; coarse *= 2) {
      const int spacing = kNodes / coarse;
      const Dense hats = Dense::NullaryExpr(kNodes, coarse, [&](Eigen::Index node, Eigen::Index hat) {
        const double distance = std::abs(std::remainder(static_cast<double>(node - hat * spacing), kNodes));
        return std::max(0.0, 1 - distance / spacing);
      });
      const Dense first = functions.leftCols(coarse);
      EXPECT_LT((first * first.householderQr().solve(hats) - hats).lpNorm<Eigen::Infinity>(), 1e-13)
          << coarse;
    }
  }
}

class NestedMoves : public ::testing::TestWithParam<const char*> {
 protected:
  /// The state after a sweep that takes only one move. `log_ratio` is what the kernel says of it.
  State after_move(int chosen, int before = -1) {
    referee = [&, count = 0](double one) mutable {
      const int move = count++;
      if (move == chosen) log_ratio = one;
      return (move == chosen || move == before) && std::isfinite(one);
    };
    return work.moved(Kernel::kNestedScam, work.blocks_of(Kernel::kNestedScam).front());
  }

  Workbench work{measure(steps, {.samples = 41, .blur = 1.3}),
                 options(std::string("--blur 1.3 --noise 0.2 --scale 0.7 ") + GetParam()),
                 {.method = Method::kScam, .basis = Basis::kNested}};
  int moves = work.problem.fields() * (work.problem.grid.size - work.problem.grid.pinned());
  double log_ratio = 0;
};

// Each follows another move, which shows whether the sweep keeps its books.
TEST_P(NestedMoves, EachHaveTheRatioOfThePlainDensity) {
  for (int move = 0; move < moves; ++move) {
    const int before = move > 0 ? move / 2 : -1;
    const State from = after_move(before);
    const State to = after_move(move, before);
    EXPECT_TRUE(to.u != from.u || to.v != from.v) << move;
    EXPECT_NEAR(log_ratio, work.energy(from) - work.energy(to), 1e-7) << move;
  }
}

INSTANTIATE_TEST_SUITE_P(
    , NestedMoves,
    ::testing::Values("--nodes 53 --epsilon 0.03 --v-scale 0.8", "--boundary zero --nodes 37 --epsilon 0.03",
                      "--boundary periodic --nodes 47 --noise-correlation 0.6",
                      "--boundary periodic --nodes 64 --measurement projection",
                      "--boundary periodic --nodes 2", "--boundary periodic --epsilon 0.3 --q 1.5",
                      "--prior tv", "--prior tv --boundary zero",
                      "--prior cauchy --order 2 --scale 90 --boundary zero",
                      "--prior besov --p 3 --boundary zero",
                      "--prior besov --wavelet db2 --p 1.4 --boundary periodic",
                      "--prior gaussian --order 1.3", "--prior matern --length 3 --mean 2"),
    name_of);

class BoundedNestedMoves : public NestedMoves {};

TEST_P(BoundedNestedMoves, AreRefusedJustWhenTheyLeaveTheBounds) {
  const Problem& problem = work.problem;
  const auto [lower, upper] = make_bounds<double>(problem, work.parameters.unit);
  for (int node = problem.grid.pinned(); node < problem.grid.size; ++node)
    work.state.u[node] = std::clamp(work.state.u[node], lower + 0.02, upper - 0.02);
  ModelOptions loose = work.model;
  loose.min = loose.max = std::nullopt;
  Workbench unbounded(problem.signal, loose, work.schedule.moves);
  unbounded.state = work.state;
  ASSERT_EQ(unbounded.problem.level, problem.level);

  int refused = 0;
  for (int move = 0; move < moves / 2; ++move) {
    after_move(move);
    const bool allowed = std::isfinite(log_ratio);
    referee = [&, count = 0](double /*log_ratio*/) mutable { return count++ == move; };
    const State proposed = unbounded.moved(Kernel::kNestedScam, unbounded.blocks_of(Kernel::kNestedScam)[0]);
    const auto [least, most] = std::ranges::minmax(std::span(proposed.u).subspan(problem.grid.pinned()));
    EXPECT_EQ(allowed, least >= lower && most <= upper) << move;
    refused += allowed ? 0 : 1;
  }
  EXPECT_GT(refused, 2);
  EXPECT_LT(refused, moves / 2 - 2);
}

INSTANTIATE_TEST_SUITE_P(, BoundedNestedMoves,
                         ::testing::Values("--min 0.1 --max 0.9", "--min 0.1 --max 0.9 --boundary zero"),
                         name_of);

RunOptions nested(double tolerance) {
  RunOptions run = seeded(tolerance);
  run.method = Method::kScam;
  run.basis = Basis::kNested;
  return run;
}

// A right sampler fails each comparison under 1 time in 1000.
TEST(NestedScam, MatchesTheReferences) {
  for (const char* name : {"soft-edges-32", "tv-256"}) {
    const ReferenceCase known = load_case(case_folder(name));
    const Result result = sample(known.signal, known.model, nested(0.05));
    const Verdict verdict = compare(result, known, 0.05);
    EXPECT_TRUE(result.converged && verdict.passed) << name << ": " << verdict.figures;
  }
}

TEST(NestedScam, NeedsItsMethodAndASmallGrid) {
  const auto refuses = [](const ModelOptions& model, const RunOptions& run, const char* words) {
    EXPECT_THAT([&] { sample(measure(steps, {}), model, run); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words)));
  };
  RunOptions run = nested(0.05);
  refuses(options("--nodes 4097"), run, "at most 4096 nodes");
  ModelOptions wide;
  wide.instrument = matrix_of(200, 4097, [](int row, int column) { return row == column ? 1 : 0; });
  refuses(wide, run, "at most 4096 nodes");
  run.method = Method::kAuto;
  refuses({}, run, "--method scam");
}

}  // namespace
}  // namespace jumpwise::testing

// The moves of fine grids: coarse windows, shares of the residual, and the warm start.
#include <gtest/gtest.h>

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "api/estimate.hpp"
#include "api/trial.hpp"
#include "core/workbench.hpp"
#include "model/sparse.hpp"
#include "sampling/run.hpp"
#include "sampling/start.hpp"
#include "sampling/warm_start.hpp"
#include "support/reference_case.hpp"

namespace jumpwise::testing {
namespace {

using kernels::Block;
using kernels::Kernel;

/// One coarse window of the first sweep, between the launches that coarsen and prolong.
class CoarseBench {
 public:
  CoarseBench(const std::string& words, bool pick, bool last_window)
      : work(measure(steps, {.samples = 41, .blur = 1.3}),
             options("--blur 1.3 --noise 0.2 --scale 0.7 " + words), {.coarse = {{4, pick}}}),
        order_(work.problem.prior.window_order),
        kernel_(order_ == 1 ? Kernel::kCoarseWindow : Kernel::kCoarseKinkWindow) {
    for (const kernels::Launch& launch : work.schedule.timetable.program[0]) {
      if (launch.kernel == Kernel::kCoarsen) coarsening_ = launch;
      if (launch.kernel == kernel_ && (last_window || window_ < 0)) window_ = launch.first_block;
    }
  }

  /// The picks are the same for every `draw`.
  State moved(int draw) {
    std::vector<Workbench::Step> steps;
    const auto add_all = [&](Kernel kernel) {
      for (int i = 0; i < coarsening_.blocks; ++i) steps.push_back({kernel, coarsening_.first_block + i});
    };
    add_all(Kernel::kCoarsen);
    steps.push_back({kernel_, window_, draw});
    add_all(Kernel::kProlong);
    return work.moved(steps);
  }

  /// The changes of u that the last move could make, as columns: its shapes, mixed so that the far end stays.
  Eigen::MatrixXd directions() const {
    const int size = work.problem.grid.size;
    const int cells = window().nodes.count + 1;
    Eigen::MatrixXd along = Eigen::MatrixXd::Ones(cells, window().lines.count);
    for_each_cell([&](int run, int cell, int place) {
      along(place, run) = work.last_scratch[(cell + 1) % size];
      for (int later = run + 1; later < along.cols(); ++later) along(place, later) = 0;
    });
    for (int place = 1; order_ == 2 && place < cells; ++place) along.row(place) += along.row(place - 1);
    along = along * Eigen::MatrixXd(along.bottomRows(order_).fullPivLu().kernel());
    along = along.householderQr().householderQ() * Eigen::MatrixXd::Identity(cells, along.cols());
    Eigen::MatrixXd result = Eigen::MatrixXd::Zero(size, along.cols());
    for_each_cell(
        [&](int /*run*/, int cell, int place) { result.row((cell + order_) % size) += along.row(place); });
    return result;
  }

  /// Of the steps along the directions from `work.state`'s u, under the weights of `at`.
  Gaussian conditional(State at) const {
    const Eigen::MatrixXd along = directions();
    const auto energy = [&](const Eigen::VectorXd& steps) {
      Eigen::VectorXd::Map(at.u.data(), along.rows()) = view(work.state.u) + along * steps;
      return work.joint_energy(at);
    };
    return {energy, Eigen::VectorXd::Zero(along.cols())};
  }

  /// That these weights lead to the last move's picks.
  double log_odds(const State& at) const {
    const int size = work.problem.grid.size;
    const auto& edges = work.problem.prior.edges;
    std::vector<double> picked(window().lines.count);
    std::vector<double> all(picked.size());
    for_each_cell([&](int run, int cell, int /*place*/) {
      const double variance = 1 / (edges ? edges->weight(at.v[cell], at.v[(cell + 1) % size]) : at.v[cell]);
      all[run] += variance;
      if (picked[run] == 0) picked[run] = variance * work.last_scratch[(cell + 1) % size];
    });
    return (view(picked).array() / view(all).array()).log().sum();
  }

  Workbench work;

 private:
  const Block& window() const { return work.schedule.timetable.blocks[window_]; }

  /// Calls visit(coarse cell, cell, cells of the window before it).
  template <class Visit>
  void for_each_cell(const Visit& visit) const {
    for (int run = 0, place = 0; run < window().lines.count; ++run)
      for (int i = 0; i < work.schedule.coarse.cells[window().lines.first + run].cells; ++i, ++place)
        visit(run, modulo(window().nodes.first - 1 + place, work.problem.grid.size), place);
  }

  int order_;
  Kernel kernel_;
  kernels::Launch coarsening_;
  int window_ = -1;
};

class CoarseMoves : public ::testing::TestWithParam<const char*> {};

TEST_P(CoarseMoves, HaveRatiosThatAddUpToTheChangeOfThePicksMarginal) {
  for (const bool last : {false, true}) {
    CoarseBench bench(GetParam(), true, last);
    double log_ratio = 0;
    referee = [&log_ratio, count = 0](double one) mutable {
      const bool taken = ++count % 3 != 2 && one > -4;
      if (taken) log_ratio += one;
      return taken;
    };
    const State next = bench.moved(0);
    const auto log_density = [&](const State& at) {
      return bench.conditional(at).log_mass + bench.log_odds(at);
    };
    EXPECT_NE(next.v, bench.work.state.v);
    EXPECT_NEAR(log_ratio, log_density(next) - log_density(bench.work.state), 1e-4);
  }
}

// About 8000 comparisons at 5.5 standard errors: one false alarm in 1000 seeds.
TEST_P(CoarseMoves, DrawUFromItsConditionalAlongTheirShapes) {
  constexpr int kDraws = 600;
  referee = [](double /*log_ratio*/) { return false; };
  for (const bool pick : {false, true}) {
    CoarseBench bench(GetParam(), pick, pick);
    Eigen::MatrixXd changes(bench.work.problem.grid.size, kDraws);
    for (int draw = 0; draw < kDraws; ++draw)
      changes.col(draw) = view(bench.moved(draw).u) - view(bench.work.state.u);
    const Eigen::MatrixXd along = bench.directions();
    const Gaussian exact = bench.conditional(bench.work.state);
    EXPECT_LT((changes - along * (along.transpose() * changes)).norm(), 1e-9 * changes.norm());
    const Eigen::MatrixXd white = exact.root * ((along.transpose() * changes).colwise() - exact.mean);
    Eigen::MatrixXd excess = white * white.transpose() / kDraws;
    excess.diagonal() = (excess.diagonal().array() - 1) / std::numbers::sqrt2;
    EXPECT_LT(white.rowwise().mean().cwiseAbs().maxCoeff(), 5.5 / std::sqrt(kDraws));
    EXPECT_LT(excess.cwiseAbs().maxCoeff(), 5.5 / std::sqrt(kDraws));
  }
}

INSTANTIATE_TEST_SUITE_P(, CoarseMoves,
                         ::testing::Values("--nodes 131 --epsilon 0.03 --v-scale 0.8",
                                           "--boundary zero --nodes 77 --epsilon 0.003",
                                           "--boundary periodic --nodes 163 --noise-correlation 0.6",
                                           "--prior cauchy --nodes 53",
                                           "--prior cauchy --order 2 --scale 90 --nodes 53",
                                           "--prior cauchy --order 2 --scale 90 --boundary zero",
                                           "--prior cauchy --order 2 --scale 90 --boundary periodic"),
                         name_of);

/// A run on any grid with the moves of a fine one on a GPU, or with none of them.
Result sample_as_fine(const Signal& signal, const ModelOptions& model, bool fine, double tolerance) {
  Pacer pacer({}, {});
  const Posterior posterior = make_posterior(signal, model, 1, pacer);
  const auto& [problem, parameters, known] = posterior;
  MoveSet moves = choose_moves(problem, parameters, Method::kAuto);
  moves.coarse.clear();
  if (fine) {
    moves.blocks_to_fill = 1000;
    moves.harmless_shares = 1e9;
    if (problem.prior.heavy_tailed()) moves.coarse = {{4, true}};
    if (problem.prior.window_order > 0 && !problem.bounded()) moves.coarse.push_back({2, false});
  }
  const Schedule schedule = make_schedule(problem, moves);
  EXPECT_EQ(schedule.most_shares > 1, fine);
  const ChainSetup setup{problem, schedule, parameters, Precision::kSingle, 32, fine ? 1U : 2U};
  return make_estimate(
      posterior, run_chains(CpuBackend(1), setup, starting_states(problem, parameters, Method::kAuto, 1),
                            {.tolerance = tolerance, .warmup = {}, .sweeps = {}, .min_jump = {}}, pacer));
}

TEST(FineMoves, FindKnownPosteriors) {
  for (const char* name : {"paper-256-1e-3", "cauchy-256", "tv-256"}) {
    const ReferenceCase known = load_case(case_folder(name));
    const Verdict verdict = compare(sample_as_fine(known.signal, known.model, true, 0.02), known, 0.02);
    EXPECT_TRUE(verdict.passed) << name << ": " << verdict.figures;
  }
}

// 1200 comparisons at 5 standard errors: one false alarm in 1400 seeds.
TEST(FineMoves, AgreeWithTheOthersWithinBoundsAndAlongAtoms) {
  const Signal signal = measure(steps, {.samples = 100, .blur = 4, .noise = 0.2});
  for (const char* words :
       {"--scale 0.5 --min -0.6 --max 1.05", "--prior cauchy --scale 1 --min -0.6 --boundary zero",
        "--prior gaussian --scale 2"}) {
    const ModelOptions model = options(std::string("--blur 4 --noise 0.2 --nodes 400 ") + words);
    const Result fine = sample_as_fine(signal, model, true, 0.04);
    const Result plain = sample_as_fine(signal, model, false, 0.04);
    EXPECT_NEAR(view(fine.u.sd).sum() / view(plain.u.sd).sum(), 1, 0.03) << words;
    for (std::size_t node = 0; node < fine.x.size(); ++node)
      ASSERT_NEAR(fine.u.mean[node], plain.u.mean[node],
                  5 * std::hypot(fine.u.mcse[node], plain.u.mcse[node]))
          << words;
  }
}

/// Launches in a cycle on the paper's problem, on a device that needs so many blocks.
std::size_t launches(int nodes, int blocks_to_fill) {
  ModelOptions model = trial_model(nodes);
  const Problem problem = make_independent_problem(trial_signal(), model);
  MoveSet moves = choose_moves(problem, {problem, 1, 1}, Method::kAuto);
  moves.blocks_to_fill = blocks_to_fill;
  std::size_t count = 0;
  for (const auto& sweep : make_schedule(problem, moves).timetable.program) count += sweep.size();
  return count;
}

TEST(Shares, KeepTheLaunchesOfAFineGridFew) {
  const std::size_t with_shares = launches(16384, 1000);
  EXPECT_LT(20 * with_shares, launches(16384, 1));
  EXPECT_LT(with_shares, 4 * launches(1024, 1000));
}

TEST(Picks, CarryAnEdgeAcrossAWideBlur) {
  const Signal signal = measure(steps, {.samples = 1500, .blur = 60, .noise = 0.2});
  const Result result =
      sample(signal, options("--blur 60 --noise 0.2 --prior cauchy --scale 0.05"), fixed_work(16, 64, 128));
  EXPECT_LT(result.worst_rhat, 1.15);
}

class StrongData : public ::testing::TestWithParam<const char*> {};

TEST_P(StrongData, UnderAWideBlurAreFoundWithTheDefaults) {
  const Signal signal = measure(steps, {.samples = 400, .blur = 10, .noise = 0.002});
  const Result result =
      sample(signal, options(std::string("--blur 10 ") + GetParam()), fixed_work(16, 64, 64));
  for (const double t : {0.1, 0.27, 0.47, 0.7, 0.9}) {
    EXPECT_NEAR(result.u.mean[static_cast<int>(400 * t)], steps(t), 0.02);
    EXPECT_LT(result.u.sd[static_cast<int>(400 * t)], 0.02);
  }
}

INSTANTIATE_TEST_SUITE_P(, StrongData,
                         ::testing::Values("--prior hierarchical", "--prior cauchy",
                                           "--prior cauchy --order 2"),
                         name_of);

TEST(WarmStart, HandsOverChainsThatDifferAndFitTheData) {
  ModelOptions model = trial_model(4096);
  const Trial trial(model, Method::kAuto);
  model.epsilon = 1e-3;
  Pacer pacer({}, {});
  const auto start =
      warm_start(CpuBackend(1), {trial.problem, trial.schedule, trial.parameters, Precision::kSingle, 8, 1},
                 trial_signal(), model, pacer);
  for (int chain = 0; chain < 8; ++chain) {
    const double misfit = view(residuals_of(trial.problem, trial.parameters, start(chain).u)).squaredNorm();
    EXPECT_NEAR(misfit, 128, 50);  // the data's count, give or take three of its standard deviations
    EXPECT_NE(start(chain).u, start((chain + 1) % 8).u);
  }
}

}  // namespace
}  // namespace jumpwise::testing

// Every incremental difference of every move, against the plain density.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/workbench.hpp"
#include "jumpwise/kernels/edge_moves.hpp"

namespace jumpwise::testing {
namespace {

using kernels::Kernel;

/// In the energy. The cut's slack weight and the plain density's own rounding set it.
constexpr double kRounding = 1e-5;

class Moves : public ::testing::TestWithParam<const char*> {
 protected:
  static Workbench bench(Method method) {
    const ModelOptions model = options(std::string("--blur 1.3 --noise 0.2 --scale 0.7 ") + GetParam());
    const bool atoms = model.prior != "hierarchical" && model.prior != "tv" && model.prior != "cauchy";
    const bool lift = model.boundary != Boundary::kZero && model.order != 2;
    return {measure(steps, {.samples = 41, .blur = 1.3}),
            model,
            {method, 32, model.prior == "hierarchical" ? 8 : 0, lift, atoms ? 1.0 : 0}};
  }

  /// Takes two in three of the moves that are not far down, and adds up their ratios.
  void follow_moves() {
    log_ratio = 0;
    referee = [this, count = 0](double one) mutable {
      const bool taken = ++count % 3 != 2 && one > -4;
      if (taken) log_ratio += one;
      return taken;
    };
  }

  static Kernel window_of(const Workbench& work) {
    if (work.problem.prior.edges) return Kernel::kEdgeWindow;
    return work.problem.prior.window_order == 1 ? Kernel::kWeightWindow : Kernel::kKinkWindow;
  }

  double log_ratio = 0;
};

class ScamMoves : public Moves {};
class WindowMoves : public Moves {};
class BridgeMoves : public Moves {};
class AtomMoves : public Moves {};
class VetoedMoves : public Moves {};

TEST_P(ScamMoves, HaveRatiosThatAddUpToTheChangeOfEnergy) {
  Workbench work = bench(Method::kScam);
  const Kernel kernel = work.problem.prior.edges ? Kernel::kScam : Kernel::kScamAtoms;
  for (const int block : work.blocks_of(kernel)) {
    follow_moves();
    const State next = work.moved(kernel, block);
    EXPECT_NE(next.u, work.state.u);
    EXPECT_NEAR(log_ratio, work.energy(work.state) - work.energy(next), kRounding);
  }
}

TEST_P(WindowMoves, HaveRatiosThatAddUpToTheChangeOfTheWeightsMarginal) {
  Workbench work = bench(Method::kAuto);
  for (const int block : work.blocks_of(window_of(work))) {
    follow_moves();
    const State next = work.moved(window_of(work), block);
    const std::vector<int> nodes = work.nodes_of(block);
    EXPECT_NE(next.v, work.state.v);
    EXPECT_NEAR(log_ratio,
                work.conditional(next, nodes).log_mass - work.conditional(work.state, nodes).log_mass,
                kRounding);
  }
}

// About 12,000 comparisons at 5.5 standard errors: one false alarm in 1000 seeds.
TEST_P(WindowMoves, DrawUFromItsConditional) {
  constexpr int kDraws = 2000;
  Workbench work = bench(Method::kAuto);
  referee = [](double /*log_ratio*/) { return false; };
  const std::vector<int> blocks = work.blocks_of(window_of(work));
  for (const int block : {blocks.front(), blocks.back()}) {
    const std::vector<int> nodes = work.nodes_of(block);
    const Gaussian exact = work.conditional(work.state, nodes);
    Eigen::MatrixXd white(nodes.size(), kDraws);
    for (int draw = 0; draw < kDraws; ++draw) {
      const State next = work.moved(window_of(work), block, draw);
      white.col(draw) =
          exact.root * (Eigen::VectorXd::Map(next.u.data(), std::ssize(next.u))(nodes) - exact.mean);
    }
    Eigen::MatrixXd excess = white * white.transpose() / kDraws;
    excess.diagonal() = (excess.diagonal().array() - 1) / std::numbers::sqrt2;
    EXPECT_LT(white.rowwise().mean().cwiseAbs().maxCoeff(), 5.5 / std::sqrt(kDraws));
    EXPECT_LT(excess.cwiseAbs().maxCoeff(), 5.5 / std::sqrt(kDraws));
  }
}

TEST_P(WindowMoves, HaveHatsThatLandTheirNormalDeviateAwayFromTheLeastEnergy) {
  Workbench work = bench(Method::kAuto);
  for (const Kernel kernel : {Kernel::kHat, Kernel::kKinkHat, Kernel::kLift}) {
    for (const int block : work.blocks_of(kernel)) {
      const State next = work.moved(kernel, block);
      State beyond = next;
      std::ranges::transform(next.u, work.state.u, beyond.u.begin(),
                             [](double to, double from) { return 2 * to - from; });
      const double slope = (work.joint_energy(beyond) - work.joint_energy(work.state)) / 2;
      const double curvature =
          work.joint_energy(beyond) - 2 * work.joint_energy(next) + work.joint_energy(work.state);
      const auto uniform = kernels::Stream<double>(1, 0, 0, block, kernels::Purpose::kMove).uniforms();
      const double deviate = kernels::NormalPair(uniform.at[0], uniform.at[1]).first;
      EXPECT_NEAR(std::abs(slope) / std::sqrt(curvature), std::abs(deviate), kRounding);
    }
  }
}

// The proposal is the prior, given u at the ends and v off the hat. So the ratio is the likelihood's, times
// that of the prior's density of the gap between the ends.
TEST_P(BridgeMoves, HaveTheRatioOfMetropolisAndHastings) {
  Workbench work = bench(Method::kAuto);
  const Grid& grid = work.problem.grid;
  const auto log_weight = [&](const State& at, const std::vector<int>& nodes) {
    const int first = modulo(nodes.front() - 1, grid.size);
    double variance = 0;
    for (int i = 0; i <= std::ssize(nodes); ++i) {
      const int cell = (first + i) % grid.size;
      const double weight = std::pow(work.model.epsilon.value_or(0), 2) +
                            std::pow((at.v[cell] + at.v[(cell + 1) % grid.size]) / 2, 2);
      variance += !grid.closed() && cell == grid.size - 1 ? 1e13 : 1 / weight;
    }
    const double gap = at.u[(nodes.back() + 1) % grid.size] - at.u[first];
    return -work.misfit(at) - (gap * gap / variance + std::log(variance)) / 2;
  };
  referee = [&](double one) {
    log_ratio = one;
    return true;
  };
  for (const int block : work.blocks_of(Kernel::kBridge)) {
    const State next = work.moved(Kernel::kBridge, block);
    const std::vector<int> nodes = work.nodes_of(block);
    EXPECT_NEAR(log_ratio, log_weight(next, nodes) - log_weight(work.state, nodes), kRounding);
  }
}

// A slice takes care of the misfit, which the quadrature tests hold.
TEST_P(AtomMoves, HaveRatiosThatAddUpToTheChangeOfThePriorsEnergy) {
  Workbench work = bench(Method::kAuto);
  for (const int block : work.blocks_of(Kernel::kAtoms)) {
    follow_moves();
    const State next = work.moved(Kernel::kAtoms, block);
    EXPECT_NE(next.u, work.state.u);
    EXPECT_NEAR(log_ratio, work.prior(work.state, work.model) - work.prior(next, work.model), kRounding);
  }
}

TEST_P(VetoedMoves, AreJudgedByWhatAFiniteQAdds) {
  Workbench work = bench(Method::kAuto);
  ModelOptions infinite = work.model;
  infinite.q = INFINITY;
  const auto added = [&](const State& at) { return work.prior(at, work.model) - work.prior(at, infinite); };
  referee = [&](double one) {
    log_ratio = one;  // the veto's comes last
    return true;
  };
  for (const Kernel kernel : {Kernel::kEdgeWindow, Kernel::kHat, Kernel::kLift, Kernel::kBridge}) {
    for (const int block : work.blocks_of(kernel)) {
      const State next = work.moved(kernel, block);
      EXPECT_NEAR(log_ratio, added(work.state) - added(next), kRounding);
    }
  }
}

constexpr const char* kHierarchical[] = {
    "--nodes 53 --epsilon 0.03 --v-scale 0.8", "--boundary zero --nodes 37 --epsilon 0.03",
    "--boundary periodic --nodes 47 --noise-correlation 0.6",
    "--boundary periodic --nodes 64 --measurement projection", "--boundary periodic --nodes 5"};
constexpr const char* kWeights[] = {"--prior tv",
                                    "--prior tv --boundary zero",
                                    "--prior cauchy --boundary periodic --nodes 7",
                                    "--prior cauchy --order 2 --scale 90",
                                    "--prior cauchy --order 2 --scale 90 --boundary zero",
                                    "--prior cauchy --order 2 --scale 90 --boundary periodic"};
constexpr const char* kBesov[] = {"--prior besov",
                                  "--prior besov --wavelet db2 --p 1.4 --smoothness 0.7 --boundary periodic",
                                  "--prior besov --p 3 --boundary zero"};
constexpr const char* kGaussian[] = {"--prior gaussian --order 3 --scale 900 --boundary zero",
                                     "--prior gaussian --order 1.3", "--prior matern --length 3 --mean 2"};
constexpr const char* kFiniteQ[] = {"--boundary periodic --epsilon 0.3 --q 1.5"};

INSTANTIATE_TEST_SUITE_P(Hierarchical, ScamMoves, ::testing::ValuesIn(kHierarchical), name_of);
INSTANTIATE_TEST_SUITE_P(FiniteQ, ScamMoves, ::testing::ValuesIn(kFiniteQ), name_of);
INSTANTIATE_TEST_SUITE_P(Weights, ScamMoves, ::testing::ValuesIn(kWeights), name_of);
INSTANTIATE_TEST_SUITE_P(Besov, ScamMoves, ::testing::ValuesIn(kBesov), name_of);
INSTANTIATE_TEST_SUITE_P(Gaussian, ScamMoves, ::testing::ValuesIn(kGaussian), name_of);
INSTANTIATE_TEST_SUITE_P(Hierarchical, WindowMoves, ::testing::ValuesIn(kHierarchical), name_of);
INSTANTIATE_TEST_SUITE_P(Weights, WindowMoves, ::testing::ValuesIn(kWeights), name_of);
INSTANTIATE_TEST_SUITE_P(, BridgeMoves, ::testing::ValuesIn(kHierarchical), name_of);
INSTANTIATE_TEST_SUITE_P(, AtomMoves, ::testing::ValuesIn(kBesov), name_of);
INSTANTIATE_TEST_SUITE_P(, VetoedMoves, ::testing::ValuesIn(kFiniteQ), name_of);

TEST(EdgeProposal, DrawsFromTheDensityThatItStates) {
  constexpr int kPoints = 400'000;
  const kernels::EdgeProposal<double> proposal(make_edges<double>({.epsilon = 0.01}, 64), {0.4, 2.5}, -1.7,
                                               0.6);
  for (const auto& [low, high] :
       {std::pair{-6.0, -1.8}, {-1.8, -1.69}, {-1.69, 0.59}, {0.59, 0.62}, {0.62, 4.0}}) {
    double drawn = 0;
    double stated = 0;
    for (int i = 0; i < kPoints; ++i) {
      const double share = (i + 0.5) / kPoints;
      const double t = proposal.draw(share);
      drawn += t > low && t < high ? 1.0 / kPoints : 0;
      stated += proposal.density(std::lerp(low, high, share)) * (high - low) / kPoints;
    }
    EXPECT_NEAR(drawn, stated, 2e-5);
  }
}

}  // namespace
}  // namespace jumpwise::testing

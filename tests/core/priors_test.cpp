// Each prior's posterior against an answer found another way, and the pitfalls that all must avoid.
#include <gmock/gmock.h>

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/random/sobol.hpp>
#include <cmath>

#include "core/plain_density.hpp"
#include "core/signals.hpp"
#include "jumpwise/catalogue.hpp"
#include "jumpwise/mode.hpp"
#include "model/make_problem.hpp"
#include "priors/wavelets.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// To 4.5 times the tolerance, which all the comparisons here pass together but for one seed in 500.
void expect_moments(const Result& result, const Eigen::VectorXd& mean, const Eigen::VectorXd& sd) {
  EXPECT_TRUE(result.converged);
  for (int node = 0; node < mean.size(); ++node) {
    EXPECT_NEAR(result.u.mean[node], mean[node], 4.5 * result.run.tolerance * sd[node]) << node;
    EXPECT_NEAR(result.u.sd[node], sd[node], 4.5 * result.run.tolerance * sd[node]) << node;
  }
}

class ClosedForm : public ::testing::TestWithParam<const char*> {};

TEST_P(ClosedForm, IsWhatSampleAndMapFind) {
  const Signal signal = measure(steps, {.samples = 29, .blur = 1});
  ModelOptions model = options(std::string("--blur 1 --noise 0.05 --nodes 35 ") + GetParam());
  const Problem problem =
      with_correlation(make_independent_problem(signal, model), model.noise_correlation.value_or(0));
  const auto energy = [&](const Eigen::VectorXd& u) {
    const Eigen::VectorXd centred = u.array() - problem.level;
    return plain_misfit(problem, 0.05, {centred.begin(), centred.end()}) +
           plain_prior(model, problem.grid, {u.begin(), u.end()});
  };
  const Gaussian exact(energy, Eigen::VectorXd::Zero(problem.grid.size));
  const auto reported = Eigen::seqN(problem.grid.margin, 35);
  const Eigen::VectorXd mean = exact.mean(reported);
  expect_moments(sample(signal, model, seeded(0.01)), mean, exact.sd(reported));
  EXPECT_THAT(find_mode(signal, model).u, Pointwise(DoubleNear(1e-4), Values(mean.begin(), mean.end())));
}

INSTANTIATE_TEST_SUITE_P(, ClosedForm,
                         ::testing::Values("--prior gaussian --scale 2",
                                           "--prior gaussian --scale 5 --order 0",
                                           "--prior gaussian --scale 50 --order 2 --boundary zero",
                                           "--prior gaussian --scale 2000 --order 3 --noise-correlation 0.5",
                                           "--prior gaussian --scale 1e5 --order 4 --boundary periodic",
                                           "--prior gaussian --scale 1 --order 0.6 --boundary periodic",
                                           "--prior gaussian --scale 9 --order 1.5",
                                           "--prior gaussian --scale 200 --order 2.4 --boundary zero",
                                           "--prior matern --scale 0.5 --length 3 --mean -1",
                                           "--prior matern --scale 0.5 --length 9 --mean 1 --boundary zero",
                                           "--prior besov --scale 1 --p 2 --wavelet db2 --boundary periodic"),
                         name_of);

class Quadrature : public ::testing::TestWithParam<const char*> {};

// Each node is measured directly, so Sobol points can follow the likelihood, and leave the prior as the
// integrand.
TEST_P(Quadrature, IsWhatBothMethodsFindOnATinyGrid) {
  constexpr int kPoints = 1 << 19;
  constexpr double kNoise = 0.5;
  constexpr double kSpreadOfV = 0.8;
  ModelOptions model = options(std::string("--noise 0.5 ") + GetParam());
  const int nodes = model.nodes.value_or(0);
  Signal signal{{0, 1, 2, 3, 4}, {0.3, 1.6, 1.2, -0.4, 0.1}};
  signal.x.resize(nodes);
  signal.values.resize(nodes);
  model.instrument = matrix_of(nodes, nodes, [](int row, int column) { return row == column ? 1 : 0; });
  const Grid grid = make_independent_problem(signal, model).grid;

  const int fields = model.prior == "hierarchical" ? 2 : 1;
  boost::random::sobol sobol(fields * nodes);
  const auto deviate = [&] {
    return quantile(boost::math::normal(), (static_cast<double>(sobol() >> 12) + 0.5) / 0x1p52);
  };
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(nodes);
  Eigen::ArrayXd squares = sums;
  double mass = 0;
  for (int point = 0; point < kPoints; ++point) {
    Values u = signal.values;
    for (double& value : u) value += kNoise * deviate();
    Values v(fields == 2 ? nodes : 0);
    double energy = 0;
    for (double& value : v) {
      value = 1 + kSpreadOfV * deviate();
      energy -= std::pow((value - 1) / kSpreadOfV, 2) / 2;
    }
    if (std::ranges::min(u) < model.min.value_or(-INFINITY) ||
        std::ranges::max(u) > model.max.value_or(INFINITY))
      continue;
    const double weight = std::exp(-energy - plain_prior(model, grid, u, v));
    sums += weight * Eigen::ArrayXd::Map(u.data(), nodes);
    squares += weight * Eigen::ArrayXd::Map(u.data(), nodes).square();
    mass += weight;
  }

  RunOptions run = seeded(0.005);
  for (const Method method : {Method::kAuto, Method::kScam}) {
    run.method = method;
    expect_moments(sample(signal, model, run), sums / mass, (squares / mass - (sums / mass).square()).sqrt());
  }
}

INSTANTIATE_TEST_SUITE_P(
    , Quadrature,
    ::testing::Values(
        "--nodes 4 --prior tv --scale 0.5",
        "--nodes 3 --prior tv --scale 1 --boundary periodic --min 0.2 --max 1.4",
        "--nodes 5 --prior cauchy --scale 2 --boundary zero", "--nodes 4 --prior cauchy --scale 1 --min 0",
        "--nodes 5 --prior cauchy --order 2 --scale 15",
        "--nodes 5 --prior cauchy --order 2 --scale 20 --boundary periodic --max 1.5",
        "--nodes 3 --prior cauchy --order 2 --scale 5 --boundary zero", "--nodes 4 --prior besov --scale 0.4",
        "--nodes 4 --prior besov --scale 0.5 --wavelet db2 --p 1.5 --min 0",
        "--nodes 4 --prior besov --scale 0.7 --p 4", "--nodes 4 --prior gaussian --scale 2 --min 0 --max 1.3",
        "--nodes 3 --prior matern --scale 1 --length 1 --mean 0 --max 1",
        "--nodes 3 --scale 1.5 --epsilon 0.15 --v-scale 0.5 --min 0.3",
        "--nodes 3 --scale 1.5 --epsilon 0.15 --v-scale 0.5 --boundary zero --max 1.2",
        "--nodes 3 --scale 1.5 --epsilon 0.6 --v-scale 0.3 --q 1.1 --boundary periodic --min 0.2"),
    name_of);

// Daubechies, Ten Lectures on Wavelets, table 6.1.
TEST(Wavelets, HaveThePublishedFilters) {
  EXPECT_THAT(daubechies_filter(2), Pointwise(DoubleNear(1e-12), {0.4829629131445341, 0.8365163037378077,
                                                                  0.2241438680420134, -0.1294095225512603}));
  EXPECT_THAT(daubechies_filter(4),
              Pointwise(DoubleNear(1e-10),
                        {0.2303778133088964, 0.7148465705529154, 0.6308807679298587, -0.0279837694168599,
                         -0.1870348117190931, 0.0308413818355607, 0.0328830116668852, -0.0105974017850690}));
}

TEST(Wavelets, AreOrthonormalAndEachInEveryGrouping) {
  for (const int size : {2, 8, 64, 512}) {
    for (const int moments : {1, 3, kMostVanishingMoments}) {
      const Sparse basis = wavelet_basis(1, size, daubechies_filter(moments)).columns;
      EXPECT_TRUE(Eigen::MatrixXd(basis.transpose() * basis).isIdentity(1e-12)) << size << ' ' << moments;
    }
    for (const auto& grouping : wavelet_groupings(size)) {
      std::vector<int> uses(size);
      for (const AtomGroup& group : grouping)
        for (const int column : group) ++uses[column];
      EXPECT_THAT(uses, ::testing::Each(1));
    }
  }
}

class EveryPrior : public ::testing::TestWithParam<const char*> {};

double mean_error(const Result& result, const Shape& shape, int samples) {
  double error = 0;
  for (std::size_t i = 0; i < result.x.size(); ++i)
    error += std::abs(result.u.mean[i] - shape((result.x[i] + 0.5) / samples));
  return error / static_cast<double>(result.x.size());
}

TEST_P(EveryPrior, FindsItsScaleAndTheSameAnswerInAnyUnits) {
  const Signal signal = measure(steps, {.samples = 101, .blur = 1.5});
  ModelOptions model = options(GetParam());
  model.blur = 1.5;
  const Result plain = sample(signal, model, seeded());
  EXPECT_TRUE(plain.converged);
  EXPECT_NEAR(plain.model.noise.value_or(0), 0.05, 0.02);
  EXPECT_LT(mean_error(plain, steps, 101), 0.12);

  Signal other = signal;
  for (double& value : other.values) value = 1e-6 * (value - 500);
  for (double& x : other.x) x *= 1e3;
  model.blur *= 1e3;
  const Result scaled = sample(other, model, seeded());
  for (std::size_t i = 0; i < signal.x.size(); ++i)
    EXPECT_NEAR(1e6 * scaled.u.mean[i] + 500, plain.u.mean[i], 0.5 * plain.u.sd[i]);
}

TEST_P(EveryPrior, DoesNotRingAtTheEndsOfARampOfAwkwardSize) {
  const Shape ramp = [](double t) { return t - 0.7; };
  for (const int nodes : {53, 131}) {
    ModelOptions model = options(GetParam());
    model.blur = 2;
    model.nodes = nodes;
    const Result result = sample(measure(ramp, {.samples = 127, .blur = 2, .noise = 0.01}), model, seeded());
    EXPECT_LT(mean_error(result, ramp, 127), 0.03);
    for (const int i : {0, 1, 2, 3, nodes - 4, nodes - 3, nodes - 2, nodes - 1})
      EXPECT_NEAR(result.u.mean[i], ramp((result.x[i] + 0.5) / 127), 0.07) << i;
  }
}

TEST_P(EveryPrior, TakesThreeSamplesAndWidensWhereOneIsMissing) {
  const ModelOptions model = options(std::string("--noise 0.01 --scale 3 ") + GetParam());
  const Result result = sample({{0, 1, 2}, {-1, NAN, -1.2}}, model, seeded());
  EXPECT_TRUE(result.converged);
  EXPECT_NEAR(result.u.mean[2], -1.2, 0.01);
  EXPECT_GT(result.u_hi[1] - result.u_lo[1], 2 * (result.u_hi[0] - result.u_lo[0]));
}

TEST_P(EveryPrior, KeepsItsBoundsAndRepeatsOnAnyThreads) {
  const Signal signal = measure(steps, {.samples = 80, .blur = 1});
  const ModelOptions model = options(std::string("--blur 1 --min 0 --max 1.45 ") + GetParam());
  RunOptions run = seeded(0.07);
  run.threads = 1;
  const Result result = sample(signal, model, run);
  EXPECT_TRUE(result.converged);
  EXPECT_GT(std::ranges::min(result.u.mean), 0);
  EXPECT_LT(std::ranges::max(result.u.mean), 1.45);
  run.threads = 2;
  EXPECT_EQ(sample(signal, result.model, run).u.mean, result.u.mean);
}

INSTANTIATE_TEST_SUITE_P(, EveryPrior,
                         ::testing::Values("--prior hierarchical", "--prior tv", "--prior cauchy",
                                           "--prior cauchy --order 2", "--prior besov",
                                           "--prior besov --wavelet db3 --p 1.5", "--prior gaussian",
                                           "--prior gaussian --order 1.5", "--prior matern"),
                         name_of);

TEST(Priors, RefuseWhatDoesNotFitAndNameIt) {
  const Signal signal = measure(steps, {.samples = 20});
  for (const auto& [words, named] :
       {std::pair{"--prior tv --epsilon 0.1", "--epsilon"},
        {"--prior cauchy --order 3", "--order"},
        {"--prior besov --p 0.5", "--p"},
        {"--prior besov --wavelet db99", "--wavelet"},
        {"--q 2", "periodic"},
        {"--q 1 --boundary periodic", "--q"},
        {"--prior huber", "matern"},
        {"--min 2 --max 1", "--max"},
        {"--prior gaussian --order 0.5 --nodes 9000", "--nodes"},
        {"--prior gaussian --order 7 --nodes 5000 --scale 1", "double precision"}})
    EXPECT_THAT([&] { sample(signal, options(words)); },
                ::testing::ThrowsMessage<InputError>(HasSubstr(named)))
        << words;
}

TEST(Priors, ListOnlyOptionsThatExist) {
  for (const PriorInfo& prior : list_priors())
    for (const std::string_view name : prior.options)
      EXPECT_EQ(std::ranges::count(list_prior_options(), name, &PriorOption::name), 1) << name;
}

}  // namespace
}  // namespace jumpwise::testing

// The images' densities against their plain statement, and the sampler against a plain one.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "imaging/image_model.hpp"
#include "imaging/plain_image.hpp"
#include "imaging/views.hpp"
#include "jumpwise/sample.hpp"
#include "model/make_problem.hpp"
#include "model/prior_terms.hpp"
#include "support/reference_case.hpp"
#include "support/runs.hpp"

namespace jumpwise::testing {
namespace {

constexpr int kData = 6;

/// Each of a few data sees a few pixels.
ModelOptions small_model(const std::string& options, ImageSize shape, bool masked) {
  std::istringstream words(options + " --noise 0.3");
  ModelOptions model = read_options(words);
  model.shape = shape;
  model.instrument = {"matrix", matrix_of({kData, shape.rows * shape.columns}, [](int row, int column) {
                        return (row + column) % 3 == 0 || row == column ? 0.3 + speckle(row, column) : 0;
                      })};
  if (masked)
    model.support =
        matrix_of(shape, [](int row, int column) { return row + column == 2 && row > 0 ? 0 : 1; });
  return model;
}

Signal small_data() { return {{0, 1, 2, 3, 4, 5}, {1.9, 0.4, 1.2, 2.2, 0.1, 1.5}}; }

TEST(ImagePriors, HaveTheStatedEnergies) {
  for (const std::string prior :
       {"tv", "tv --isotropic", "cauchy", "cauchy --isotropic", "cauchy --order 2", "gaussian",
        "gaussian --order 2", "matern --length 1.7 --mean 0.4", "besov", "besov --p 1.4 --smoothness 0.7"}) {
    for (const std::string boundary : {"free", "periodic", "zero"}) {
      for (const auto& [shape, masked] : {std::pair{ImageSize{4, 16}, false}, {{8, 4}, true}}) {
        const std::string options = fmt::format("--scale 0.6 --boundary {} --prior {}", boundary, prior);
        SCOPED_TRACE(options + (masked ? " masked" : ""));
        ModelOptions model = small_model(options, shape, masked);
        const Problem problem = make_independent_problem(small_data(), model);
        // A support may take a constant out of the energy.
        const auto excess = [&](int seed) {
          std::vector<double> u(problem.grid.size);
          for (int node = 0; node < problem.grid.size; ++node) u[node] = speckle(seed, node);
          const Vector terms = problem.prior.terms->matrix * (view(u).array() - problem.level).matrix() -
                               view(problem.term_offsets());
          return energy_of_terms(problem.prior, terms / (0.6 * problem.prior.unit)) -
                 plain_prior_energy(model, problem.image->raster.image_of(u));
        };
        EXPECT_NEAR(excess(1), masked ? excess(2) : 0, 1e-8);
      }
    }
  }
}

/// Its square is the graph Laplacian, whose form is the sum of squared differences.
TEST(ImagePriors, AFractionalOrderNearsTheWholeOne) {
  std::vector<double> energies;
  for (const std::string order : {"1", "1.0000001"}) {
    ModelOptions model = small_model("--prior gaussian --order " + order, {5, 7}, false);
    const Prior prior = make_independent_problem(small_data(), model).prior;
    energies.push_back(energy_of_terms(
        prior,
        prior.terms->matrix * Vector::LinSpaced(35, 1, 9).array().square().sin().matrix() / prior.unit));
  }
  EXPECT_NEAR(energies[1] / energies[0], 1, 1e-5);
}

class SmallImage : public ::testing::TestWithParam<std::pair<const char*, bool>> {};

/// With 8 pixels and 39 degrees of freedom, a right sampler fails one of these about once in 2000.
TEST_P(SmallImage, HasThePlainSamplersMoments) {
  const ModelOptions model = small_model(GetParam().first, {2, 4}, GetParam().second);
  const Result result = sample(small_data(), model, seeded(0.005));
  const PlainMoments plain = plain_moments(result.model, small_data().values, 100'000);
  EXPECT_TRUE(result.converged);
  for (std::size_t pixel = 0; pixel < plain.mean.size(); ++pixel) {
    EXPECT_NEAR(result.u.mean[pixel], plain.mean[pixel],
                4.5 * std::hypot(plain.mcse[pixel], result.u.mcse[pixel]))
        << pixel;
    EXPECT_NEAR(result.u.sd[pixel], plain.sd[pixel], 0.05 * plain.sd[pixel]) << pixel;
  }
}

INSTANTIATE_TEST_SUITE_P(, SmallImage,
                         ::testing::ValuesIn(std::vector<std::pair<const char*, bool>>{
                             {"--prior tv --scale 0.1 --boundary zero", false},
                             {"--prior tv --isotropic --scale 0.05 --min 0.1 --max 0.9", true},
                             {"--prior cauchy --scale 0.8 --min 0", false},
                             {"--prior cauchy --isotropic --scale 0.8", true},
                             {"--prior cauchy --order 2 --scale 4 --boundary periodic --min -0.2 --max 1",
                              false},
                             {"--prior gaussian --scale 0.3 --max 0.8", false},
                             {"--prior matern --scale 0.5 --length 1 --mean 0.3", true},
                             {"--prior besov --scale 0.1", false},
                             {"--prior besov --scale 0.1 --p 1.5", false},
                             {"--prior besov --scale 0.1 --p 3 --min 0", true}}));

class KnownImage : public ::testing::TestWithParam<const char*> {};

TEST_P(KnownImage, IsFound) {
  constexpr double kTolerance = 0.01;
  const ReferenceCase known = load_case(case_folder(GetParam()));
  const Result result = sample(known.signal, known.model, seeded(kTolerance));
  const Verdict verdict = compare(result, known, kTolerance);
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(verdict.passed) << verdict.figures;
}

INSTANTIATE_TEST_SUITE_P(, KnownImage,
                         ::testing::Values("ct-gaussian", "ct-tv", "ct-tv-isotropic", "ct-tv-bounded",
                                           "ct-cauchy-isotropic", "image-psf-tv"));

}  // namespace
}  // namespace jumpwise::testing

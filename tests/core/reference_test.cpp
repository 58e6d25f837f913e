// Whole runs against known posteriors, and on real measurements.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string_view>

#include "api/sample_on.hpp"
#include "core/signals.hpp"
#include "cpu/cpu_backend.hpp"
#include "files/source.hpp"
#include "files/table_signal.hpp"
#include "support/reference_case.hpp"

namespace jumpwise::testing {
namespace {

void expect_reference(const Result& result, const ReferenceCase& known) {
  const Verdict verdict = compare(result, known, result.run.tolerance);
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(verdict.passed) << verdict.figures;
}

class KnownPosterior : public ::testing::TestWithParam<std::pair<const char*, double>> {};

TEST_P(KnownPosterior, IsFound) {
  const ReferenceCase known = load_case(case_folder(GetParam().first));
  expect_reference(sample(known.signal, known.model, seeded(GetParam().second)), known);
}

INSTANTIATE_TEST_SUITE_P(
    , KnownPosterior,
    ::testing::Values(std::pair{"soft-edges-32", 0.01}, std::pair{"paper-64-1e-3", 0.01},
                      std::pair{"paper-64-3e-4", 0.03}, std::pair{"paper-128-1e-3", 0.01},
                      std::pair{"paper-128-3e-4", 0.01}, std::pair{"paper-256-1e-3", 0.01},
                      std::pair{"paper-256-3e-4", 0.01}, std::pair{"low-noise-256", 0.01},
                      std::pair{"tv-256", 0.01}, std::pair{"cauchy-256", 0.01},
                      std::pair{"besov-haar-128", 0.01}, std::pair{"matern-128", 0.01},
                      std::pair{"gaussian-wide-blur-64", 0.01}, std::pair{"own-matrix-150", 0.01},
                      std::pair{"finite-q-32", 0.01}, std::pair{"paper-1024-1e-3", 0.02},
                      std::pair{"paper-4096-1e-3", 0.03}),
    [](const auto& test) { return name_of({test.param.first, test.index}); });

TEST(InstructionSets, EachFindsThePapersPosterior) {
  const ReferenceCase known = load_case(case_folder("paper-128-1e-3"));
  for (const InstructionSet& set : supported_instruction_sets()) {
    SCOPED_TRACE(set.name);
    expect_reference(sample_on(CpuBackend(2, set), known.signal, known.model, seeded(0.02)), known);
  }
}

TEST(Scam, FindsSoftEdges) {
  const ReferenceCase known = load_case(case_folder("soft-edges-32"));
  RunOptions run = seeded(0.01);
  run.method = Method::kScam;
  expect_reference(sample(known.signal, known.model, run), known);
}

TEST(Scam, IsKnownToBeStuckOnThePapersProblem) {
  const ReferenceCase known = load_case(case_folder("paper-256-1e-3"));
  RunOptions run = fixed_work(32, 10'000, 30'000);
  run.method = Method::kScam;
  run.tolerance = 0.5;
  const Result result = sample(known.signal, known.model, run);
  EXPECT_FALSE(result.converged);
  EXPECT_FALSE(result.warnings.empty());
}

/// These data are other people's, and are not in the repository.
class RealData : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder_)) GTEST_SKIP() << "There is no " << folder_;
  }

  Result sample_file(const char* name, const ModelOptions& model, int seed = 1) const {
    RunOptions run = seeded();
    run.seed = seed;
    return sample(choose_signal(read_table(Source{(folder_ / name).string(), {}}), {}, "").signal, model,
                  run);
  }

 private:
  std::filesystem::path folder_ = JUMPWISE_SOURCE_DIR "/../shared/data";
};

TEST_F(RealData, TheWellLogHasItsMainChangePoints) {
  const Result result = sample_file("well-log/well_log.csv", {});
  EXPECT_TRUE(result.converged);
  EXPECT_LE(result.jumps.size(), 80);
  for (const double x : {1074, 1530, 1686, 1866, 2058, 2412, 2472, 2532, 2592})
    EXPECT_TRUE(std::ranges::any_of(result.jumps, [&](const Jump& jump) {
      return std::abs(jump.x - x) <= 30;
    })) << x;
}

TEST_F(RealData, TheBarcodeHasAllItsEdgesAndNoOthers) {
  constexpr std::string_view kInk =
      "0101000110101110110001101010111101011110010011010101100110100001010010001110010100001010010001010";
  constexpr double kModule = 25.03;
  ModelOptions model = blurred_by(8.8);
  for (const int seed : {2, 10, 13}) {
    if (seed == 13) model.epsilon = 0.001;
    Result result = sample_file("barcode/scanline.csv", model, seed);
    model = result.model;
    EXPECT_TRUE(result.converged);
    for (int i = 0; i + 1 < std::ssize(kInk); ++i) {
      if (kInk[i] == kInk[i + 1]) continue;
      const auto matches = [&](const Jump& jump) {
        return std::abs(jump.x - (269 + kModule * i)) <= kModule / 3 && (jump.size > 0) == (kInk[i] == '1');
      };
      EXPECT_EQ(std::erase_if(result.jumps, matches), 1) << "module " << i;
    }
    for (const Jump& other : result.jumps) EXPECT_LE(std::abs(other.size), 26);
  }
}

}  // namespace
}  // namespace jumpwise::testing

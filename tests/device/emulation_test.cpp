// The device's code on the CPU, under AddressSanitizer and UndefinedBehaviorSanitizer.
#include <gtest/gtest.h>

#include <set>

#include "api/sample_on.hpp"
#include "device/emulated_backend.hpp"
#include "device/scenario.hpp"
#include "support/reference_case.hpp"

namespace jumpwise::testing {
namespace {

using kernels::Kernel;
using kernels::Launch;

void expect_reference(const std::string& name, Method method, double tolerance) {
  const ReferenceCase known = load_case(case_folder(name));
  RunOptions run;
  run.tolerance = tolerance;
  run.method = method;
  run.seed = 1;
  const Result result = sample_on(EmulatedBackend(), known.signal, known.model, run);
  const Verdict verdict = compare(result, known, tolerance);
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(verdict.passed) << verdict.figures;
}

TEST(EmulatedGpu, SamplesSoftEdges) { expect_reference("soft-edges-32", Method::kAuto, 0.02); }
TEST(EmulatedGpu, SamplesSoftEdgesWithScam) { expect_reference("soft-edges-32", Method::kScam, 0.02); }
TEST(EmulatedGpu, SamplesThePapersProblem) { expect_reference("paper-128-1e-3", Method::kAuto, 0.05); }

TEST(EmulatedGpu, SamplesTheOtherPriors) {
  for (const char* name : {"tv-256", "besov-haar-128", "matern-128", "own-matrix-150", "finite-q-32"}) {
    SCOPED_TRACE(name);
    expect_reference(name, Method::kAuto, 0.05);
  }
}

TEST(EmulatedGpu, SamplesImages) {
  for (const char* name : {"ct-tv-bounded", "ct-cauchy-isotropic", "image-psf-tv"}) {
    SCOPED_TRACE(name);
    expect_reference(name, Method::kAuto, 0.05);
  }
}

class EmulatedLaunches : public ::testing::TestWithParam<Scenario> {};

TEST_P(EmulatedLaunches, GiveTheSameBytesInAnyOrder) {
  const Rig rig(GetParam());
  EXPECT_TRUE(rig.run(EmulatedBackend({.shuffle = 1})) == rig.run(EmulatedBackend({.shuffle = 2})));
}

TEST_P(EmulatedLaunches, KeepOffEachOthersBlocks) { Rig(GetParam()).run(EmulatedBackend({.fences = true})); }

INSTANTIATE_TEST_SUITE_P(, EmulatedLaunches, ::testing::ValuesIn(scenarios()),
                         ::testing::PrintToStringParamName());

TEST(Scenarios, RunEveryMoveOnSeveralBlocksAtOnce) {
  std::set<Kernel> seen;
  for (const Scenario& scenario : scenarios()) {
    const Rig rig(scenario);
    for (const auto& sweep : rig.schedule.timetable.program)
      for (const Launch& launch : sweep)
        if (launch.blocks > 1 || launch.kernel == Kernel::kLift || launch.kernel == Kernel::kRingSums ||
            launch.kernel == Kernel::kNestedScam)
          seen.insert(launch.kernel);
  }
  for (int kernel = 0; kernel < static_cast<int>(Kernel::kTallyNodes); ++kernel)
    EXPECT_TRUE(seen.contains(static_cast<Kernel>(kernel))) << "kernel " << kernel;
}

/// Runs all colours of a kernel as one launch.
void miscolour(Program& program, Kernel kernel) {
  for (auto& sweep : program) {
    std::vector<Launch> merged;
    for (const Launch& launch : sweep) {
      if (launch.kernel == kernel && !merged.empty() && merged.back().kernel == kernel)
        merged.back().blocks += launch.blocks;
      else
        merged.push_back(launch);
    }
    sweep = merged;
  }
}

TEST(Miscolouring, ChangesTheBytesWithTheOrder) {
  for (const auto& [method, kernel] :
       {std::pair{Method::kAuto, Kernel::kEdgeWindow}, {Method::kScam, Kernel::kScam}}) {
    Rig rig({.name = "", .method = method, .chains = 3});
    miscolour(rig.schedule.timetable.program, kernel);
    EXPECT_FALSE(rig.run(EmulatedBackend({.shuffle = 1})) == rig.run(EmulatedBackend({.shuffle = 2})));
  }
}

TEST(MiscolouringDeathTest, RunsIntoAFence) {
  Rig rig({.name = "", .chains = 3});
  miscolour(rig.schedule.timetable.program, Kernel::kAddToResidual);
  EXPECT_DEATH(rig.run(EmulatedBackend({.fences = true})), "use-after-poison");
}

TEST(Products, GiveWhatTheKernelsGive) {
  for (const Method method : {Method::kAuto, Method::kScam}) {
    for (const bool atoms : {false, true}) {
      Scenario scenario = dense_scenario(Precision::kDouble);
      scenario.method = method;
      if (atoms) scenario.adjust = [](ModelOptions& model) { model.prior = "gaussian"; };
      const Rig rig(scenario);
      const EmulatedBackend with_products;
      const Trace found = rig.run(with_products, 2);
      const Trace expected = rig.run(EmulatedBackend({.products = false}), 2);
      EXPECT_GT(with_products.products(), 2 * scenario.nodes / 32);
      EXPECT_LT(relative_difference(found.states, expected.states), 1e-8);
      EXPECT_LT(relative_difference(found.residuals, expected.residuals), 1e-8);
    }
  }
}

TEST(Products, LeaveBlocksWithSharesToTheKernels) {
  Scenario scenario = dense_scenario(Precision::kDouble);
  scenario.fine_grid = true;
  scenario.chains = 2;
  const Rig rig(scenario);
  EXPECT_LT(relative_difference(rig.run(EmulatedBackend(), 2).states,
                                rig.run(EmulatedBackend({.products = false}), 2).states),
            1e-8);
}

TEST(Products, AreNotForANarrowBlurOrASmallGrid) {
  Scenario narrow = dense_scenario(Precision::kSingle);
  narrow.blur = 0.005;
  narrow.chains = 2;
  const EmulatedBackend backend;
  Rig(narrow).run(backend, 1);
  Rig({.name = "", .chains = 2, .blur = 0.1}).run(backend, 1);
  EXPECT_EQ(backend.products(), 0);
}

}  // namespace
}  // namespace jumpwise::testing

// What every real back end must do. The GPU's tests skip where there is none; the CPU's keep the tests
// honest.
#include <gmock/gmock.h>

#include <numeric>
#include <tuple>

#include "api/open_device.hpp"
#include "cpu/cpu_backend.hpp"
#include "cuda_backend.hpp"
#include "device/scenario.hpp"
#include "jumpwise/errors.hpp"

namespace jumpwise::testing {
namespace {

class OnDevice : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "cuda") {
      const DeviceList gpus = list_cuda_devices();
      if (gpus.devices.empty()) GTEST_SKIP() << "No GPU: " << gpus.why_no_gpu;
    }
    backend = open_device(GetParam(), 2, 0);
  }

  /// In double precision a chain takes the same steps anywhere, and differs only by rounding.
  void expect_scalar_chains(const Rig& rig, int sweeps) const {
    constexpr double kRounding = 1e-6;
    const Trace found = rig.run(*backend, sweeps);
    const Trace expected = rig.run(CpuBackend(1, supported_instruction_sets().back()), sweeps);
    EXPECT_LT(relative_difference(found.states, expected.states), kRounding);
    EXPECT_LT(relative_difference(found.residuals, expected.residuals), kRounding);
    EXPECT_LT(relative_difference(found.energies, expected.energies), kRounding);
    EXPECT_LT(relative_difference(found.moments, expected.moments), kRounding);
    EXPECT_LT(relative_difference(found.intervals, expected.intervals), 1e-2);  // a draw may change bins
    EXPECT_DOUBLE_EQ(found.acceptance, expected.acceptance);
  }

  std::unique_ptr<Backend> backend;
};

TEST_P(OnDevice, MemoryStartsAtZeroAndCopiesEveryWay) {
  std::vector<int> values(100'003);
  std::iota(values.begin(), values.end(), 1);
  EXPECT_EQ(Buffer<int>(*backend, values).clone().read(0, values.size()), values);
  EXPECT_EQ(Buffer<int>(*backend, values.size()).read(0, values.size()), std::vector<int>(values.size()));
  EXPECT_TRUE(Buffer<int>(*backend, 0).clone().read(0, 0).empty());
}

TEST_P(OnDevice, RunsPassTheAuditAndRepeat) {
  for (const Scenario& scenario : scenarios()) {
    const Rig rig(scenario);
    EXPECT_TRUE(rig.run(*backend) == rig.run(*backend)) << scenario;
  }
}

TEST_P(OnDevice, RunsFollowTheScalarChains) {
  for (const Scenario& scenario : scenarios()) {
    SCOPED_TRACE(scenario);
    if (scenario.precision == Precision::kSingle) continue;
    // Between the walls of hidden bounds an image moves like a billiard ball: rounding grows a hundredfold a
    // sweep.
    const Rig rig(scenario);
    const bool chaotic = rig.problem.image && rig.problem.prior.potential.shape == kernels::Shape::kPower;
    expect_scalar_chains(rig, chaotic ? 2 : kCycle + 2);
  }
}

TEST_P(OnDevice, RunsWithADenseOperator) {
  const Rig single(dense_scenario(Precision::kSingle));
  EXPECT_TRUE(single.run(*backend, 2) == single.run(*backend, 2));
  expect_scalar_chains(Rig(dense_scenario(Precision::kDouble)), 2);
}

INSTANTIATE_TEST_SUITE_P(, OnDevice, ::testing::Values("cpu", "cuda"),
                         [](const auto& test) { return test.param; });

class OnGpu : public OnDevice {};

TEST_P(OnGpu, TooMuchMemoryIsAnErrorThatLeavesItUsable) {
  EXPECT_THAT([&] { backend->allocate(std::size_t{1} << 42); },
              ::testing::ThrowsMessage<MachineError>(::testing::HasSubstr("--chains")));
  Rig(scenarios().front()).run(*backend);
}

INSTANTIATE_TEST_SUITE_P(, OnGpu, ::testing::Values("cuda"), [](const auto& test) { return test.param; });

TEST(CudaDevices, AreListedOrTheirAbsenceIsExplained) {
  const DeviceList gpus = list_cuda_devices();
  EXPECT_NE(gpus.devices.empty(), gpus.why_no_gpu.empty());
  EXPECT_THROW(make_cuda_backend(1000), MachineError);
}

}  // namespace
}  // namespace jumpwise::testing

#include "core/workbench.hpp"

#include <array>
#include <cstring>

#include "jumpwise/kernels/metropolis.hpp"

template <>
inline auto jumpwise::kernels::accepts(const testing::Exact& /*uniform*/, const testing::Exact& factor,
                                       const testing::Exact& exponent) {
  return testing::referee(static_cast<double>((std::log(factor) + exponent) / 2));
}

#include "jumpwise/kernels/dispatch.hpp"

namespace jumpwise::testing {
namespace {

std::vector<Exact> tiled(const std::vector<double>& values) {
  std::vector<Exact> result(values.size() * kernels::kWarp);
  for (std::size_t i = 0; i < values.size(); ++i) result[i * kernels::kWarp] = values[i];
  return result;
}

std::vector<double> untiled(const std::vector<Exact>& values) {
  std::vector<double> result;
  for (std::size_t i = 0; i < values.size(); i += kernels::kWarp)
    result.push_back(static_cast<double>(values[i]));
  return result;
}

}  // namespace

State Workbench::moved(const std::vector<Step>& steps) {
  std::vector<Exact> u = tiled(state.u);
  std::vector<Exact> v = tiled(state.v);
  std::vector<Exact> residual = tiled(residuals_of(problem, parameters, state.u));
  double counts = 0;
  kernels::Workspace<Exact> space = space_;
  std::tie(space.u, space.v, space.residual) = std::tuple(u.data(), v.data(), residual.data());
  const std::array arrays = {&space.step,   &space.response,      &space.coefficients,
                             &space.terms,  &space.ring_sums,     &space.old_u,
                             &space.old_v,  &space.coarse_states, &space.coarse_responses,
                             &space.history};
  const std::size_t length =
      kernels::kScamHistory * (u.size() + residual.size()) +
      kernels::kWarp * (space.coarse.responses + space.coarse.slots * kernels::CoarseState<Exact>::kEntries);
  scratch_.resize(arrays.size() * length);
  std::memset(scratch_.data(), 0, std::span(scratch_).size_bytes());
  for (std::size_t i = 0; i < arrays.size(); ++i) *arrays[i] = &scratch_[i * length];
  space.tally.accepted = space.tally.proposed = &counts;
  for (const int upkeep : blocks_of(kernels::Kernel::kTerms))
    kernels::run_block<kernels::Kernel::kTerms, Exact>(space, 0, upkeep, {});
  for (const int upkeep : blocks_of(kernels::Kernel::kRingSums))
    kernels::run_block<kernels::Kernel::kRingSums, Exact>(space, 0, upkeep, {});
  for (const Step& step : steps)
    kernels::with_kernel(step.kernel, [&](auto which) {
      kernels::run_block<which(), Exact>(space, 0, step.block, {.sweep = step.sweep});
    });
  last_scratch = untiled({space.step, space.step + u.size()});

  State result{untiled(u), untiled(v)};
  EXPECT_THAT(untiled(residual),
              ::testing::Pointwise(::testing::DoubleNear(1e-8), residuals_of(problem, parameters, result.u)));
  return result;
}

}  // namespace jumpwise::testing

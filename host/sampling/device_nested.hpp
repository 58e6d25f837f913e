#pragma once

#include <limits>
#include <vector>

#include "sampling/device_lines.hpp"
#include "sampling/nested_tables.hpp"

namespace jumpwise {

/// The nested bases in the sampler's units and a back end's memory.
template <class Real>
class DeviceNested {
  /// The functions of v decay exponentially, so single precision needs under half of their length.
  static constexpr double kRounding = std::numeric_limits<Real>::epsilon() / 2;

 public:
  DeviceNested(const Backend& backend, const NestedTables& tables, double gain)
      : functions_(static_cast<int>(tables.u_functions.size())),
        u_functions_(backend, with_gain(tables.u_functions, gain)),
        hats_(backend, tables.hats),
        readers_(backend, tables.readers),
        responses_(backend, pruned(tables.responses, 0, gain)),
        effects_(backend, tables.effects),
        v_functions_(backend, pruned(tables.v_functions, kRounding)),
        v_cell_sums_(backend, pruned(tables.v_cell_sums, kRounding)) {}

  kernels::NestedBases<Real> view() const {
    return {functions_,        u_functions_.data(), hats_.view(),        readers_.view(),
            responses_.view(), effects_.view(),     v_functions_.view(), v_cell_sums_.view()};
  }

  std::size_t bytes() const {
    return u_functions_.bytes() + hats_.bytes() + readers_.bytes() + responses_.bytes() + effects_.bytes() +
           v_functions_.bytes() + v_cell_sums_.bytes();
  }

 private:
  static std::vector<kernels::LiftedHat<Real>> with_gain(
      const std::vector<kernels::LiftedHat<double>>& functions, double gain) {
    const auto in_data = [&](double product) { return static_cast<Real>(gain * gain * product); };
    std::vector<kernels::LiftedHat<Real>> result;
    result.reserve(functions.size());
    for (const auto& f : functions)
      result.push_back({static_cast<Real>(f.lift), static_cast<Real>(f.sum), in_data(f.hat_overlap),
                        in_data(f.overlap), in_data(f.misfit_curvature),
                        static_cast<Real>(f.prior_curvature)});
    return result;
  }

  int functions_;
  Buffer<kernels::LiftedHat<Real>> u_functions_;
  DeviceLines<Real> hats_, readers_, responses_, effects_, v_functions_, v_cell_sums_;
};

}  // namespace jumpwise

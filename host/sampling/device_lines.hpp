#pragma once

#include <algorithm>
#include <vector>

#include "imaging/stencil_matrix.hpp"
#include "sampling/backend.hpp"
#include "sampling/line_table.hpp"

namespace jumpwise {

template <class Real>
std::vector<Real> scaled(const std::vector<double>& values, double factor) {
  std::vector<Real> result(values.size());
  std::ranges::transform(values, result.begin(), [&](double x) { return static_cast<Real>(factor * x); });
  return result;
}

template <class Real>
class DeviceLines {
 public:
  DeviceLines(const Backend& backend, const LineTable& table)
      : starts_(backend, table.starts),
        stretches_(backend, table.stretches),
        values_(backend, scaled<Real>(table.values, 1)) {}

  kernels::SparseLines<Real> view() const { return {starts_.data(), stretches_.data(), values_.data()}; }
  std::size_t bytes() const { return starts_.bytes() + stretches_.bytes() + values_.bytes(); }

 private:
  Buffer<int> starts_;
  Buffer<kernels::Stretch> stretches_;
  Buffer<Real> values_;
};

class DeviceStencils {
 public:
  DeviceStencils(const Backend& backend, const StencilMatrix& matrix)
      : columns_(backend, matrix.stencils()), taps_(backend, matrix.taps()) {}

  kernels::Stencils view() const { return {columns_.data(), taps_.data()}; }
  std::size_t bytes() const { return columns_.bytes() + taps_.bytes(); }

 private:
  SharedTable<kernels::Stencil> columns_;
  SharedTable<kernels::Tap> taps_;
};

}  // namespace jumpwise

#pragma once

#include <algorithm>
#include <vector>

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

}  // namespace jumpwise

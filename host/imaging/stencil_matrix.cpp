#include "imaging/stencil_matrix.hpp"

#include <string_view>

namespace jumpwise {
namespace {

using kernels::Stencil;
using kernels::Tap;

std::string_view bytes_of(std::span<const Tap> taps) {
  return {reinterpret_cast<const char*>(taps.data()), taps.size_bytes()};
}

}  // namespace

StencilMatrix::StencilMatrix(int rows, bool repeats, std::size_t taps) : rows_(rows), repeats_(repeats) {
  taps_.reserve(taps);
}

void StencilMatrix::add_column(std::span<const Sighting> sightings) {
  Stencil stencil{.start = taps_.size(),
                  .taps = static_cast<int>(sightings.size()),
                  .first = sightings.empty() ? 0 : sightings.front().datum};
  taps_.resize(stencil.start + sightings.size());
  for (Tap* tap = taps_.data() + stencil.start; const auto& [datum, weight] : sightings) {
    *tap = {datum - stencil.first, static_cast<float>(weight)};
    stencil.squared_norm += kernels::square<double>(tap++->weight);
  }
  if (repeats_) {
    const std::string_view own = bytes_of(taps(stencil));
    const auto [twin, is_new] = columns_by_hash_.emplace(std::hash<std::string_view>()(own), columns());
    if (!is_new && bytes_of(taps(stencils_[twin->second])) == own) {
      taps_.resize(stencil.start);
      stencil.start = stencils_[twin->second].start;
    }
  }
  stencils_.push_back(stencil);
}

double StencilMatrix::entries() const {
  double sum = 0;
  for (const Stencil& stencil : stencils_) sum += stencil.taps;
  return sum;
}

double StencilMatrix::squared_norm() const {
  double sum = 0;
  for (const Stencil& stencil : stencils_) sum += stencil.squared_norm;
  return sum;
}

std::vector<double> StencilMatrix::operator*(std::span<const double> x) const {
  std::vector<double> y(rows_);
  for (int column = 0; column < columns(); ++column)
    for_each_entry(column, [&, times = x[column]](int row, double value) { y[row] += value * times; });
  return y;
}

std::vector<double> StencilMatrix::transposed_times(std::span<const double> y) const {
  std::vector<double> x(columns());
  for (int column = 0; column < columns(); ++column) {
    double sum = 0;
    for_each_entry(column, [&](int row, double value) { sum += value * y[row]; });
    x[column] = sum;
  }
  return x;
}

}  // namespace jumpwise

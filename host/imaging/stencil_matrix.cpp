#include "imaging/stencil_matrix.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "cpu/wide_loops.hpp"
#include "model/parallel.hpp"

namespace jumpwise {
namespace {

using kernels::Stencil;
using kernels::Tap;

std::string_view bytes_of(std::span<const Tap> taps) {
  return {reinterpret_cast<const char*>(taps.data()), taps.size_bytes()};
}

/// For `count` columns, each a row below the one before: y += columns * x.
JUMPWISE_WIDE_LOOPS void push_run(std::span<const Tap> taps, int count, const double* x,
                                  double* __restrict y) {
  for (const Tap tap : taps)
    for (int i = 0; i < count; ++i) y[tap.offset + i] += tap.weight * x[i];
}

/// x += columns' * y.
JUMPWISE_WIDE_LOOPS void pull_run(std::span<const Tap> taps, int count, const double* y,
                                  double* __restrict x) {
  for (const Tap tap : taps)
    for (int i = 0; i < count; ++i) x[i] += tap.weight * y[tap.offset + i];
}

void push(std::span<const Tap> taps, double x, double* y) {
#pragma GCC unroll 4
  for (const Tap& tap : taps) y[tap.offset] += tap.weight * x;
}

/// Two sums hide the latency of an addition.
double pull(std::span<const Tap> taps, const double* y) {
  const auto term = [&](std::size_t i) { return taps[i].weight * y[taps[i].offset]; };
  double even = taps.size() % 2 == 0 ? 0 : term(taps.size() - 1);
  double odd = 0;
  for (std::size_t i = 1; i < taps.size(); i += 2) {
    even += term(i - 1);
    odd += term(i);
  }
  return even + odd;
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
  entries_ += stencil.taps;
}

double StencilMatrix::squared_norm() const {
  double sum = 0;
  for (const Stencil& stencil : stencils_) sum += stencil.squared_norm;
  return sum;
}

int StencilMatrix::parts() const {
  // A part must repay the start of a thread, and the adding up of its own copy of the rows.
  constexpr double kLeastEntries = 250'000;
  constexpr double kMostParts = 16;
  return static_cast<int>(std::clamp(entries_ / std::max(kLeastEntries, 32.0 * rows_), 1.0, kMostParts));
}

template <class Visit>
void StencilMatrix::for_each_run(int part, const Visit& visit) const {
  const auto start_of = [&](std::int64_t which) { return static_cast<int>(which * columns() / parts()); };
  const int end = start_of(part + 1);
  for (int first = start_of(part), count = 0; first < end; first += count) {
    const Stencil& head = stencils_[first];
    const auto follows = [&](const Stencil& next) {
      return next.start == head.start && next.taps == head.taps && next.first == head.first + count;
    };
    for (count = 1; first + count < end && follows(stencils_[first + count]);) ++count;
    visit(first, count);
  }
}

std::vector<double> StencilMatrix::times(std::span<const double> x, int threads) const {
  std::vector<std::vector<double>> sums(parts());
  in_parallel(threads, parts(), [&](int part) {
    sums[part].resize(rows_);
    for_each_run(part, [&](int column, int count) {
      const Stencil& stencil = stencils_[column];
      double* y = sums[part].data() + stencil.first;
      if (count > 1)
        push_run(taps(stencil), count, &x[column], y);
      else if (x[column] != 0)
        push(taps(stencil), x[column], y);
    });
  });
  std::vector<double> y = std::move(sums.front());
  for (const std::vector<double>& sum : std::span(sums).subspan(1))
    std::ranges::transform(y, sum, y.begin(), std::plus{});
  return y;
}

std::vector<double> StencilMatrix::transposed_times(std::span<const double> y, int threads) const {
  std::vector<double> x(columns());
  in_parallel(threads, parts(), [&](int part) {
    for_each_run(part, [&](int column, int count) {
      const Stencil& stencil = stencils_[column];
      if (count > 1)
        pull_run(taps(stencil), count, y.data() + stencil.first, &x[column]);
      else
        x[column] = pull(taps(stencil), y.data() + stencil.first);
    });
  });
  return x;
}

}  // namespace jumpwise

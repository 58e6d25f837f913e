#include "imaging/stencil_matrix.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "cpu/crew.hpp"
#include "cpu/huge_pages.hpp"
#include "cpu/wide_loops.hpp"

namespace jumpwise {
namespace {

using kernels::Stencil;
using kernels::Tap;

std::string_view bytes_of(std::span<const Tap> taps) {
  return {reinterpret_cast<const char*>(taps.data()), taps.size_bytes()};
}

/// out[i] += the sum over the taps of weight * in[i + way * offset], for i below the count.
JUMPWISE_WIDE_LOOPS void correlate(std::span<const Tap> taps, int way, int count, const double* in,
                                   double* __restrict out) {
  std::size_t k = 0;
  for (; k + 4 <= taps.size(); k += 4) {
    const auto term = [&](int j, int i) {
      return taps[k + j].weight * in[std::ptrdiff_t{i} + way * taps[k + j].offset];
    };
    for (int i = 0; i < count; ++i) out[i] += (term(0, i) + term(1, i)) + (term(2, i) + term(3, i));
  }
  for (const Tap tap : taps.subspan(k))
    for (int i = 0; i < count; ++i) out[i] += tap.weight * in[std::ptrdiff_t{i} + way * tap.offset];
}

/// y += columns * x, where each column lies a row below the one before. Taps that lie close act together, on
/// x between zeros.
void push_run(std::span<const Tap> taps, std::span<const double> x, double* y) {
  constexpr int kReach = 32;
  std::vector<double> padded(x.size() + 2 * kReach);
  std::ranges::copy(x, padded.begin() + kReach);
  std::vector<Tap> close;
  for (std::size_t k = 0; k < taps.size(); close.clear()) {
    const int first = taps[k].offset;
    for (; k < taps.size() && taps[k].offset - first <= kReach; ++k)
      close.push_back({taps[k].offset - first, taps[k].weight});
    correlate(close, -1, static_cast<int>(x.size()) + close.back().offset, &padded[kReach], y + first);
  }
}

/// Calls visit(tap, its place in a cache line's worth). A scan's taps stream from memory, faster than the
/// processor thinks to fetch them.
template <class Visit>
void stream(std::span<const Tap> taps, const Visit& visit) {
  constexpr int kLine = 8;
  constexpr std::size_t kBytesAhead = 4096;
  const Tap* tap = taps.data();
  for (std::size_t lines = taps.size() / kLine; lines > 0; --lines) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie beyond the last tap.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(tap) + kBytesAhead));
#pragma GCC unroll 8
    for (int i = 0; i < kLine; ++i) visit(*tap++, i);
  }
  while (tap != taps.data() + taps.size()) visit(*tap++, 0);
}

/// Four sums hide the latency of an addition.
double pull(std::span<const Tap> taps, const double* y) {
  std::array<double, 4> sums{};
  stream(taps, [&](const Tap& tap, int place) { sums[place % 4] += tap.weight * y[tap.offset]; });
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

}  // namespace

StencilMatrix::StencilMatrix(int rows, bool repeats, std::size_t taps) : rows_(rows), repeats_(repeats) {
  taps_.reserve(taps);
  ask_for_huge_pages(taps_.data(), taps * sizeof(Tap));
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
  // A part must repay being handed over, and the adding up of its own copy of the rows.
  constexpr double kLeastEntries = 50'000;
  constexpr double kMostParts = 16;
  return static_cast<int>(std::clamp(entries_ / std::max(kLeastEntries, 24.0 * rows_), 1.0, kMostParts));
}

void StencilMatrix::for_each_part(Crew* crew, const std::function<void(int)>& work) const {
  Crew alone;
  (crew ? *crew : alone).run(parts(), work);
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
    if (head.taps > 0) visit(head, first, count);
  }
}

std::vector<double> StencilMatrix::times(std::span<const double> x, Crew* crew) const {
  std::vector<Share> shares(parts());
  for_each_part(crew, [&](int part) {
    constexpr int kManyRows = 1 << 15;
    shares[part] = repeats_ || rows_ < kManyRows ? share_of(part, x) : staggered_share_of(part, x);
  });
  std::vector<double> y(rows_);
  for (const auto& [first, sums] : shares)
    std::ranges::transform(sums, std::span(y).subspan(first), y.begin() + first, std::plus{});
  return y;
}

StencilMatrix::Share StencilMatrix::share_of(int part, std::span<const double> x) const {
  // Under a blur a part reaches few of the rows.
  int top = repeats_ ? rows_ : 0;
  int end = repeats_ ? 0 : rows_;
  if (repeats_)
    for_each_run(part, [&](const Stencil& stencil, int /*column*/, int count) {
      top = std::min(top, stencil.first);
      end = std::max(end, stencil.first + taps(stencil).back().offset + count);
    });
  std::vector<double> sums(std::max(end - top, 0));
  for_each_run(part, [&](const Stencil& stencil, int column, int count) {
    double* y = &sums[stencil.first - top];
    if (count > 1)
      push_run(taps(stencil), x.subspan(column, count), y);
    else if (const double times = x[column]; times != 0)
      stream(taps(stencil), [&](const Tap& tap, int /*place*/) { y[tap.offset] += tap.weight * times; });
  });
  return {top, std::move(sums)};
}

/// Views of 512 cells lie 4096 bytes apart, and so compete for one set of the cache, which halves the speed.
/// A gap after every 64 rows spreads them.
StencilMatrix::Share StencilMatrix::staggered_share_of(int part, std::span<const double> x) const {
  const auto staggered = [](unsigned row) { return row + row / 64; };
  std::vector<double> sums(staggered(rows_));
  for_each_run(part, [&](const Stencil& stencil, int column, int /*count*/) {
    if (const double times = x[column]; times != 0)
      stream(taps(stencil), [&, first = stencil.first](const Tap& tap, int /*place*/) {
        sums[staggered(first + tap.offset)] += tap.weight * times;
      });
  });
  for (int row = 0; row < rows_; ++row) sums[row] = sums[staggered(row)];
  sums.resize(rows_);
  return {0, std::move(sums)};
}

std::vector<double> StencilMatrix::transposed_times(std::span<const double> y, Crew* crew) const {
  std::vector<double> x(columns());
  for_each_part(crew, [&](int part) {
    for_each_run(part, [&](const Stencil& stencil, int column, int count) {
      if (count > 1)
        correlate(taps(stencil), 1, count, y.data() + stencil.first, &x[column]);
      else
        x[column] = pull(taps(stencil), y.data() + stencil.first);
    });
  });
  return x;
}

}  // namespace jumpwise

// Air is where the detector's ends read level, and the same from view to view.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include "imaging/findings.hpp"
#include "model/require.hpp"
#include "model/signal_facts.hpp"

namespace jumpwise {
namespace {

/// With fewer, the ends cannot be told from the middle.
constexpr int kLeastCells = 12;

double mean(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// The outermost cells on both sides of every view.
class Rims {
 public:
  /// Each is so many times narrower than the detector.
  Rims(const Sinogram& sinogram, int narrowness)
      : width_(std::max(1, sinogram.cells() / narrowness)),
        to_middle_(0.5 * sinogram.cells() / width_),
        noise_(sinogram.noise() / std::sqrt(width_)) {
    const auto add = [&](std::span<const double> outer, std::span<const double> inner) {
      rims_.push_back({mean(outer), mean(inner) - mean(outer)});
    };
    for (int view = 0; view < sinogram.views(); ++view) {
      const std::span<const double> row = sinogram.row(view);
      add(row.first(width_), row.subspan(width_, width_));
      add(row.last(width_), row.first(row.size() - width_).last(width_));
    }
  }

  double level() const { return median(&Rim::level); }
  /// The noise in that.
  double error() const { return 1.25 * noise_ / std::sqrt(rims_.size()); }
  /// How far their slope would climb or fall by the detector's middle, plus so many standard errors.
  double climb(double errors) const {
    return (std::abs(median(&Rim::rise)) + errors * std::numbers::sqrt2 * error()) * to_middle_;
  }

  /// Keeps those near the level at which they crowd most, and returns their share.
  double keep_commonest(double tolerance) {
    std::ranges::sort(rims_, {}, &Rim::level);
    const std::size_t all = rims_.size();
    const std::size_t crowd = std::max<std::size_t>(1, all / 8);
    const auto spread = [&](std::size_t first) { return rims_[first + crowd].level - rims_[first].level; };
    const std::size_t tightest = std::ranges::min(std::views::iota(std::size_t{0}, all - crowd), {}, spread);
    const double common = rims_[tightest + crowd / 2].level;
    std::erase_if(rims_,
                  [&](const Rim& rim) { return std::abs(rim.level - common) > tolerance + 4 * noise_; });
    return static_cast<double>(rims_.size()) / static_cast<double>(all);
  }

 private:
  struct Rim {
    double level = 0;
    double rise = 0;  ///< To as many cells further in.
  };

  double median(double Rim::* member) const {
    std::vector<double> values(rims_.size());
    std::ranges::transform(rims_, values.begin(), member);
    return quantile(std::move(values), 0.5);
  }

  int width_;
  double to_middle_;
  double noise_;
  std::vector<Rim> rims_;
};

/// A square sinogram's size cannot tell. But every view carries the same mass, and cells in air carry none.
void refuse_transposed(const Sinogram& sinogram) {
  const int size = sinogram.cells();
  if (sinogram.views() != size) return;
  const double air = mean(sinogram.row(0));
  std::vector<double> masses(size);
  for (int view = 0; view < size; ++view)
    for (int cell = 0; cell < size; ++cell) masses[cell] += (sinogram.row(view)[cell] - air) / size;
  const auto [least, most] = std::ranges::minmax(masses);
  const double noise = sinogram.noise() / std::sqrt(size);
  const bool transposed = least > std::max(0.8 * most, 0.05 * sinogram.contrast() + 10 * noise) &&
                          std::abs(mean(sinogram.row(size - 1)) - air) < 0.1 * least &&
                          2 * (air - sinogram.low()) < least + 6 * sinogram.noise();
  require(
      !transposed,
      "the sinogram's first and last rows are empty and its columns have equal sums, so it seems stored as "
      "(cell, angle); transpose it, to have a row an angle");
}

void refuse_intensities(const Sinogram& sinogram, const Rims& rims) {
  const double level = rims.level();
  const double dip = level - sinogram.low();
  const bool intensities = dip > std::max(2 * (sinogram.high() - level), 10 * sinogram.noise()) &&
                           sinogram.low() > -0.05 * level && rims.climb(-3) < 0.5 * dip;
  require(!intensities,
          "the sinogram is bright at the detector's ends ({:.3g}) and dark between them ({:.3g}), like raw "
          "counts or transmissions; give --flat, and --dark if there is one. If it is minus-log after all, "
          "give --air 0",
          level, sinogram.low());
}

}  // namespace

double find_air(const Sinogram& sinogram) {
  if (sinogram.cells() < kLeastCells || sinogram.views() == 0) return 0;
  refuse_transposed(sinogram);
  Rims rims(sinogram, 80);
  refuse_intensities(sinogram, rims);

  const double contrast = sinogram.contrast();
  const double share = rims.keep_commonest(0.01 * contrast);
  const double level = rims.level();
  if (std::abs(level) <= std::max(4 * rims.error(), 0.002 * contrast)) return 0;
  // A high level is more often an object that is wider than the detector, so the burden of proof turns.
  const bool in_air =
      std::abs(level) < 0.1 * contrast
          ? share >= 0.125 && rims.climb(-3) <= 0.1 * contrast
          : share >= 0.9 && std::min(rims.climb(3), Rims(sinogram, 20).climb(3)) < 0.1 * contrast;
  return in_air ? level : 0;
}

}  // namespace jumpwise

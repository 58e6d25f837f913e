// Whether the object reaches beyond the image, and how far.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "imaging/findings.hpp"
#include "model/signal_facts.hpp"

namespace jumpwise {
namespace {

/// An object that is cut off is taken to be at most so many times as wide as the detector sees. More of it
/// fits into the same margin, at a higher level.
constexpr double kMostWidening = 2;

/// Where the ray at a shadow's end runs, as distances from the axis along its outward normal.
struct Passage {
  double ray = 0;
  double image = 0;   ///< Of the image's furthest corner.
  double growth = 0;  ///< Of that, for each unit of margin.
};

/// Relative to their mean.
double spread(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += std::pow(value / mean - 1, 2);
  return std::sqrt(squares / count);
}

/// Every view of a whole object carries the same mass. So the image holds the object if that comes true once
/// each cut shadow goes on to the image's corner.
bool corners_hold_the_rest(const Sinogram& sinogram, std::span<const ShadowEnd> ends,
                           std::span<const Passage> passages, const Beam& beam) {
  std::vector<double> widths(beam.cells);
  for (int cell = 0; cell < beam.cells; ++cell)
    widths[cell] = beam.pitch * std::pow(beam.ray(cell).tilt.cos, 3);
  std::vector<double> seen(sinogram.views());
  for (int view = 0; view < sinogram.views(); ++view)
    seen[view] = std::transform_reduce(widths.begin(), widths.end(), sinogram.row(view).begin(), 0.0);
  std::vector<double> whole = seen;
  for (std::size_t i = 0; i < ends.size(); ++i)
    whole[ends[i].view] +=
        0.5 * ends[i].reading * std::max(passages[i].image - passages[i].ray - beam.pitch / 2, 0.0);
  return spread(whole) < 0.7 * spread(seen);
}

/// How much further than the detector's end a uniform disc would reach, with this reading there and the
/// view's highest in its middle.
double widening(const Sinogram& sinogram, const ShadowEnd& end) {
  const auto [least, most] = std::ranges::minmax(sinogram.row(end.view));
  const double ratio = end.reading / std::max(most, -least);
  return std::min(1.1 / std::sqrt(std::max(1 - ratio * ratio, 1e-9)), kMostWidening);
}

}  // namespace

double find_overhang(const Sinogram& sinogram, std::span<const ShadowEnd> ends, const Beam& beam,
                     ImageSize shape, double pixel) {
  std::vector<Passage> passages;
  std::ptrdiff_t beyond = 0;
  std::ptrdiff_t cut_at_border = 0;
  std::ptrdiff_t borders_in_sight = 0;
  for (const ShadowEnd& end : ends) {
    const auto passage_at = [&](double column) {
      const Ray ray = beam.ray(column);
      const Direction normal = beam.views[end.view].less(ray.tilt);
      const double across = std::abs(normal.cos);
      const double up = std::abs(normal.sin);
      return Passage{end.side * ray.offset, 0.5 * pixel * (shape.columns * across + shape.rows * up),
                     across + up};
    };
    const Passage& passage = passages.emplace_back(passage_at(end.column));
    const Passage outermost = passage_at(end.side < 0 ? -0.5 : beam.cells - 0.5);
    if (passage.ray > passage.image + 2 * beam.pitch) ++beyond;
    if (outermost.ray < 0.85 * outermost.image) continue;
    ++borders_in_sight;
    if (end.cut) ++cut_at_border;
  }
  const bool seen_beyond = 50 * beyond > std::ssize(ends);
  // A ray that is far inside the image's outline may be cut by its corners alone.
  const bool cut = runs_off(ends) && 50 * cut_at_border >= borders_in_sight;
  if (!seen_beyond && (!cut || corners_hold_the_rest(sinogram, ends, passages, beam))) return 0;

  std::vector<double> margins;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const double reach = passages[i].ray * (ends[i].cut ? widening(sinogram, ends[i]) : 1);
    margins.push_back((reach - passages[i].image) / (passages[i].growth * pixel));
  }
  return std::max(quantile(std::move(margins), 0.99), 0.0) + 2;
}

}  // namespace jumpwise

// A discrete convolution with the user's kernel, which is sampled like the data.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "imaging/axis_links.hpp"
#include "imaging/setting.hpp"
#include "instruments/kind.hpp"
#include "model/require.hpp"

namespace jumpwise::instruments {
namespace {

void scale_to_unit_sum(std::vector<double>& taps) {
  const double sum = std::reduce(taps.begin(), taps.end());
  const double bulk = std::transform_reduce(taps.begin(), taps.end(), 0.0, std::plus{},
                                            [](double tap) { return std::abs(tap); });
  require(bulk > 0, "--psf is all zeros");
  require(std::abs(sum) > 1e-6 * bulk,
          "--psf sums to zero, so it cannot be scaled to unit sum; give it as a --matrix");
  for (double& tap : taps) tap /= sum;
}

/// Row by row, and scaled to unit sum.
std::vector<double> taps_of(const Matrix& array) {
  require(area({array.rows, array.columns}) <= kMostMatrixEntries, "--psf is too large, at {} by {}",
          array.rows, array.columns);
  std::vector<double> taps(static_cast<std::size_t>(array.rows) * array.columns);
  for (const auto& [row, column, value] : array.entries) taps[row * array.columns + column] += value;
  scale_to_unit_sum(taps);
  return taps;
}

Response build(const InstrumentSetting& setting) {
  require(setting.even(), "--psf needs evenly spaced samples; mark those that are missing with NaN");
  require(std::min(setting.array.rows, setting.array.columns) == 1,
          "--psf must be one row or one column, not {} by {}", setting.array.rows, setting.array.columns);
  std::vector<double> taps = taps_of(setting.array);
  int origin = static_cast<int>(taps.size() / 2);
  if (setting.reversed) {
    std::ranges::reverse(taps);
    origin = static_cast<int>(taps.size()) - 1 - origin;
  }
  // Zeros at the ends are often padding to the data's length.
  while (taps.back() == 0) taps.pop_back();
  const auto zeros = std::ranges::find_if(taps, [](double tap) { return tap != 0; }) - taps.begin();
  taps.erase(taps.begin(), taps.begin() + zeros);
  origin -= static_cast<int>(zeros);
  const int length = static_cast<int>(taps.size());
  const int samples = setting.samples();
  const Grid grid = setting.grid(std::max(origin, length - 1 - origin) * setting.sample_spacing());

  // The convolution reads u on the samples' lattice, beyond their ends too.
  const double per_node = static_cast<double>(samples) / grid.reported;
  BandMatrix matrix(samples);
  for (int node = 0; node < grid.size; ++node) {
    const double centre = (node - grid.margin) * per_node;
    const int first_point = static_cast<int>(std::floor(centre - per_node)) + 1;
    std::vector<double> column;
    const bool seen = node >= grid.pinned() && node < grid.size - grid.padding;
    for (int point = first_point; seen && point < centre + per_node; ++point) {
      column.resize(point - first_point + length);
      const double hat = 1 - std::abs(point - centre) / per_node;
      for (int tap = 0; tap < length; ++tap) column[point - first_point + tap] += hat * taps[tap];
    }
    const int first_row = first_point - origin;
    const int size = static_cast<int>(column.size());
    const bool wraps = grid.boundary == Boundary::kPeriodic;
    const int begin = wraps ? 0 : std::clamp(-first_row, 0, size);
    const int end = wraps ? size : std::clamp(samples - first_row, begin, size);
    matrix.add_column(first_row + begin, std::span(column).subspan(begin, end - begin));
  }
  return {grid, std::move(matrix)};
}

double reach(const Matrix& array) {
  int first = std::max(array.rows, array.columns);
  int last = 0;
  for (const auto& [row, column, value] : array.entries) {
    if (value == 0) continue;
    first = std::min(first, row + column);
    last = std::max(last, row + column);
  }
  return 0.5 * std::max(last - first, 0);
}

/// Without the smallest, which together make a negligible share of the whole.
std::vector<double> without_tails(std::vector<double> taps) {
  std::vector<double> sizes;
  for (const double tap : taps)
    if (tap != 0) sizes.push_back(std::abs(tap));
  std::ranges::sort(sizes);
  double spare = kNegligibleTail;
  const double least = *std::ranges::find_if(sizes, [&](double size) { return (spare -= size) < 0; });
  std::ranges::replace_if(taps, [&](double tap) { return std::abs(tap) < least; }, 0);
  scale_to_unit_sum(taps);
  return taps;
}

/// The rows, or the columns, of a kernel that are not all zeros.
struct TapLines {
  std::vector<int> lines;  ///< Rising.
  int origin = 0;

  int reach() const { return std::max(origin - lines.front(), lines.back() - origin); }
  int extent() const { return lines.back() - lines.front() + 1; }
};

TapLines lines_in_use(std::span<const double> taps, int count, int stride) {
  std::vector<bool> used(count);
  for (std::size_t i = 0; i < taps.size(); ++i)
    if (taps[i] != 0) used[i / stride % count] = true;
  TapLines result{.lines = {}, .origin = count / 2};
  for (int line = 0; line < count; ++line)
    if (used[line]) result.lines.push_back(line);
  return result;
}

/// The convolution reads u's means over the data's pixels, beyond the picture too. A link's key is its tap's
/// line.
AxisLinks links_of(const PictureAxis& axis, const TapLines& taps) {
  AxisLinks links(axis);
  for (int pixel = -axis.margin; pixel < axis.pixels + axis.margin; ++pixel)
    for_each_overlap(pixel, axis.pixels, axis.data, [&](int point, double share) {
      for (const int line : taps.lines) links.add(pixel, {point + line - taps.origin, line, share});
    });
  links.sort();
  return links;
}

struct Convolution {
  std::vector<double> taps;
  int tap_columns = 0;
  int data_columns = 0;
  AxisLinks down;
  AxisLinks across;

  void see(int row, int column, std::vector<Sighting>& sightings) const {
    const std::span<const Link> columns = across.of(column);
    for (std::span<const Link> rows = down.of(row); !rows.empty();) {
      const int data_row = rows.front().datum;
      const std::span<const Link> alike(
          rows.begin(), std::ranges::find_if(rows, [&](const Link& y) { return y.datum != data_row; }));
      rows = rows.subspan(alike.size());
      double weight = 0;
      for (auto x = columns.begin(); x != columns.end(); ++x) {
        for (const Link& y : alike) weight += y.weight * x->weight * taps[y.key * tap_columns + x->key];
        if (x + 1 != columns.end() && x[1].datum == x->datum) continue;
        if (weight != 0) sightings.push_back({data_row * data_columns + x->datum, weight});
        weight = 0;
      }
    }
  }
};

View image_view(const ImageSetting& setting) {
  const Matrix& array = setting.array;
  std::vector<double> taps = without_tails(taps_of(array));
  const TapLines rows = lines_in_use(taps, array.rows, array.columns);
  const TapLines columns = lines_in_use(taps, array.columns, 1);
  const auto used = static_cast<double>(std::ranges::count_if(taps, [](double tap) { return tap != 0; }));
  View result = setting.picture_view(std::max(rows.reach(), columns.reach()), [&](double pixel) {
    // A pixel of another size than the data's overlaps several of them.
    const double more = pixel == 1 ? 0 : pixel;
    return used + more * (rows.extent() + columns.extent() + more);
  });
  result.see = shared_sight(Convolution{std::move(taps), array.columns, setting.data.columns,
                                        links_of(setting.down(result), rows),
                                        links_of(setting.across(result), columns)});
  return result;
}

}  // namespace

InstrumentKind psf() {
  return {{"psf", "A point-spread function, sampled like the data", true}, build, reach, image_view};
}

}  // namespace jumpwise::instruments

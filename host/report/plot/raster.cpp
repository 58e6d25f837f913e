#include "report/plot/raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "files/png_writer.hpp"
#include "files/statistics.hpp"
#include "report/plot/ramp.hpp"
#include "report/text/escape.hpp"

namespace jumpwise {
namespace {

/// Odd, so that a diverging scale has a middle. The palette's last entry is for what is not measured.
constexpr int kLevels = 255;
constexpr double kMostPixelsPerDrawn = 1.75;
constexpr double kMostPixels = 512 * 512;

Rgb parse_colour(std::string_view hex) {
  Rgb colour{};
  for (std::size_t i = 0; i < colour.size(); ++i)
    std::from_chars(&hex[1 + 2 * i], &hex[1 + 2 * i] + 2, colour[i], 16);
  return colour;
}

std::vector<std::string_view> stops_of(Colours colours) {
  if (colours == Colours::kSequential) return {kViridis.rbegin(), kViridis.rend()};
  if (colours == Colours::kDiverging) return {"#053061", "#4393c3", "#f7f7f7", "#d6604d", "#67001f"};
  return {"#000000", "#ffffff"};
}

std::vector<Rgb> palette_of(Colours colours) {
  const std::vector<std::string_view> stops = stops_of(colours);
  std::vector<Rgb> palette(kLevels);
  for (int level = 0; level < kLevels; ++level) {
    const double along = static_cast<double>(level * (stops.size() - 1)) / (kLevels - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    std::ranges::transform(parse_colour(stops[below]), parse_colour(stops[below + 1]), palette[level].begin(),
                           [share = along - static_cast<double>(below)](double from, double to) {
                             return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, share)));
                           });
  }
  palette.push_back(parse_colour(kUnmeasuredColour));
  return palette;
}

/// Blocks differ in size by at most one pixel. One counts as not measured if it lacks more than its share, so
/// that a dead column shows, and scattered gaps do not hide the rest.
std::vector<double> block_means(Values values, ImageSize from, ImageSize to) {
  struct Block {
    double sum = 0;
    int measured = 0;
    int size = 0;
  };
  std::vector<Block> blocks(std::size_t{1} * to.rows * to.columns);
  for (std::int64_t row = 0; row < from.rows; ++row) {
    for (std::int64_t column = 0; column < from.columns; ++column) {
      Block& block = blocks[row * to.rows / from.rows * to.columns + column * to.columns / from.columns];
      const double value = values[row * from.columns + column];
      ++block.size;
      if (!std::isfinite(value)) continue;
      block.sum += value;
      ++block.measured;
    }
  }
  const std::int64_t measured = count_finite(values);
  return each(blocks, [&](const Block& block) {
    return block.measured * std::ssize(values) < measured * block.size ? NAN : block.sum / block.measured;
  });
}

ImageSize raster_size(ImageSize size, const Rect& box) {
  const double rows = std::min<double>(size.rows, kMostPixelsPerDrawn * (box.bottom - box.top));
  const double columns = std::min<double>(size.columns, kMostPixelsPerDrawn * (box.right - box.left));
  const double shrink = std::max(1.0, std::sqrt(rows * columns / kMostPixels));
  // By whole factors, as blocks of one and two pixels would make a pattern.
  const auto fit = [&](int side, double most) {
    return static_cast<int>(std::ceil(side / std::ceil(side / most * shrink)));
  };
  return {fit(size.rows, rows), fit(size.columns, columns)};
}

std::string draw_levels(std::span<const std::uint8_t> levels, ImageSize size, Colours colours,
                        const Rect& box) {
  return fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none" )"
                     R"(image-rendering="optimizeSpeed" style="image-rendering:pixelated" )"
                     "href=\"data:image/png;base64,{}\"/>\n",
                     box.left, box.top, box.right - box.left, box.bottom - box.top,
                     to_base64(encode_png(size.rows, size.columns, levels, palette_of(colours))));
}

}  // namespace

std::string draw_raster(Values values, ImageSize size, const ColourScale& scale, const Rect& box) {
  const ImageSize drawn = raster_size(size, box);
  const std::vector<double> means = drawn == size ? std::vector<double>() : block_means(values, size, drawn);
  if (!means.empty()) values = means;
  std::vector<std::uint8_t> levels(values.size());
  std::ranges::transform(values, levels.begin(), [range = scale.range](double value) {
    const double level = (value - range.lo) / (range.hi - range.lo) * kLevels;
    return static_cast<std::uint8_t>(std::isnan(level) ? kLevels : std::clamp(level, 0.0, kLevels - 1.0));
  });
  return draw_levels(levels, drawn, scale.colours, box);
}

std::string draw_colours(Colours colours, const Rect& box) {
  std::vector<std::uint8_t> levels(kLevels);
  std::iota(levels.begin(), levels.end(), 0);
  return draw_levels(levels, {1, kLevels}, colours, box);
}

}  // namespace jumpwise

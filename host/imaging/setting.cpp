#include "imaging/setting.hpp"

#include <algorithm>
#include <cmath>

#include "instruments/kind.hpp"
#include "model/require.hpp"

namespace jumpwise {
View view_that_fits(ImageSize shape, const std::function<Footprint(ImageSize)>& footprint) {
  const auto fits = [&](ImageSize size) {
    const auto [margin, entries] = footprint(size);
    return pixels_with(size, margin) <= kMostPixels && area(size) * entries <= kMostEntries;
  };
  const auto [margin, entries] = footprint(shape);
  if (fits(shape)) return {.shape = shape, .margin = static_cast<int>(margin), .column_entries = entries};

  int side = longest_side(shape);
  while (side >= 2 && !fits(with_longest_side(shape, side))) side -= 1 + side / 64;
  const ImageSize coarser = with_longest_side(shape, side);
  const std::string remedy =
      side >= 2 ? fmt::format("--shape {}x{} over the same field would fit", coarser.rows, coarser.columns)
                : "take fewer data, with --bin";
  require(pixels_with(shape, margin) <= kMostPixels,
          "an image of {}x{} has {:.0f} pixels{}, and the limit is {}; {}", shape.rows, shape.columns,
          pixels_with(shape, margin), margin > 0 ? " with its margin" : "", kMostPixels, remedy);
  throw InputError(
      fmt::format("measuring an image of {}x{} takes a matrix of {:.2g} entries, and the limit is {:g}; {}",
                  shape.rows, shape.columns, area(shape) * entries, kMostEntries, remedy));
}

View ImageSetting::picture_view(double reach, const std::function<double(double)>& column_entries) const {
  require(data.columns > 0, "with --shape, data that are no picture need --matrix");
  const ImageSize shape = options.shape.value_or(data);
  const ImageSize alike = with_longest_side(data, longest_side(shape));
  const auto pixel = [&](ImageSize size) {
    return static_cast<double>(longest_side(data)) / longest_side(size);
  };
  require(std::abs(shape.rows - data.rows / pixel(shape)) < 1 &&
              std::abs(shape.columns - data.columns / pixel(shape)) < 1,
          "pixels are square, so --shape {}x{} cannot cover a picture of {}x{}; {}x{} would", shape.rows,
          shape.columns, data.rows, data.columns, alike.rows, alike.columns);
  View view = view_that_fits(shape, [&](ImageSize size) {
    const double entries = column_entries(pixel(size));
    if (options.boundary != Boundary::kFree) return Footprint{0, std::min(entries, area(data))};
    return Footprint{std::ceil(reach / pixel(size)) + kSpareNodes, entries};
  });
  view.pixel = pixel(shape);
  view.local = true;
  return view;
}

PictureAxis ImageSetting::down(const View& view) const {
  return {data.rows, view.shape.rows, view.margin, options.boundary == Boundary::kPeriodic};
}

PictureAxis ImageSetting::across(const View& view) const {
  return {data.columns, view.shape.columns, view.margin, options.boundary == Boundary::kPeriodic};
}

}  // namespace jumpwise

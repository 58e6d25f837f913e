// What an instrument is given to see an image, and what such instruments share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "imaging/view.hpp"
#include "jumpwise/limits.hpp"
#include "jumpwise/sides.hpp"

namespace jumpwise {

inline constexpr double kMostPixels = 4.0 * kMostNodes;  ///< With the margin.
inline constexpr double kMostEntries = 4e8;
/// The share of a blur that is dropped with its tails. For a Gaussian it is also their share of the peak.
inline constexpr double kNegligibleTail = 1e-5;

inline double area(ImageSize size) { return static_cast<double>(size.rows) * size.columns; }

inline double pixels_with(ImageSize shape, double margin) {
  return (shape.rows + 2 * margin) * (shape.columns + 2 * margin);
}

inline bool covers(ImageSize shape, int margin, int row, int column) {
  return row >= -margin && row < shape.rows + margin && column >= -margin && column < shape.columns + margin;
}

/// One length is cut into `parts`, and also into `others`. Calls visit(other, share) for each of the others
/// that a part overlaps, with the share of the other that it covers. Both go on beyond the ends.
template <class Visit>
void for_each_overlap(std::int64_t part, std::int64_t parts, std::int64_t others, Visit visit) {
  const std::int64_t from = part * others;
  const std::int64_t to = from + others;
  for (std::int64_t other = (from < 0 ? from - parts + 1 : from) / parts; other * parts < to; ++other) {
    const std::int64_t overlap = std::min(to, (other + 1) * parts) - std::max(from, other * parts);
    visit(static_cast<int>(other), static_cast<double>(overlap) / static_cast<double>(parts));
  }
}

/// As in View, before it is known to fit.
struct Footprint {
  double margin = 0;
  double column_entries = 0;
};

/// A view that lacks `see`. Throws InputError if it would be too large, and names a coarser shape over the
/// same field that would not be.
View view_that_fits(ImageSize shape, const std::function<Footprint(ImageSize)>& footprint);

/// One direction of a picture, which the pixels and the data both cover.
struct PictureAxis {
  int data = 0;
  int pixels = 0;
  int margin = 0;
  bool wraps = false;
};

struct ImageSetting {
  const ModelOptions& options;
  const Matrix& array;  ///< Empty for the Gaussian blur.
  ImageSize data;       ///< A plain list has no columns.

  /// A view that lacks `see`, for an instrument that sees `reach` beyond the picture and has so many entries
  /// for a pixel of a given width. Both lengths are in the data's pixels. Throws InputError.
  View picture_view(double reach, const std::function<double(double pixel)>& column_entries) const;
  PictureAxis down(const View& view) const;
  PictureAxis across(const View& view) const;
};

/// View::see from an object's `see`. Copies share the object.
template <class Optics>
auto shared_sight(Optics optics) {
  return [shared = std::make_shared<const Optics>(std::move(optics))](
             int row, int column, std::vector<Sighting>& sightings) { shared->see(row, column, sightings); };
}

/// The instrument where no other is named.
View picture_blur(const ImageSetting& setting);

}  // namespace jumpwise

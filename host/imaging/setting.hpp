// What an instrument is given to see an image, and what such instruments share.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "imaging/view.hpp"

namespace jumpwise {

/// The share of a blur that is dropped with its tails. For a Gaussian it is also their share of the peak.
inline constexpr double kNegligibleTail = 1e-5;

inline double area(ImageSize size) { return static_cast<double>(size.rows) * size.columns; }
inline int longest_side(ImageSize size) { return size.rows > size.columns ? size.rows : size.columns; }

inline bool covers(ImageSize shape, int margin, int row, int column) {
  return row >= -margin && row < shape.rows + margin && column >= -margin && column < shape.columns + margin;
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

// How an instrument sees an image.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

/// What one datum takes from a pixel.
struct Sighting {
  int datum = 0;
  double weight = 0;
};

struct SeparableAxes;

struct View {
  ImageSize shape;    ///< As reported.
  double pixel = 1;   ///< As in Solution.
  int margin = 0;     ///< Pixels on each side that are estimated but not reported.
  double offset = 0;  ///< What every datum reads of an image of zeros.
  /// Whether the data look like the image, and most pixels are seen alike but for a shift.
  bool local = false;
  /// About how many entries a column has. Times the reported pixels, it stands for the margin's too.
  double column_entries = 0;
  /// Appends a column of the forward matrix, by rising datum. Rows and columns count from the first reported
  /// pixel, and so are negative in a margin; beyond that there is nothing. Threads may call it at once.
  std::function<void(int row, int column, std::vector<Sighting>& sightings)> see = {};
  /// If what `see` gives is a product of weights along the two axes.
  std::shared_ptr<const SeparableAxes> axes = {};
  /// For each reported pixel, whether it may differ from 0; or empty if all may.
  std::vector<bool> support = {};
  bool centre_from_data = false;
  std::vector<std::string> warnings = {};
};

/// Of data for which is_image() holds. Checks the options of the measurement, the shape and the support, and
/// fills in those that are left out, such that giving them makes the same view. Throws InputError.
View make_view(const Signal& data, ModelOptions& options);

/// The same for data of this size that are yet to be simulated, so that nothing is taken from their values. A
/// plain list of data has no columns.
View make_view(ImageSize data, ModelOptions& options);

}  // namespace jumpwise

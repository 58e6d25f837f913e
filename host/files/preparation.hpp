#pragma once

#include <optional>

#include "files/binning.hpp"
#include "files/raw_counts.hpp"

namespace jumpwise {

/// What was done to the data between their file and the library. Counts are of the file's values.
struct Preparation {
  bool picture = false;                  ///< The file was PNG or TIFF.
  std::optional<int> slice;              ///< Of a 3-D array.
  std::optional<DetectorFaults> faults;  ///< With --flat.
  std::optional<int> masked;             ///< With --mask.
  Binning binning;
};

}  // namespace jumpwise

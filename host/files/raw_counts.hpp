#pragma once

#include <span>
#include <vector>

#include "jumpwise/signal.hpp"

namespace jumpwise {

/// What a detector failed to measure.
struct DetectorFaults {
  std::vector<int> dead_columns;  ///< They hardly respond to the beam, or are stuck at one reading.
  int opaque = 0;                 ///< Data of the other columns that are not above the dark level.
};

/// Turns a sinogram of counts into -log((counts - dark) / (flat - dark)), with NaN at the faults. `flat` and
/// `dark` have a value for each column. Throws InputError if half of the columns are dead.
DetectorFaults to_attenuation(Signal& sinogram, std::span<const double> flat, std::span<const double> dark);

}  // namespace jumpwise

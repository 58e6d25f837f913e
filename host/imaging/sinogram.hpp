// A sinogram, made ready for the rules that read the geometry from it.
#pragma once

#include <span>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

class Sinogram {
 public:
  /// Views that are mostly missing are left out, and the gaps in the others are bridged by straight lines.
  Sinogram(const Signal& data, std::span<const double> angles);

  int views() const { return static_cast<int>(angles_.size()); }
  int cells() const { return cells_; }
  std::span<const double> angles() const { return angles_; }
  std::span<const double> row(int view) const {
    return std::span(values_).subspan(static_cast<std::size_t>(view) * cells_, cells_);
  }

  /// A value's standard deviation, from second differences along the detector.
  double noise() const { return noise_; }
  /// The least and the greatest value, but for a few.
  double low() const { return low_; }
  double high() const { return high_; }
  double contrast() const { return high_ - low_; }

  /// Takes a level off every value.
  void subtract(double level);

 private:
  int cells_;
  std::vector<double> angles_;
  std::vector<double> values_;
  double noise_ = 0;
  double low_ = 0;
  double high_ = 0;
};

/// One end of the object's shadow in one view.
struct ShadowEnd {
  int view = 0;
  int side = 0;  ///< -1 towards the first cell, 1 towards the last.
  double column = 0;
  bool cut = false;    ///< It runs off the detector, at this column.
  double reading = 0;  ///< There, if it is cut.
};

/// Two for each view that shows a shadow, in a sinogram that reads 0 in air.
std::vector<ShadowEnd> shadow_ends(const Sinogram& sinogram);

/// Whether more than a stray few are cut.
bool runs_off(std::span<const ShadowEnd> ends);

}  // namespace jumpwise

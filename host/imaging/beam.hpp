// Where a scan's rays run. docs/tomography.md has the conventions.
#pragma once

#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

struct Direction {
  double cos = 1;
  double sin = 0;

  /// Exact at multiples of 90 degrees.
  static Direction at(double degrees);
  /// Turned clockwise by another's angle.
  Direction less(Direction other) const {
    return {cos * other.cos + sin * other.sin, sin * other.cos - cos * other.sin};
  }
};

/// The line x cos + y sin = offset, whose normal is the view's direction less the tilt.
struct Ray {
  Direction tilt;
  double offset = 0;
};

struct Beam {
  /// Of a scan whose options are checked. An axis that is not given is in the middle.
  Beam(const Scan& scan, int detector_cells);

  /// Through any column of the detector, or beyond it.
  Ray ray(double column) const;
  /// The width of the field that the detector sees at the axis.
  double field() const { return cells * pitch; }

  std::vector<Direction> views;
  int cells = 0;
  double centre = 0;
  double pitch = 1;        ///< Between neighbouring rays, at the axis.
  double convergence = 0;  ///< One over the source's distance from the axis; 0 for parallel rays.
};

}  // namespace jumpwise

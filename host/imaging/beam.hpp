// Where a scan's rays run. docs/tomography.md has the conventions.
#pragma once

#include <span>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

struct Direction {
  double cos = 1;
  double sin = 0;

  /// Exact at multiples of 90 degrees.
  static Direction at(double degrees);
  double degrees() const;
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

/// Where a point's shadow falls.
struct Spot {
  double cells = 0;          ///< From the axis's column.
  double magnification = 1;  ///< Over that of a point on the axis.
};

struct Beam {
  /// Of a scan whose options are checked. An axis that is not given is in the middle.
  Beam(const Scan& scan, int detector_cells);

  /// The same from other angles.
  Beam at(std::span<const double> angles) const;

  Spot locate(Direction view, double x, double y) const {
    const double magnification = 1 / (1 + convergence * (y * view.cos - x * view.sin));
    return {(x * view.cos + y * view.sin) * magnification * (1 / pitch), magnification};
  }
  /// Through any column of the detector, or beyond it.
  Ray ray(double column) const;
  /// The width of the field that the detector sees at the axis.
  double field() const { return cells * pitch; }
  double middle() const { return 0.5 * (cells - 1); }

  std::vector<Direction> views;
  int cells = 0;
  double centre = 0;
  double pitch = 1;        ///< Between neighbouring rays, at the axis.
  double convergence = 0;  ///< One over the source's distance from the axis; 0 for parallel rays.
};

}  // namespace jumpwise

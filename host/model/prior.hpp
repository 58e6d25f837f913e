#pragma once

#include <cmath>
#include <memory>
#include <optional>

#include "jumpwise/kernels/potential.hpp"

namespace jumpwise {

/// What Helin's prior has beyond the differences of u.
struct EdgeModel {
  double epsilon = 1;
  double v_scale = 1;
  double drift = 0;  ///< eps^q

  /// Of the cell between two values of v.
  double weight(double left, double right) const {
    return epsilon * epsilon + (left + right) * (left + right) / 4;
  }
};

inline double potential_slope(const kernels::Potential<double>& potential, double z) {
  if (potential.shape == kernels::Shape::kQuadratic) return z;
  if (potential.shape == kernels::Shape::kCauchy) return 2 * z / (1 + z * z);
  if (potential.shape == kernels::Shape::kAbsolute) return std::copysign(1.0, z);
  return std::copysign(potential.p * std::pow(std::abs(z), potential.p - 1), z);
}

struct PriorTerms;

/// A prior on a grid. Its energy is the potential, summed over the terms (matrix u - target) / (scale *
/// unit).
struct Prior {
  kernels::Potential<double> potential;
  double unit = 1;
  std::shared_ptr<const PriorTerms> terms;
  /// How many of the lowest polynomials it leaves to the data.
  int flat = 1;
  /// About how many derivatives the terms take, which sets how smooth atoms must be.
  int smoothness = 1;
  /// 1 or 2 if the terms are plain differences of that order, and the potential kAbsolute or kCauchy. Windows
  /// then move it, which carry edges as atoms cannot.
  int window_order = 0;
  /// With it, each term's square has the weight that v gives its cell.
  std::optional<EdgeModel> edges = {};
  int pairs = 0;  ///< As in kernels::Prior.

  /// Whether a few terms commonly outweigh all the others.
  bool heavy_tailed() const { return edges || potential.shape == kernels::Shape::kCauchy; }
};

}  // namespace jumpwise

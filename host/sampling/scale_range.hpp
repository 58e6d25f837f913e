#pragma once

#include <algorithm>

#include "model/problem.hpp"

namespace jumpwise {

/// Where the search for the scale starts, and how low it may go.
class ScaleRange {
 public:
  explicit ScaleRange(const Problem& problem);

  /// On the high side. From below, the search could end with all of the signal taken for noise.
  double first() const { return first_; }
  /// Below it, the whole record wanders by less than the error of its mean, and the data cannot tell.
  double least(double noise) const { return std::max(least_per_noise_ * noise, 100 * least_resolved_); }
  /// Below it, double precision no longer resolves the prior's terms.
  double least_resolved() const { return least_resolved_; }

 private:
  double first_ = 0;
  double least_per_noise_;
  double least_resolved_;
};

}  // namespace jumpwise

// A scan's angles, in their order around the circle.
#pragma once

#include <span>
#include <vector>

namespace jumpwise {

class Sweep {
 public:
  struct Stop {
    double angle = 0;  ///< In degrees, rising from the first stop's by less than the period.
    int view = 0;
  };

  /// Angles that are a period apart count as the same. There is at least one.
  Sweep(std::span<const double> angles, double period);

  /// They begin after the widest gap.
  std::span<const Stop> stops() const { return stops_; }
  /// Whether that gap is a step like the others, and no wedge that is missing.
  bool closed() const { return closed_; }
  /// The mean step; 0 if all angles are the same.
  double step() const { return step_; }
  double span() const { return stops_.back().angle - stops_.front().angle; }
  /// The same angle, in the period around the stops' middle.
  double nearest_turn(double angle) const;
  /// For each view, the degrees that are nearer to it than to another. A wedge is left out.
  std::vector<double> shares() const;

 private:
  std::vector<Stop> stops_;
  double period_;
  double step_ = 0;
  bool closed_ = false;
};

}  // namespace jumpwise

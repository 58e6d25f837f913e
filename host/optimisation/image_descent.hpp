// One way down from one start, for an image, whose curvature is too large to factorise.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <stop_token>

#include "optimisation/image_landscape.hpp"
#include "optimisation/image_preconditioner.hpp"

namespace jumpwise {

/// The method of multipliers, around preconditioned conjugate gradients. The energy has three parts: the
/// misfit, the prior's terms, and the bounds. Each that is too stiff gives way to its envelope, shifted by
/// multipliers. Those tend to the part's slopes at the mode, so the mode is exact however soft the envelopes.
class ImageDescent {
 public:
  /// `tolerance` is in posterior standard deviations.
  ImageDescent(const ImageLandscape& landscape, Vector start, double tolerance, int threads,
               std::stop_token stop);

  /// As in Descent.
  void ease(double relaxation);
  bool finish();

  const Vector& point() const { return nodes_.values; }
  double energy() const { return energy_; }
  std::int64_t evaluations() const { return steps_; }

 private:
  struct Part {
    Vector values;
    Vector direction = Vector::Zero(values.size());  ///< What a step of length 1 adds to the values.
    Vector slopes = direction;
    Vector multipliers = direction;
    Vector last_slopes = direction;  ///< At the last renewal.
  };

  struct Waypoint {
    Vector point;
    double energy = 0;
  };

  Waypoint waypoint();
  /// `past` spans the last third of the steps.
  bool has_arrived(const Waypoint& now, const std::deque<Waypoint>& past, int steps);
  void start_stage(double relaxation);
  void take_steps(int count);
  void step();
  /// Sets the slopes of the terms and the bounds at this length along the direction. Returns what those two
  /// parts then add to the energy's slope along it.
  double look_at(double length);
  double line_search(double first_slope, double misfit_slope);
  /// From the slopes of the last look.
  void find_gradient();
  /// In nats, how far the multipliers are from the slopes.
  double lag() const;
  void renew_multipliers(double lag);
  void follow_stiffness();
  Vector within_bounds() const;

  const ImageLandscape& landscape_;
  const Prior& prior_;
  double tolerance_;
  Crew crew_;
  std::stop_token stop_;
  bool enveloped_;  ///< Whether the prior is.
  bool bounded_;
  std::unique_ptr<ImagePreconditioner> preconditioner_;
  double relaxation_ = 1;
  Stiffness stiffness_;
  double firmness_ = 1;  ///< A factor of the envelopes' stiffness, which adapts.

  Part residuals_;
  Part traced_;  ///< A' times each vector of the residuals' part.
  Part terms_;
  Part nodes_;
  Vector gradient_;
  Vector change_;       ///< Of the gradient, by the last step.
  double promise_ = 0;  ///< In nats, what the last step would have gained if the preconditioner were exact.
  double bend_ = 1;     ///< The curvature that the last step met outside the misfit, over the most it could.
  double last_lag_ = 0;
  int streak_ = 0;   ///< Of renewals that have cut the lag.
  double care_ = 1;  ///< A factor of how near a minimum must be for a renewal.
  double least_lag_ = std::numeric_limits<double>::infinity();
  double energy_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t renewed_at_ = 0;
};

}  // namespace jumpwise

// One way down from one start, for an image, whose curvature is too large to factorise.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>

#include "optimisation/image_landscape.hpp"
#include "optimisation/image_preconditioner.hpp"

namespace jumpwise {

/// The method of multipliers, around preconditioned conjugate gradients. The energy has three parts: of the
/// residuals, of the prior's terms, and the bounds on the nodes. Each part that is too stiff gives way to its
/// envelope, shifted by multipliers. Those tend to its slopes at the mode, which makes the mode exact.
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
    Vector multipliers = Vector::Zero(values.size());
    Vector slopes = multipliers;
    Vector direction = multipliers;  ///< What a step of length 1 adds to the values.

    /// In nats, how far the multipliers are from the slopes.
    double lag(double stiffness) const { return (slopes - multipliers).squaredNorm() / (2 * stiffness); }
  };

  /// Sets the slopes of the terms and the bounds at this length along the direction.
  void look_at(double length);
  /// Of those parts, along the direction.
  double rise() const;
  void step();
  double line_search(double first_slope);
  double lag() const;
  void renew_multipliers();
  void renew_preconditioner();

  const ImageLandscape& landscape_;
  const Prior& prior_;
  double tolerance_;
  int threads_;
  std::stop_token stop_;
  bool enveloped_;
  bool bounded_;
  std::unique_ptr<ImagePreconditioner> preconditioner_;
  Stiffness stiffness_;
  double relaxation_ = 1;

  Part residuals_;
  Part terms_;
  Part nodes_;
  Vector gradient_;
  Vector last_gradient_;  ///< Less what has changed since by anything but the step. Empty for a fresh start.
  double promise_ = 0;    ///< In nats, what the last step would have gained if the preconditioner were exact.
  double bend_ = 1;       ///< The curvature that the last step met, over the most that it could.
  double gained_ = 0;
  double energy_ = 0;
  std::int64_t steps_ = 0;
  int steps_since_renewal_ = 0;
  int renewals_ = 0;
};

}  // namespace jumpwise

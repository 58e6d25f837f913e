#include "optimisation/image_descent.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

#include "model/prior_terms.hpp"
#include "optimisation/envelope.hpp"

namespace jumpwise {

ImageDescent::ImageDescent(const ImageLandscape& landscape, Vector start, double tolerance, int threads,
                           std::stop_token stop)
    : landscape_(landscape),
      prior_(landscape.problem.prior),
      tolerance_(tolerance),
      threads_(threads),
      stop_(std::move(stop)),
      enveloped_(needs_envelope(prior_.potential)),
      bounded_(landscape.problem.bounded()),
      preconditioner_(make_preconditioner(landscape, threads)),
      residuals_{landscape.residuals_at(start, threads)},
      terms_{landscape.terms_at(start)},
      nodes_{std::move(start)} {
  stiffness_.terms = enveloped_ ? 10 : prior_.potential.shape == kernels::Shape::kQuadratic ? 1 : 2;
  renew_preconditioner();
}

void ImageDescent::renew_preconditioner() {
  const int reported = landscape_.problem.grid.reported;
  const double of_data = landscape_.data_diagonal.head(reported).mean();
  const double of_terms = stiffness_.terms * landscape_.prior_diagonal.mean() / (relaxation_ * relaxation_);
  stiffness_.data = enveloped_ ? std::min(1.0, 1 * of_terms / of_data) : 1;
  if (steps_ == 0 || enveloped_)
    stiffness_.nodes = 0.25 * (enveloped_ ? of_terms : std::sqrt(of_terms * of_data) * 4);
  const double pressed = (nodes_.multipliers.array() != 0).cast<double>().mean();
  preconditioner_->set({stiffness_.data, 0.5 * stiffness_.terms / (relaxation_ * relaxation_),
                        1 * pressed * stiffness_.nodes});
}

void ImageDescent::look_at(double length) {
  if (enveloped_) {
    terms_.slopes = terms_.values + length * terms_.direction + (1 / stiffness_.terms) * terms_.multipliers;
    to_envelope_slopes(prior_, stiffness_.terms, terms_.slopes);
  } else {
    terms_.slopes = terms_.values + length * terms_.direction;
    to_smooth_slopes(prior_, relaxation_, terms_.slopes);
  }
  if (!bounded_) return;
  nodes_.slopes = nodes_.values + length * nodes_.direction + (1 / stiffness_.nodes) * nodes_.multipliers;
  nodes_.slopes = stiffness_.nodes *
                  (nodes_.slopes - nodes_.slopes.cwiseMax(landscape_.lower).cwiseMin(landscape_.upper));
}

double ImageDescent::rise() const {
  return terms_.slopes.dot(terms_.direction) + (bounded_ ? nodes_.slopes.dot(nodes_.direction) : 0);
}

/// Looks for a zero of the slope by secants, which need no product with a matrix.
double ImageDescent::line_search(double first_slope) {
  constexpr int kMostLooks = 30;
  const double first_rise = rise();
  const double data_curvature = stiffness_.data * residuals_.direction.squaredNorm();
  const double most_curvature =
      stiffness_.terms * terms_.direction.squaredNorm() / (relaxation_ * relaxation_) + 1e-300;
  struct Look {
    double length;
    double slope;
  };
  Look below{0, first_slope};
  Look above{std::numeric_limits<double>::infinity(), 0};
  double length = -first_slope / (data_curvature + bend_ * most_curvature);
  for (int looks = 1;; ++looks) {
    look_at(length);
    const double gain = rise() - first_rise;
    const Look here{length, first_slope + length * data_curvature + gain};
    bend_ = std::max(gain / (length * most_curvature), 1e-6);
    if (std::abs(here.slope) <= -0.03 * first_slope || looks == kMostLooks) return length;
    const Look other = here.slope < 0 && std::isfinite(above.length) ? above : below;
    (here.slope < 0 ? below : above) = here;
    const double secant = length - here.slope * (length - other.length) / (here.slope - other.slope);
    if (!std::isfinite(above.length))
      length = secant > length ? std::min(secant, 4 * length) : 4 * length;
    else
      length = looks % 3 == 0 || !std::isfinite(secant) ? (below.length + above.length) / 2 : secant;
  }
}

double ImageDescent::lag() const {
  return (enveloped_ ? terms_.lag(stiffness_.terms) : 0) + (bounded_ ? nodes_.lag(stiffness_.nodes) : 0) +
         (1 - stiffness_.data) * residuals_.lag(stiffness_.data);
}

void ImageDescent::renew_multipliers() {
  for (Part* part : {&residuals_, &terms_, &nodes_})
    part->multipliers += 1 * (part->slopes - part->multipliers);
  renew_preconditioner();
  steps_since_renewal_ = 0;
  ++renewals_;
}

void ImageDescent::step() {
  const auto residual_slopes = [&] {
    residuals_.slopes = stiffness_.data * residuals_.values + (1 - stiffness_.data) * residuals_.multipliers;
  };
  // What the last step did to the gradient, as the direction sees it.
  residual_slopes();
  if (steps_since_renewal_ >= 2 && promise_ < 0.1 * lag()) {
    const Vector old_residuals = residuals_.slopes;
    Vector old_terms = terms_.slopes;
    const Vector old_nodes = nodes_.slopes;
    renew_multipliers();
    residual_slopes();
    look_at(0);
    if (last_gradient_.size() > 0) {
      last_gradient_ +=
          landscape_.by_nodes.transpose() * (terms_.slopes - old_terms) + (nodes_.slopes - old_nodes);
      if (stiffness_.data < 1)
        last_gradient_ += landscape_.trace_back(residuals_.slopes - old_residuals, threads_);
    }
  }
  if (last_gradient_.size() == 0) look_at(0);
  gradient_ = landscape_.trace_back(residuals_.slopes, threads_) + nodes_.slopes;
  gradient_.noalias() += landscape_.by_nodes.transpose() * terms_.slopes;
  const Vector newton = preconditioner_->solve(gradient_);
  promise_ = newton.dot(gradient_) / 2;
  ++steps_;
  ++steps_since_renewal_;

  // Hestenes and Stiefel's conjugate direction.
  Vector& direction = nodes_.direction;
  double kept = 0;
  if (last_gradient_.size() > 0)
    kept = newton.dot(gradient_ - last_gradient_) / direction.dot(gradient_ - last_gradient_);
  if (!(kept > 0 && kept * direction.dot(gradient_) < promise_ && std::isfinite(kept))) kept = 0;
  direction = kept * direction - newton;
  const double slope = direction.dot(gradient_);
  last_gradient_.swap(gradient_);
  if (!(slope < 0)) return;

  residuals_.direction = landscape_.see(direction, threads_);
  terms_.direction.noalias() = landscape_.by_terms * direction;
  const double length = line_search(slope);
  for (Part* part : {&residuals_, &terms_, &nodes_}) part->values += length * part->direction;
  gained_ -= length * slope / 2;
}

void ImageDescent::ease(double relaxation) {
  relaxation_ = relaxation;
  renew_preconditioner();
  last_gradient_.resize(0);
  for (int i = 0; i < 20 && !stop_.stop_requested(); ++i) step();
}

bool ImageDescent::finish() {
  relaxation_ = 1;
  renew_preconditioner();
  last_gradient_.resize(0);
  const int reported = landscape_.problem.grid.reported;
  const Vector per_sd = (landscape_.data_diagonal + landscape_.prior_diagonal).head(reported).cwiseSqrt();
  const auto inside = [&]() -> Vector {
    return nodes_.values.cwiseMax(landscape_.lower).cwiseMin(landscape_.upper);
  };
  const auto energy_at = [&](const Vector& x) {
    return landscape_.residuals_at(x, threads_).squaredNorm() / 2 +
           energy_of_terms(prior_, landscape_.terms_at(x));
  };
  const auto distance = [&](const Vector& a, const Vector& b) {
    return (a - b).head(reported).cwiseProduct(per_sd).lpNorm<Eigen::Infinity>();
  };
  std::deque<Vector> past;
  bool reached = false;
  for (int done = 0; !reached && done < 20000 && !stop_.stop_requested() && std::isfinite(promise_);) {
    for (const int until = done + std::max(4, done / 10); done < until && !stop_.stop_requested(); ++done)
      step();
    double moved = 0;
    for (const Vector& before : past) moved = std::max(moved, distance(inside(), before));
    reached = past.size() == 4 && moved <= tolerance_ * 0.5 &&
              promise_ + lag() <= tolerance_ * tolerance_ * 1 && !stop_.stop_requested();
    if (past.size() == 4) past.pop_front();
    past.push_back(inside());
  }
  nodes_.values = inside();
  energy_ = energy_at(nodes_.values);
  return reached;
}

}  // namespace jumpwise

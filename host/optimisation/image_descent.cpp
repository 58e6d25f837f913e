#include "optimisation/image_descent.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "model/prior_terms.hpp"
#include "optimisation/envelope.hpp"

namespace jumpwise {

ImageDescent::ImageDescent(const ImageLandscape& landscape, Vector start, double tolerance, int threads,
                           std::stop_token stop)
    : landscape_(landscape),
      prior_(landscape.problem.prior),
      tolerance_(tolerance),
      crew_(std::min(threads, landscape.problem.image->matrix.parts())),
      stop_(std::move(stop)),
      enveloped_(needs_envelope(prior_.potential)),
      bounded_(landscape.problem.bounded()),
      preconditioner_(make_preconditioner(landscape, crew_)),
      residuals_{landscape.residuals_at(start, crew_)},
      traced_{Vector::Zero(start.size())},
      terms_{landscape.terms_at(start)},
      nodes_{std::move(start)} {}

void ImageDescent::ease(double relaxation) {
  constexpr int kSteps = 40;
  start_stage(relaxation);
  take_steps(kSteps);
}

bool ImageDescent::finish() {
  constexpr std::size_t kLooksBack = 4;  // each a tenth further on
  constexpr int kMostSteps = 50'000;
  start_stage(1);
  std::deque<Waypoint> past;
  bool reached = false;
  for (int done = 0; !reached && done < kMostSteps && std::isfinite(promise_);) {
    const int steps = std::max(4, done / 10);
    take_steps(steps);
    if (stop_.stop_requested()) break;
    done += steps;
    Waypoint now = waypoint();
    if (past.size() == kLooksBack) {
      reached = has_arrived(now, past, done);
      past.pop_front();
    }
    past.push_back(std::move(now));
  }
  Waypoint end = waypoint();
  nodes_.values = std::move(end.point);
  energy_ = end.energy;
  return reached;
}

ImageDescent::Waypoint ImageDescent::waypoint() {
  Vector point = within_bounds();
  const double energy = landscape_.energy_at(point, crew_);
  return {std::move(point), energy};
}

/// While the work is next to nothing, every pixel must have settled, and closely. But the last few, where the
/// place of an edge is nearly free, can take a hundred times as long as the rest. So later it is enough that
/// they have on average: an error of t standard deviations in each of N directions is N t^2 / 2 in energy.
bool ImageDescent::has_arrived(const Waypoint& now, const std::deque<Waypoint>& past, int steps) {
  const auto nodes = static_cast<double>(now.point.size());
  const double work = steps * nodes;
  constexpr double kSmallWork = 1e6;
  const bool quadratic = prior_.potential.shape == kernels::Shape::kQuadratic && !bounded_;
  const double tolerance = tolerance_ * (work < kSmallWork ? 0.1 : 1);
  const double to_gain = promise_ + lag();
  if (work > (quadratic ? 100 : 1) * kSmallWork) {
    const double nats = nodes * tolerance * tolerance / 4;
    return to_gain <= nats / 2 && std::ranges::all_of(past, [&](const Waypoint& before) {
             return std::abs(now.energy - before.energy) <= nats;
           });
  }
  return to_gain <= tolerance * tolerance && std::ranges::all_of(past, [&](const Waypoint& before) {
           return landscape_.is_within(now.point - before.point, tolerance / 2, crew_);
         });
}

Vector ImageDescent::within_bounds() const {
  return nodes_.values.cwiseMax(landscape_.lower).cwiseMin(landscape_.upper);
}

void ImageDescent::start_stage(double relaxation) {
  relaxation_ = relaxation;
  follow_stiffness();
  nodes_.direction.setZero();
  look_at(0);
}

/// The factors are the best that were measured, over scans and blurs. They change only the number of steps.
void ImageDescent::follow_stiffness() {
  const double of_data = landscape_.data_diagonal.head(landscape_.problem.grid.reported).mean() + 1e-100;
  const double per_term = landscape_.prior_diagonal.mean();
  if (enveloped_) {
    const double firmest = std::max(10.0, 3 * std::sqrt(of_data / per_term));
    stiffness_.terms = firmness_ * firmest;
    stiffness_.nodes = 0.25 * stiffness_.terms * per_term;
    stiffness_.data = std::min(1.0, 0.2 * firmest * per_term / of_data);
  } else {
    stiffness_.terms =
        (prior_.potential.shape == kernels::Shape::kQuadratic ? 1 : 2) / (relaxation_ * relaxation_);
    stiffness_.nodes = firmness_ * 8 * std::sqrt(stiffness_.terms * per_term * of_data);
  }
  // Only about half the terms lie where their envelope bends, and only some nodes at a bound.
  const double pressed = bounded_ ? (nodes_.slopes.array() != 0).cast<double>().mean() : 0;
  preconditioner_->set({stiffness_.data, stiffness_.terms / 2, pressed * stiffness_.nodes});
}

void ImageDescent::take_steps(int count) {
  for (int i = 0; i < count && !stop_.stop_requested(); ++i) step();
}

void ImageDescent::step() {
  traced_.values = landscape_.trace_back(residuals_.values, crew_);
  change_.swap(gradient_);
  find_gradient();
  change_ = steps_ > 0 ? gradient_ - change_ : gradient_;
  // Multipliers are renewed once the minimum that they define is much nearer than their own limit.
  if (steps_ >= renewed_at_ + 2)
    if (const double now = lag(); promise_ < 0.1 * care_ * now) renew_multipliers(now);
  ++steps_;

  // The conjugate direction of Hestenes and Stiefel, unless it would lead uphill.
  const Vector newton = preconditioner_->solve(gradient_);
  Vector& direction = nodes_.direction;
  promise_ = newton.dot(gradient_) / 2;
  const double kept = newton.dot(change_) / direction.dot(change_);
  const bool conjugate = kept > 0 && std::isfinite(kept) && kept * direction.dot(gradient_) < promise_;
  direction = (conjugate ? kept : 0) * direction - newton;
  const double slope = direction.dot(gradient_);
  if (!(slope < 0)) return;

  residuals_.direction = landscape_.see(direction, crew_);
  terms_.direction = landscape_.terms_along(direction, crew_);
  const double length = line_search(slope, direction.dot(traced_.slopes));
  for (Part* part : {&residuals_, &terms_, &nodes_}) part->values += length * part->direction;
}

double ImageDescent::look_at(double length) {
  const auto shifted = [&](const Part& part, double stiffness) {
    return part.values + length * part.direction + (1 / stiffness) * part.multipliers;
  };
  if (enveloped_) {
    terms_.slopes = shifted(terms_, stiffness_.terms);
    to_envelope_slopes(prior_, stiffness_.terms, terms_.slopes);
  } else {
    terms_.slopes = terms_.values + length * terms_.direction;
    to_smooth_slopes(prior_, relaxation_, terms_.slopes);
  }
  const double rise = terms_.slopes.dot(terms_.direction);
  if (!bounded_) return rise;
  Vector& beyond = nodes_.slopes = shifted(nodes_, stiffness_.nodes);
  beyond = stiffness_.nodes * (beyond - beyond.cwiseMax(landscape_.lower).cwiseMin(landscape_.upper));
  return rise + nodes_.slopes.dot(nodes_.direction);
}

/// Finds a zero of the slope by secants, which need no product with a matrix.
double ImageDescent::line_search(double first_slope, double misfit_slope) {
  constexpr int kMostLooks = 30;
  constexpr double kFlatEnough = 0.03;  // of the first slope
  struct Look {
    double length;
    double slope;
  };
  const double misfit_curvature = stiffness_.data * residuals_.direction.squaredNorm();
  const double most_curvature = stiffness_.terms * terms_.direction.squaredNorm() + 1e-300;
  Look below{0, first_slope};
  std::optional<Look> above;
  double length = -first_slope / (misfit_curvature + bend_ * most_curvature);
  for (int looks = 1;; ++looks) {
    const Look here{length, misfit_slope + length * misfit_curvature + look_at(length)};
    bend_ = std::max(1e-6, ((here.slope - first_slope) / length - misfit_curvature) / most_curvature);
    if (!(std::abs(here.slope) > -kFlatEnough * first_slope) || looks == kMostLooks) return length;
    const Look other = here.slope < 0 ? above.value_or(below) : below;
    const double secant = length - here.slope * (length - other.length) / (here.slope - other.slope);
    if (here.slope < 0)
      below = here;
    else
      above = here;
    if (above)
      length = looks % 3 == 0 ? (below.length + above->length) / 2 : secant;
    else
      length = secant > length ? std::min(secant, 4 * length) : 4 * length;
  }
}

void ImageDescent::find_gradient() {
  for (Part* part : {&residuals_, &traced_})
    part->slopes = stiffness_.data * part->values + (1 - stiffness_.data) * part->multipliers;
  gradient_ = traced_.slopes + nodes_.slopes + landscape_.forces_of(terms_.slopes, crew_);
}

double ImageDescent::lag() const {
  const auto of = [](const Part& part, double stiffness) {
    return (part.slopes - part.multipliers).squaredNorm() / (2 * stiffness);
  };
  return (1 - stiffness_.data) * of(residuals_, stiffness_.data) +
         (enveloped_ ? of(terms_, stiffness_.terms) : 0) + (bounded_ ? of(nodes_, stiffness_.nodes) : 0);
}

/// With Nesterov's momentum, which starts afresh whenever the lag grows.
void ImageDescent::renew_multipliers(double lag) {
  streak_ = lag > std::exchange(last_lag_, lag) ? 0 : streak_ + 1;
  // A lag that grows shows that the minima are further off than they promise to be.
  least_lag_ = std::min(least_lag_, lag);
  if (lag > 5 * least_lag_) {
    care_ = std::max(care_ / 2, 1e-4);
    least_lag_ = lag;
  }
  const double momentum = std::clamp((streak_ - 1.0) / (streak_ + 2), 0.0, 0.6);
  for (Part* part : {&residuals_, &traced_, &terms_, &nodes_}) {
    part->multipliers = part->slopes + momentum * (part->slopes - part->last_slopes);
    part->last_slopes = part->slopes;
  }
  // Firm envelopes need few renewals, and soft ones few steps between them.
  const std::int64_t steps = steps_ - std::exchange(renewed_at_, steps_);
  if (steps > (enveloped_ ? 20 : 60)) firmness_ = std::max(firmness_ / 1.2, 0.1);
  if (steps < 6) firmness_ = std::min(firmness_ * 1.2, 1.0);
  follow_stiffness();
  look_at(0);
  find_gradient();
}

}  // namespace jumpwise

#include "optimisation/envelope.hpp"

#include <algorithm>
#include <cmath>

namespace jumpwise {
namespace {

using kernels::Shape;

/// The w at which a w + b w^q = sum, for q > 1. Newton's steps fall to it from above.
double root(double a, double b, double q, double sum) {
  double w = std::min(sum / a, std::pow(sum / b, 1 / q));
  double step = w;
  while (step > 1e-7 * w) {
    const double bent = b * std::pow(w, q - 1);
    step = ((a + bent) * w - sum) / (a + q * bent);
    w -= step;
  }
  return w;
}

/// The slope s = p w^(p - 1), where w + s / stiffness = |z|.
double power_envelope_slope(double p, double stiffness, double z) {
  const double size = std::abs(z);
  return std::copysign(p < 2 ? p * root(p / stiffness, 1, 1 / (p - 1), size)
                             : stiffness * (size - root(1, p / stiffness, p - 1, size)),
                       z);
}

/// Multiplies both terms of each pair by factor(their squared length).
template <class Factor>
void scale_pairs(int pairs, Vector& terms, const Factor& factor) {
  double* z = terms.data();
  for (int i = 0; i < 2 * pairs; i += 2) {
    const double times = factor(z[i] * z[i] + z[i + 1] * z[i + 1]);
    z[i] *= times;
    z[i + 1] *= times;
  }
}

auto singles(const Prior& prior, Vector& terms) { return terms.tail(terms.size() - 2 * prior.pairs).array(); }

}  // namespace

bool needs_envelope(const kernels::Potential<double>& potential) {
  return potential.shape == Shape::kAbsolute || (potential.shape == Shape::kPower && potential.p != 2);
}

void to_envelope_slopes(const Prior& prior, double stiffness, Vector& terms) {
  if (prior.potential.shape == Shape::kPower) {
    for (double& z : terms) z = power_envelope_slope(prior.potential.p, stiffness, z);
    return;
  }
  const double rounding = 1 / (stiffness * stiffness);
  scale_pairs(prior.pairs, terms,
              [&](double square) { return 1 / std::sqrt(square + std::max(rounding - square, 0.0)); });
  singles(prior, terms) = (stiffness * singles(prior, terms)).max(-1).min(1);
}

void to_smooth_slopes(const Prior& prior, double relaxation, Vector& terms) {
  if (prior.potential.shape == Shape::kPower) terms *= 2;
  if (prior.potential.shape != Shape::kCauchy) return;
  const double width = relaxation * relaxation;
  const double height = 2 * prior.potential.pair_factor();
  scale_pairs(prior.pairs, terms, [&](double square) { return height / (width + square); });
  singles(prior, terms) *= 2 / (width + singles(prior, terms).square());
}

}  // namespace jumpwise

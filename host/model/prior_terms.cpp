#include "model/prior_terms.hpp"

#include <cmath>

namespace jumpwise {
namespace {

auto pairs_of(const Prior& prior, const Vector& terms) {
  return terms.head(2 * prior.pairs).reshaped(2, prior.pairs);
}

}  // namespace

double energy_of_terms(const Prior& prior, const Vector& terms) {
  double energy = 0;
  prior.potential.with<double>([&](const auto& potential) {
    energy =
        prior.potential.pair_factor() * pairs_of(prior, terms).colwise().norm().unaryExpr(potential).sum() +
        terms.tail(terms.size() - 2 * prior.pairs).unaryExpr(potential).sum();
  });
  return energy;
}

Vector slopes_of_terms(const Prior& prior, const Vector& terms) {
  Vector slopes(terms.size());
  for (int pair = 0; pair < prior.pairs; ++pair) {
    const double length = terms.segment<2>(2 * pair).norm() + 1e-300;
    slopes.segment<2>(2 * pair) = prior.potential.pair_factor() * potential_slope(prior.potential, length) *
                                  (terms.segment<2>(2 * pair) / length);
  }
  for (int term = 2 * prior.pairs; term < terms.size(); ++term)
    slopes[term] = potential_slope(prior.potential, terms[term]);
  return slopes;
}

}  // namespace jumpwise

#include "sampling/scores.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/correlation.hpp"
#include "model/prior_terms.hpp"

namespace jumpwise {

using kernels::square;

namespace {

/// Each increment's square times its precision, less 1, summed.
double edge_score(const Problem& problem, const EdgeModel& edges, const Parameters& parameters,
                  const State& state) {
  const Grid& grid = problem.grid;
  // Increments over several cells also have a mean score of 0 under the right scale. They leave out the fine
  // detail, which the data do not see and which would add only noise.
  const double shaped_by_prior = 1 / std::sqrt(data_precision(problem, parameters));
  const int stride = static_cast<int>(std::max(1.0, std::min(shaped_by_prior / 16, grid.reported / 64.0)));

  const bool free = grid.boundary == Boundary::kFree;
  const int end = free ? grid.margin + grid.reported - 1 : grid.size;
  double score = free ? 0 : 1;  // a closed ring has one increment fewer to vary
  for (int first = free ? grid.margin : 0; first < end; first += stride) {
    const int last = std::min(first + stride, end);
    double variance = 0;
    for (int cell = first; cell < last; ++cell)
      variance += 1 / edges.weight(state.v[cell], state.v[kernels::wrap(cell + 1, grid.size)]);
    score += square(state.u[kernels::wrap(last, grid.size)] - state.u[first]) / variance - 1;
  }
  return score;
}

/// Of the residuals' squares, and of their variances.
void add_residual_sums(const Problem& problem, const Parameters& parameters, std::span<const State> states,
                       Balance& balance) {
  const auto chains = static_cast<double>(states.size());
  Vector sum = Vector::Zero(problem.rows());
  for (const State& state : states) {
    const std::vector<double> residuals = residuals_of(problem, parameters, state.u);
    sum += view(residuals);
    balance.misfit += view(residuals).squaredNorm() / chains;
  }
  balance.freedom = (balance.misfit - (sum / chains).squaredNorm()) * chains / (chains - 1);
}

/// Of z potential'(z): within chains, and from different ones.
std::pair<double, double> term_products(const Problem& problem, const Parameters& parameters,
                                        std::span<const State> states) {
  const Prior& prior = problem.prior;
  const Vector offsets = view(problem.term_offsets()) / parameters.unit;
  Vector terms = Vector::Zero(offsets.size());
  Vector slopes = Vector::Zero(offsets.size());
  double own = 0;
  for (const State& state : states) {
    const Vector z = prior.terms->matrix * view(state.u) - offsets;
    const Vector slope = slopes_of_terms(prior, z);
    own += z.dot(slope);
    terms += z;
    slopes += slope;
  }
  return {own, (terms.dot(slopes) - own) / static_cast<double>(states.size() - 1)};
}

/// The sum of z potential'(z), less the number of independent terms.
double term_score(const Problem& problem, const Parameters& parameters, std::span<const State> states) {
  const Prior& prior = problem.prior;
  const auto chains = static_cast<double>(states.size());
  const auto [own, across] = term_products(problem, parameters, states);
  if (prior.potential.shape == kernels::Shape::kCauchy)
    return own - chains * (problem.grid.size - problem.grid.pinned() - prior.flat);

  // By parts, the mean of (z - mean z) potential'(z) sums to the nodes less the freedom that the data take.
  // That leaves mean z times the mean slope, here from different chains, in which the many unseen terms add
  // little noise.
  Balance balance;
  add_residual_sums(problem, parameters, states.first(states.size() / 4), balance);
  return across + chains * (prior.flat - balance.freedom);
}

}  // namespace

double scale_score(const Problem& problem, const Parameters& parameters, std::span<const State> states) {
  if (!problem.prior.edges) return term_score(problem, parameters, states);
  double score = 0;
  for (const State& state : states) score += edge_score(problem, *problem.prior.edges, parameters, state);
  return score;
}

Balance balance_of(const Problem& problem, const Parameters& parameters, std::span<const State> states) {
  Balance balance{.pull =
                      term_products(problem, parameters, states).second / static_cast<double>(states.size())};
  add_residual_sums(problem, parameters, states, balance);
  return balance;
}

void ResidualSums::add(const Problem& problem, const Parameters& parameters, const State& state) {
  const std::vector<double> residuals = sample_residuals(problem, parameters, state.u);
  for (const double residual : residuals) misfit += square(residual);
  count += static_cast<double>(residuals.size());

  const Decorrelator decorrelator(problem.signal, problem.correlation);
  const std::vector<double> errors = decorrelator.undo(residuals);
  for (int row = 1; row < std::ssize(errors); ++row) {
    if (!decorrelator.has_neighbour(row)) continue;
    pairs += 1;
    products += errors[row] * errors[row - 1];
    squares += (square(errors[row]) + square(errors[row - 1])) / 2;
  }
}

}  // namespace jumpwise

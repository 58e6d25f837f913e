#include "sampling/audit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "model/prior_terms.hpp"
#include "sampling/precision.hpp"

namespace jumpwise {
namespace {

using kernels::square;

/// In noise standard deviations.
constexpr double kResidualLimit = 0.02;
/// For each term of the energy, and as a share of the whole.
constexpr double kEnergyLimit = 1e-4;

double edge_energy(const Problem& problem, const EdgeModel& edges, const Parameters& parameters,
                   const State& state) {
  const Grid& grid = problem.grid;
  const double width = edges.epsilon * grid.reported;
  const double drift = edges.drift * (view(state.u).mean() + problem.level / parameters.unit) / grid.reported;
  double energy = 0;
  for (int left = 0; left < (grid.closed() ? grid.size : grid.size - 1); ++left) {
    const int right = (left + 1) % grid.size;
    const double weight = edges.weight(state.v[left], state.v[right]);
    const double a = state.v[left] - 1;
    const double b = state.v[right] - 1;
    energy += weight * square(state.u[right] - state.u[left] + drift) - std::log(weight) +
              (width * square(b - a) + (a * a + a * b + b * b) / (12 * width)) / square(edges.v_scale);
  }
  return energy / 2;
}

double prior_energy(const Problem& problem, const Parameters& parameters, const State& state) {
  const Prior& prior = problem.prior;
  if (prior.edges) return edge_energy(problem, *prior.edges, parameters, state);
  return energy_of_terms(
      prior, prior.terms->matrix * view(state.u) - view(problem.term_offsets()) / parameters.unit);
}

}  // namespace

void audit(const Problem& problem, const Parameters& parameters, std::span<const Books> chains) {
  const Grid& grid = problem.grid;
  for (const Books& books : chains) {
    const std::vector<double> residuals = residuals_of(problem, parameters, books.state.u);
    double energy = prior_energy(problem, parameters, books.state);
    for (std::size_t row = 0; row < residuals.size(); ++row) {
      const double residual = residuals[row];
      if (!(std::abs(books.residual[row] - residual) <= kResidualLimit + 1e-6 * std::abs(residual)))
        throw ArithmeticFailure(
            fmt::format("the audit failed: a chain holds a residual of {:.6g} that should be {:.6g}",
                        books.residual[row], residual));
      // The chain's own residual, now that it has passed, so that its rounding does not count twice.
      energy += square(books.residual[row]) / 2;
    }
    if (!(std::abs(books.energy - energy) <= kEnergyLimit * (grid.size + std::abs(energy))))
      throw ArithmeticFailure(fmt::format(
          "the audit failed: a chain holds an energy of {:.8g} that should be {:.8g}", books.energy, energy));
  }
}

}  // namespace jumpwise

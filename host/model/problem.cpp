#include "model/problem.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/image_model.hpp"
#include "instruments/kind.hpp"
#include "model/prior_terms.hpp"
#include "model/projection.hpp"

namespace jumpwise {
namespace {

std::vector<double> less_data(std::vector<double> fit, std::span<const double> data,
                              const Parameters& parameters) {
  for (std::size_t row = 0; row < fit.size(); ++row)
    fit[row] = parameters.gain * fit[row] - data[row] / parameters.noise;
  return fit;
}

}  // namespace

int Problem::measured() const {
  if (image) return image->measured;
  return samples ? samples->matrix.rows() : rows();
}

std::vector<double> Problem::times(std::span<const double> u) const {
  return (image ? image->matrix * u : matrix * u);
}

std::vector<double> Problem::transposed_times(std::span<const double> residuals) const {
  return image ? image->matrix.transposed_times(residuals) : matrix.transposed_times(residuals);
}

double Problem::squared_norm() const { return image ? image->matrix.squared_norm() : matrix.squared_norm(); }

bool Problem::rows_are_neighbours() const {
  return !image && measurement == Measurement::kSamples && response->order.empty();
}

double Problem::datum_sd() const { return jumpwise::datum_sd(measurement, measured()); }

std::vector<double> Problem::predict(std::span<const double> centred_u) const {
  // A local instrument keeps constants exactly, though its matrix has lost its tails.
  std::vector<double> u(centred_u.begin(), centred_u.end());
  for (double& value : u) value += local && !image ? 0 : level;
  if (image) return image->predict(u);
  std::vector<double> predicted = response->at_samples(u);
  if (measurement == Measurement::kProjection) predicted = apply_mass(predicted, -0.5);
  for (double& value : predicted) value += local ? level : 0;
  return predicted;
}

std::vector<double> Problem::term_offsets() const {
  const PriorTerms& terms = *prior.terms;
  Vector offsets = terms.target.size() > 0 ? terms.target : Vector::Zero(terms.matrix.rows());
  if (prior.flat == 0) offsets -= terms.matrix * Vector::Constant(grid.size, level);
  return {offsets.begin(), offsets.end()};
}

std::vector<double> residuals_of(const Problem& problem, const Parameters& parameters,
                                 std::span<const double> u) {
  return less_data(problem.times(u), problem.data, parameters);
}

std::vector<double> sample_residuals(const Problem& problem, const Parameters& parameters,
                                     std::span<const double> u) {
  if (problem.samples)
    return less_data(problem.samples->matrix * (problem.response->matrix * u), problem.samples->data,
                     parameters);
  std::vector<double> residuals = residuals_of(problem, parameters, u);
  // An image keeps an empty row for a datum that is missing.
  if (const double* value = problem.signal.values.data(); problem.image)
    std::erase_if(residuals,
                  [&](const double& residual) { return std::isnan(value[&residual - residuals.data()]); });
  return residuals;
}

std::vector<double> feasible_start(const Problem& problem, const Parameters& parameters,
                                   std::vector<double> centred_u) {
  const double noise = parameters.noise / std::sqrt(problem.flat_precision);
  const double clearance = 0.01 * std::min(problem.upper - problem.lower, noise + problem.range);
  for (double& u : centred_u)
    u = std::clamp(u, problem.lower - problem.level + clearance, problem.upper - problem.level - clearance) /
        parameters.unit;
  std::fill_n(centred_u.begin(), problem.grid.pinned(), 0);
  return centred_u;
}

}  // namespace jumpwise

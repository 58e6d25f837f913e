#include "model/rough_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/signal_facts.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

std::vector<double> data_at_nodes(const Signal& signal, const Grid& grid) {
  std::vector<double> x;
  for (std::size_t i = 0; i < signal.x.size(); ++i)
    if (!std::isnan(signal.values[i])) x.push_back(signal.x[i] - grid.start);
  const std::vector<double> values = measured_values(signal);
  std::vector<double> u(grid.size);
  for (int node = 0; node < grid.size; ++node)
    u[node] = interpolate(x, values, (node - grid.margin) * grid.spacing());
  return u;
}

std::vector<double> least_squares_sketch(const Problem& problem) {
  constexpr int kSteps = 6;
  const auto times = [&](const Vector& u) -> Vector {
    return view(problem.times({u.data(), u.data() + u.size()}));
  };
  const Vector flat = times(Vector::Ones(problem.grid.size));
  const bool sees_level = flat.squaredNorm() > 1e-6 * problem.squared_norm();
  const double level = sees_level ? flat.dot(view(problem.data)) / flat.squaredNorm() : 0;

  Vector u = Vector::Constant(problem.grid.size, level);
  Vector missing = view(problem.data) - level * flat;
  Vector direction = Vector::Zero(u.size());
  double first_steepness = 0;
  double last_steepness = 1;
  for (int step = 0; step < kSteps; ++step) {
    const Vector descent = view(problem.transposed_times({missing.data(), missing.data() + missing.size()}));
    const double steepness = descent.squaredNorm();
    if (step == 0) first_steepness = steepness;
    if (steepness <= 1e-6 * first_steepness) break;
    direction = descent + steepness / std::exchange(last_steepness, steepness) * direction;
    const Vector response = times(direction);
    u += steepness / response.squaredNorm() * direction;
    missing -= steepness / response.squaredNorm() * response;
  }
  return {u.begin(), u.end()};
}

double width_in_nodes(const BandMatrix& matrix) {
  const Sparse columns = make_sparse(matrix);
  std::vector<double> cosines{0};
  for (int j = 1; j < columns.cols(); ++j)
    if (const double lengths = columns.col(j - 1).norm() * columns.col(j).norm(); lengths > 0)
      cosines.push_back(columns.col(j - 1).dot(columns.col(j)) / lengths);
  const double cosine = quantile(cosines, 0.5);
  return cosine > 0
             ? 0.5 / std::sqrt(std::max(-std::log(cosine), 4.0 / kernels::square<double>(matrix.columns())))
             : 0;
}

}  // namespace jumpwise

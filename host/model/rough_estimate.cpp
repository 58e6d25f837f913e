#include "model/rough_estimate.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <utility>

#include "imaging/image_model.hpp"
#include "model/signal_facts.hpp"
#include "model/sparse.hpp"

namespace jumpwise {
namespace {

/// Of the matrix's size, below which a response counts as none.
constexpr double kUnseen = 1e-8;

/// What the prior leaves to the data, as columns.
Eigen::MatrixXd open_directions(const Problem& problem) {
  const int flat = problem.prior.flat;
  if (!problem.image) return polynomials(problem.grid.size, flat);
  const Raster& raster = problem.image->raster;
  const int degrees = flat > 1 ? problem.prior.smoothness : 1;
  const Eigen::MatrixXd down = polynomials(raster.down().size, std::min(degrees, raster.down().size));
  const Eigen::MatrixXd across = polynomials(raster.across().size, std::min(degrees, raster.across().size));
  return Eigen::MatrixXd::NullaryExpr(
      problem.grid.size, down.cols() * across.cols(), [&](Eigen::Index node, Eigen::Index column) {
        return down(raster.row(static_cast<int>(node)), column / across.cols()) *
               across(raster.column(static_cast<int>(node)), column % across.cols());
      });
}

}  // namespace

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

bool is_proper(const Problem& problem) {
  const int flat = problem.prior.flat;
  if (flat == 0 || problem.coupled() || std::isfinite(problem.upper - problem.lower)) return true;
  const Eigen::MatrixXd open = open_directions(problem);
  Eigen::MatrixXd responses(problem.rows(), flat);
  for (int degree = 0; degree < flat; ++degree)
    responses.col(degree) = view(problem.times(std::span(open.col(degree).data(), open.rows())));
  const Eigen::ColPivHouseholderQR<Eigen::MatrixXd> factors(responses);
  return responses.rows() >= flat &&
         std::abs(factors.matrixR()(flat - 1, flat - 1)) > kUnseen * std::sqrt(problem.squared_norm());
}

}  // namespace jumpwise

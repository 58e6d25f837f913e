#include "model/open_directions.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>

#include "imaging/image_model.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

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

bool is_proper(const Problem& problem) {
  constexpr double kUnseen = 1e-8;  // of the matrix's size, below which a response counts as none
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

#include "sampling/scale_range.hpp"

#include <cmath>
#include <numbers>

#include "imaging/image_model.hpp"
#include "model/prior_terms.hpp"

namespace jumpwise {
namespace {

/// The scale at which the terms of a sine of height 1, with so many waves across the record, have a length
/// of 1.
double scale_of_wave(const Problem& problem, int waves) {
  const Raster* raster = problem.image ? &problem.image->raster : nullptr;
  const Grid& axis = raster ? raster->across() : problem.grid;
  const Vector wave = Vector::NullaryExpr(problem.grid.size, [&](Eigen::Index node) {
    const int place = raster ? raster->column(static_cast<int>(node)) : static_cast<int>(node);
    return std::sin(2 * std::numbers::pi * waves * (place - axis.margin + 0.5) / axis.reported);
  });
  return std::max((problem.prior.terms->matrix * wave).norm(), 1e-300) / problem.prior.unit;
}

}  // namespace

ScaleRange::ScaleRange(const Problem& problem)
    : least_per_noise_(scale_of_wave(problem, 1) / 18 /
                       std::sqrt(problem.flat_precision * problem.grid.reported)),
      least_resolved_(1e-13 * problem.range * problem.term_gain / problem.prior.unit) {
  if (problem.image) {
    // The rough estimate's terms are then about as large as the prior expects.
    const Vector terms = problem.prior.terms->matrix * view(problem.rough_u) - view(problem.term_offsets());
    const bool quadratic = problem.prior.potential.shape == kernels::Shape::kQuadratic;
    first_ =
        (quadratic ? terms.norm() / std::sqrt(problem.grid.size) : terms.lpNorm<1>() / problem.grid.size) /
        problem.prior.unit;
    return;
  }
  const int waves = std::clamp(std::min(problem.measured(), problem.grid.reported) / 8, 1, 16);
  // Priors that make edges need the scale only for what lies between them.
  const bool cauchy = problem.prior.potential.shape == kernels::Shape::kCauchy;
  first_ = problem.prior.edges ? 0.1 * problem.range
                               : problem.range * scale_of_wave(problem, waves) /
                                     std::sqrt(cauchy ? 8.0 * problem.grid.reported : 32.0 * waves);
}

}  // namespace jumpwise

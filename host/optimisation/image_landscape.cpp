#include "optimisation/image_landscape.hpp"

#include <algorithm>

#include "model/prior_terms.hpp"

namespace jumpwise {
namespace {

/// The product of x with each of a matrix's stored rows, or stored columns.
template <class Matrix>
Vector products(const Matrix& matrix, const Vector& x, Crew& crew) {
  constexpr Eigen::Index kLines = 4096;
  Vector sums(matrix.outerSize());
  crew.run(static_cast<int>((sums.size() + kLines - 1) / kLines), [&](int part) {
    const Eigen::Index end = std::min((part + 1) * kLines, sums.size());
    for (Eigen::Index line = part * kLines; line < end; ++line) {
      double sum = 0;
      for (typename Matrix::InnerIterator entry(matrix, line); entry; ++entry)
        sum += entry.value() * x[entry.index()];
      sums[line] = sum;
    }
  });
  return sums;
}

}  // namespace

ImageLandscape::ImageLandscape(const Problem& given, const Parameters& parameters)
    : problem(given),
      gain(parameters.gain),
      data(view(problem.data) / parameters.noise),
      by_terms(problem.prior.terms->matrix),
      offsets(view(problem.term_offsets()) / parameters.unit),
      lower((problem.lower - problem.level) / parameters.unit),
      upper((problem.upper - problem.level) / parameters.unit),
      data_diagonal(problem.grid.size),
      prior_diagonal(problem.grid.size) {
  for (int node = 0; node < problem.grid.size; ++node) {
    data_diagonal[node] = gain * gain * problem.image->matrix.stencils()[node].squared_norm;
    prior_diagonal[node] = problem.prior.terms->matrix.col(node).squaredNorm();
  }
}

Vector ImageLandscape::see(const Vector& x, Crew& crew) const {
  return gain * view(problem.image->matrix.times({x.data(), x.data() + x.size()}, &crew));
}

Vector ImageLandscape::trace_back(const Vector& y, Crew& crew) const {
  return gain * view(problem.image->matrix.transposed_times({y.data(), y.data() + y.size()}, &crew));
}

Vector ImageLandscape::terms_along(const Vector& x, Crew& crew) const { return products(by_terms, x, crew); }

Vector ImageLandscape::forces_of(const Vector& y, Crew& crew) const {
  return products(problem.prior.terms->matrix, y, crew);
}

double ImageLandscape::energy_at(const Vector& x, Crew& crew) const {
  return residuals_at(x, crew).squaredNorm() / 2 + energy_of_terms(problem.prior, terms_at(x));
}

/// Along any direction v, a pixel's variance is at least v[pixel]^2 / (v' H v), where H is the mean curvature
/// (Cramér and Rao). This takes H as A' A + L' L, and tries each pixel alone for v, and then the change.
bool ImageLandscape::is_within(const Vector& change, double sds, Crew& crew) const {
  const auto squares =
      (data_diagonal + prior_diagonal).cwiseProduct(change.cwiseAbs2()).head(problem.grid.reported);
  if ((squares.array() <= sds * sds).all()) return true;
  // Strong data pin a pixel that moves alone, but not one that moves in a way that they cannot see.
  return data_diagonal.sum() > prior_diagonal.sum() &&
         see(change, crew).squaredNorm() + terms_along(change, crew).squaredNorm() <= sds * sds;
}

}  // namespace jumpwise

#pragma once

#include "imaging/image_model.hpp"
#include "model/problem.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

/// An image's energy, in the sampler's units: |A x - data|^2 / 2, plus the potential of the terms L x -
/// offsets. The problem must outlive it.
struct ImageLandscape {
  ImageLandscape(const Problem& given, const Parameters& parameters);

  /// A x, and A' y.
  Vector see(const Vector& x, int threads) const;
  Vector trace_back(const Vector& y, int threads) const;
  Vector residuals_at(const Vector& x, int threads) const { return see(x, threads) - data; }
  Vector terms_at(const Vector& x) const { return by_terms * x - offsets; }

  const Problem& problem;
  double gain;
  Vector data;
  const Sparse& by_nodes;  ///< L
  SparseRows by_terms;     ///< L again, since sums are quicker than scattered additions.
  Vector offsets;
  double lower;
  double upper;
  Vector data_diagonal;   ///< Of A' A.
  Vector prior_diagonal;  ///< Of L' L.
};

}  // namespace jumpwise

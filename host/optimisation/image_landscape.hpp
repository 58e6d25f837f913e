#pragma once

#include "cpu/crew.hpp"
#include "imaging/image_model.hpp"
#include "model/problem.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

/// An image's energy, in the sampler's units: |A x - data|^2 / 2, plus the potential of the terms L x -
/// offsets. The problem must outlive it.
struct ImageLandscape {
  ImageLandscape(const Problem& given, const Parameters& parameters);

  /// A x, and A' y.
  Vector see(const Vector& x, Crew& crew) const;
  Vector trace_back(const Vector& y, Crew& crew) const;
  Vector residuals_at(const Vector& x, Crew& crew) const { return see(x, crew) - data; }
  /// L x, and L' y.
  Vector terms_along(const Vector& x, Crew& crew) const;
  Vector forces_of(const Vector& y, Crew& crew) const;
  Vector terms_at(const Vector& x) const { return by_terms * x - offsets; }
  double energy_at(const Vector& x, Crew& crew) const;
  /// Whether a change moves no reported pixel by more than so many posterior sd, as far as can be told.
  bool is_within(const Vector& change, double sds, Crew& crew) const;

  const Problem& problem;
  double gain;
  Vector data;
  SparseRows by_terms;  ///< L by rows, since sums are quicker than scattered additions.
  Vector offsets;
  double lower;
  double upper;
  Vector data_diagonal;   ///< Of A' A.
  Vector prior_diagonal;  ///< Of L' L.
};

}  // namespace jumpwise

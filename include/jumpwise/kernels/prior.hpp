// A prior as the kernels see it, in the sampler's units.
#pragma once

#include "jumpwise/kernels/hierarchical_prior.hpp"
#include "jumpwise/kernels/potential.hpp"
#include "jumpwise/kernels/sparse_lines.hpp"

namespace jumpwise::kernels {

template <class Real>
struct Bounds {
  /// Stands for no bound. It is finite, so that a chord's arithmetic needs no special case.
  static constexpr Real kFar = sizeof(Real) == sizeof(float) ? 1e15 : 1e100;

  Real lower = -kFar;
  Real upper = kFar;

  JUMPWISE_INLINE bool active() const { return lower > -kFar || upper < kFar; }

  /// Positive outside.
  template <class Lane>
  JUMPWISE_INLINE Lane excess(const Lane& u) const {
    return fmax(lower - u, u - upper);
  }

  /// Rounding can end a move just past a bound.
  template <class Lane>
  JUMPWISE_INLINE Lane clamp(const Lane& u) const {
    return fmin(fmax(u, Lane(lower)), Lane(upper));
  }
};

template <class Real>
struct Prior {
  Potential<Real> potential;
  Bounds<Real> bounds;

  /// The order of the differences that are its terms, if windows move it; else 0. Cell j is the difference
  /// that starts at node j. Given the cell's weight it is Gaussian, with that weight as its precision.
  int order = 0;
  /// Free ends are a ring whose last cells are cut.
  int first_cut = 0;
  /// Whether the weights come from Helin's field v. Otherwise v holds the weights themselves.
  bool edge_field = false;
  HierarchicalPrior<Real> edges;

  /// The terms as each chain stores them, for moves along atoms: z = rows u - offsets.
  int terms = 0;
  SparseLines<Real> rows;
  const Real* offsets = nullptr;
  int pairs = 0;  ///< The first terms go two by two; see Potential::pair_factor.

  JUMPWISE_INLINE bool is_paired(int term) const { return term < 2 * pairs; }
  /// How many times the potential counts.
  JUMPWISE_INLINE Real power_of(int term) const { return is_paired(term) ? potential.pair_factor() : 1; }
  JUMPWISE_INLINE bool coupled() const { return edges.drift_gain != 0; }
  /// Whether moves are only proposals, which a Veto then judges.
  JUMPWISE_INLINE bool vetoes() const { return bounds.active() || coupled(); }
};

}  // namespace jumpwise::kernels

// The paper's two nested orthonormal bases as kernels see them, in the sampler's units. Line j of each table
// belongs to function j.
#pragma once

#include "jumpwise/kernels/sparse_lines.hpp"

namespace jumpwise::kernels {

/// A function of u's basis is a hat plus a constant. A is the forward operator, and 1 is 1 at every node.
template <class Real>
struct LiftedHat {
  Real lift = 0;              ///< The constant.
  Real sum = 0;               ///< Over the nodes.
  Real hat_overlap = 0;       ///< (A hat) . (A 1)
  Real overlap = 0;           ///< (A function) . (A 1)
  Real misfit_curvature = 0;  ///< |A function|^2
  Real prior_curvature = 0;   ///< |its change of the prior's terms|^2
};

template <class Real>
struct NestedBases {
  int functions = 0;  ///< In each basis.

  const LiftedHat<Real>* u_functions = nullptr;
  SparseLines<Real> hats;
  SparseLines<Real> readers;    ///< A line's product with u is the function's coefficient.
  SparseLines<Real> responses;  ///< Each hat under A, and then one more line, A 1.
  SparseLines<Real> effects;    ///< The change of the prior's terms. Helin's are the rises across cells.

  SparseLines<Real> v_functions;
  SparseLines<Real> v_cell_sums;  ///< Of the function at a cell's two nodes.
};

}  // namespace jumpwise::kernels

// The paper's two nested orthonormal bases: Gram-Schmidt on hat functions, from coarse grids to fine. Each
// grid adds a node in the middle of a cell of the one before, level by level and from left to right.
#pragma once

#include "model/grid.hpp"
#include "model/prior.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

/// Orthonormal under integral(f' g') + mean(f) mean(g), on a domain of length 1: the constant, and then hats
/// less their means. Between zero ends there is no constant, and the integral alone is the inner product.
struct UBasis {
  Sparse hats;     ///< A column a function, a row a node.
  Vector lifts;    ///< The constant that each function has besides.
  Sparse readers;  ///< Column j's product with u is u's coefficient j.
};

UBasis make_u_basis(const Grid& grid);

/// Orthonormal under v's prior, so that v = 1 + basis * (independent standard normals). A column a function,
/// without the tails that are below rounding.
Sparse make_v_basis(const Grid& grid, const EdgeModel& edges);

}  // namespace jumpwise

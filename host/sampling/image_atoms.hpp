// Makes the atoms that kernels::ImageMoves moves along. docs/sampler.md has the reasoning.
#pragma once

#include <vector>

#include "imaging/stencil_matrix.hpp"
#include "model/problem.hpp"
#include "sampling/atom_maker.hpp"

namespace jumpwise {

struct ImageAtomTables {
  StencilMatrix regions = StencilMatrix();  ///< What each does to the data.
  std::vector<int> order = {};
};

/// Atoms by their numbers, each list in the order of their turns.
struct ImageAtomLists {
  std::vector<int> pixels;
  std::vector<int> regions;
};

/// Every pixel, and regions at each scale that the data leave to the prior at this gain.
ImageAtomLists make_image_atoms(const Problem& problem, double gain, AtomTables& tables,
                                StencilMatrix& regions);

}  // namespace jumpwise

// Makes the atoms that kernels::ImageMoves moves along. docs/sampler.md has the reasoning.
#pragma once

#include <vector>

#include "imaging/stencil_matrix.hpp"
#include "model/problem.hpp"
#include "sampling/atom_maker.hpp"
#include "sampling/strips.hpp"

namespace jumpwise {

struct ImageAtomTables {
  StencilMatrix regions = StencilMatrix();  ///< What each does to the data.
  StripTables strips = {};
  std::vector<int> order = {};
};

/// Atoms by their numbers, each list in the order of their turns.
struct ImageAtomLists {
  std::vector<int> pixels;
  std::vector<int> regions;
};

/// Wavelets stand in for them, unless there is a support, which cuts wavelets, or a bound, which stops them
/// either way.
bool pixels_move(const Problem& problem);

/// The energy's mean curvature along one pixel, in the sampler's units and with hidden weights of 1.
struct PixelStiffness {
  PixelStiffness(const Problem& problem, const Parameters& parameters);

  double data;
  double prior;
};

/// Every pixel, and regions at each scale that the data leave to the prior at this gain.
ImageAtomLists make_image_atoms(const Problem& problem, double gain, AtomTables& tables,
                                StencilMatrix& regions);

}  // namespace jumpwise

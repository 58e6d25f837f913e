// Under a separable blur, a run of pixels in one row meets each column of the data in the same proportions.
// So it sees only one number for each such column, its line, and a move costs a blur's width in place of its
// area.
#pragma once

#include <span>
#include <vector>

#include "imaging/image_model.hpp"
#include "jumpwise/kernels/ring.hpp"

namespace jumpwise {

struct StripTables {
  StencilMatrix lines = StencilMatrix();  ///< Each line's direction among the data, of length 1.
  StencilMatrix pixels =
      StencilMatrix();  ///< What each node does to its strip's lines, which go by their first datum.
};

struct Strip {
  std::vector<int> nodes;
  kernels::Span lines;
};

/// Every node, in strips of at most `length`; or none, where they would save nothing.
std::vector<Strip> make_strips(const ImageModel& image, int length, StripTables& tables);

}  // namespace jumpwise

#include "model/grid.hpp"

#include <bit>
#include <cmath>

#include "model/require.hpp"

namespace jumpwise {

Grid make_grid(double start, double length, int nodes, Boundary boundary, int free_margin, GridNeeds needs) {
  Grid grid{.boundary = boundary, .reported = nodes, .size = nodes, .start = start, .length = length};
  if (boundary == Boundary::kFree) {
    grid.margin = free_margin;
    grid.size += 2 * free_margin;
  } else if (boundary == Boundary::kZero) {
    grid.margin = needs.zero_nodes;
    grid.size += needs.zero_nodes;
  }
  constexpr int kSlack = 16;  // the part of the margins that does not shrink with the grid
  require(grid.size <= needs.most_nodes,
          "this prior takes at most {} nodes, margins included, not {}; --nodes {:.0f} would fit",
          needs.most_nodes, grid.size,
          std::floor(1.0 * nodes / grid.size * (needs.most_nodes - (grid.size > nodes ? kSlack : 0))));
  if (needs.power_of_two)
    grid.padding = static_cast<int>(std::bit_ceil(static_cast<unsigned>(grid.size))) - grid.size;
  grid.size += grid.padding;
  return grid;
}

}  // namespace jumpwise

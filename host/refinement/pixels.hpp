#pragma once

#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

/// What a cell of one grid has in common with a cell of another.
struct Overlap {
  int first = 0;
  int second = 0;
  double share = 0;  ///< Of the whole domain.
};

/// Of two even divisions of one interval.
std::vector<Overlap> overlaps(int first_cells, int second_cells);

/// The same for the pixels, counted by rows, of two images of one rectangle.
template <typename Visit>
void for_each_overlap(ImageSize first, ImageSize second, Visit visit) {
  const std::vector<Overlap> columns = overlaps(first.columns, second.columns);
  for (const Overlap& row : overlaps(first.rows, second.rows)) {
    for (const Overlap& column : columns) {
      visit(Overlap{row.first * first.columns + column.first, row.second * second.columns + column.second,
                    row.share * column.share});
    }
  }
}

}  // namespace jumpwise

// Images that are constant on each pixel, on grids that cover one rectangle and need not be nested.
#include "refinement/pixels.hpp"

#include <algorithm>
#include <cstdint>

#include "jumpwise/refinement.hpp"

namespace jumpwise {

std::vector<Overlap> overlaps(int first_cells, int second_cells) {
  // In units of 1 / (first_cells * second_cells), every edge is a whole number.
  const std::int64_t whole = std::int64_t{first_cells} * second_cells;
  std::vector<Overlap> pieces;
  for (std::int64_t start = 0; start < whole;) {
    const std::int64_t first = start / second_cells;
    const std::int64_t second = start / first_cells;
    const std::int64_t end = std::min((first + 1) * second_cells, (second + 1) * first_cells);
    pieces.push_back({static_cast<int>(first), static_cast<int>(second),
                      static_cast<double>(end - start) / static_cast<double>(whole)});
    start = end;
  }
  return pieces;
}

std::vector<double> resample(std::span<const double> pixels, ImageSize from, ImageSize to) {
  if (from == to) return {pixels.begin(), pixels.end()};
  std::vector<double> means(std::size_t{1} * to.rows * to.columns);
  const auto count = static_cast<double>(means.size());
  for_each_overlap(from, to, [&](const Overlap& piece) {
    means[piece.second] += count * piece.share * pixels[piece.first];
  });
  return means;
}

}  // namespace jumpwise

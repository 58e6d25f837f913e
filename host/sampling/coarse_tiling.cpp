#include "sampling/coarse_tiling.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace jumpwise {
namespace {

using kernels::Block;
using kernels::CoarseCell;
using kernels::kWindowCells;
using kernels::Span;

/// The first cell of each coarse one, and once more that of the first. A cut cell is a coarse cell by itself.
std::vector<int> borders_of(const Problem& problem, int stride, bool shifted) {
  const Grid& grid = problem.grid;
  const int cells = grid.size - (grid.closed() ? 0 : problem.prior.window_order);
  // Ends must be borders, so between them the others shift by one more cell's fitting in.
  const bool ends = !grid.closed() || grid.pinned() > 0;
  const int count = (cells + stride - 1) / stride + (shifted && ends ? 1 : 0);
  const int offset = shifted && !ends ? cells / count / 2 : 0;
  std::vector<int> borders;
  for (std::int64_t slot = 0; slot <= count; ++slot)
    borders.push_back(offset + static_cast<int>(slot * cells / count));
  for (int cut = cells; cut < grid.size; ++cut) borders.push_back(cut + 1);
  return borders;
}

/// What the rows see of 1 at the nodes, and then at order 2 of 1, 2, 3, ...
void append_moments(const Problem& problem, Span nodes, Span rows, std::vector<double>& moments) {
  const BandMatrix& matrix = problem.matrix;
  for (int power = 0; power < problem.prior.window_order; ++power) {
    moments.resize(moments.size() + rows.count);
    const std::span sums = std::span(moments).last(rows.count);
    for (int i = 0; i < nodes.count; ++i)
      matrix.for_each_entry((nodes.first + i) % matrix.columns(), [&](int row, double value) {
        sums[modulo(row - rows.first, matrix.rows())] += power == 0 ? value : value * (i + 1);
      });
  }
}

}  // namespace

CoarseTiling::CoarseTiling(const Problem& problem, const PanelLayout& layout, CoarseLevel level, bool shifted,
                           CoarseTables& tables)
    : problem_(problem), tables_(tables) {
  const Grid& grid = problem.grid;
  const int order = problem.prior.window_order;
  const std::vector<int> borders = borders_of(problem, level.stride, shifted);
  const int count = static_cast<int>(borders.size()) - 1;
  const int first_line = static_cast<int>(tables.cells.size());
  int responses = 0;
  for (int slot = 0; slot < count; ++slot) {
    const Span moved{(borders[slot] + order) % grid.size, borders[slot + 1] - borders[slot]};
    const Span rows = layout.rows_touched(moved);
    tables.cells.push_back({.rows = rows,
                            .cells = moved.count,
                            .slot = slot,
                            .response = std::exchange(responses, responses + rows.count),
                            .moments = tables.moments.size(),
                            .pick = level.pick,
                            .cut = !grid.closed() && slot >= count - order});
    append_moments(problem, moved, rows, tables.moments);
    cells_.push_back({.nodes = {(borders[slot] + 1) % grid.size, moved.count - 1},
                      .rows = {},
                      .lines = {first_line + slot, 1}});
  }
  // Once more, so that the cells of a window that wraps around are consecutive too.
  const int again = std::min(count, kWindowCells);
  tables.cells.resize(tables.cells.size() + again);
  std::copy_n(tables.cells.begin() + first_line, again, tables.cells.end() - again);
  tables.slots = std::max(tables.slots, count);
  tables.responses = std::max(tables.responses, responses);
}

std::vector<Block> CoarseTiling::windows(int offset) const {
  const int count = static_cast<int>(cells_.size());
  const bool pinned = problem_.grid.pinned() > 0;
  int start = offset % count;
  if (pinned) start = count > kWindowCells ? offset - kWindowCells : 0;
  const int end = pinned ? count : start + count;
  std::vector<Block> windows;
  for (int border = start; border < end; border += kWindowCells) {
    const int first = std::max(border, 0);
    const int size = std::min(border + kWindowCells, end) - first;
    if (size > problem_.prior.window_order) windows.push_back(window(first % count, size));
  }
  return windows;
}

Block CoarseTiling::window(int first, int size) const {
  const int order = problem_.prior.window_order;
  const Block& opening = cells_[first];
  Block window{.nodes = {opening.nodes.first, -1},
               .rows = {},
               .pivot = (size + 1 - order) / 2,
               .lines = {opening.lines.first, size}};
  std::vector<Span> rows;
  for (int i = size - 1; i >= 0; --i) {
    const CoarseCell& cell = tables_.cells[window.lines.first + i];
    window.nodes.count += cell.cells;
    rows.push_back(cell.rows);
    if (cell.cut) window.pivot = std::min(i, size - order);
  }
  window.rows = cover(std::move(rows), problem_.matrix.rows());
  return window;
}

}  // namespace jumpwise

#include "sampling/strips.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/axis_links.hpp"

namespace jumpwise {
namespace {

class StripMaker {
 public:
  StripMaker(const ImageModel& image, StripTables& tables)
      : image_(image),
        raster_(image.raster),
        axes_(*image.view.axes),
        tables_(tables),
        lines_of_rows_(raster_.down().size) {
    tables = {StencilMatrix(image.matrix.rows(), true), StencilMatrix(image.matrix.rows(), true)};
  }

  std::vector<Strip> finish(int length) && {
    std::vector<Strip> strips;
    for (int row = 0; row < raster_.down().size; ++row) {
      lines_of_rows_[row].resize(axes_.data_columns);
      for (int first = 0; first < raster_.across().size; first += length)
        if (Strip strip = make_strip(row, first, std::min(first + length, raster_.across().size));
            !strip.nodes.empty())
          strips.push_back(std::move(strip));
    }
    for (int node = 0; node < raster_.grid().size; ++node) add_pixel(node);
    return strips;
  }

 private:
  std::span<const Link> links_across(int column) const {
    return axes_.across.of(column - raster_.across().margin);
  }

  Strip make_strip(int row, int first, int end) {
    Strip strip{.nodes = {}, .lines = {tables_.lines.columns(), 0}};
    std::vector<bool> listed(axes_.data_columns);
    for (int column = first; column < end; ++column) {
      const int node = raster_.node(row, column);
      if (node == Raster::kNoNode) continue;
      strip.nodes.push_back(node);
      for (const Link& link : links_across(column)) {
        if (!listed[link.datum]) add_line(row, link.datum);
        listed[link.datum] = true;
      }
    }
    strip.lines.count = tables_.lines.columns() - strip.lines.first;
    return strip;
  }

  void add_line(int row, int data_column) {
    sightings_.clear();
    double length = 0;
    for (const Link& link : axes_.down.of(row - raster_.down().margin)) {
      const int datum = link.datum * axes_.data_columns + data_column;
      if (image_.factors[datum] == 0) continue;
      sightings_.push_back({datum, link.weight * image_.factors[datum]});
      length += kernels::square(sightings_.back().weight);
    }
    if (sightings_.empty()) return;
    length = std::sqrt(length);
    for (Sighting& sighting : sightings_) sighting.weight /= length;
    tables_.lines.add_column(sightings_);
    lines_of_rows_[row][data_column] = {sightings_.front().datum, length};
  }

  void add_pixel(int node) {
    sightings_.clear();
    for (const Link& link : links_across(raster_.column(node)))
      if (const auto [first_datum, length] = lines_of_rows_[raster_.row(node)][link.datum]; length > 0)
        sightings_.push_back({first_datum, length * link.weight});
    tables_.pixels.add_column(sightings_);
  }

  const ImageModel& image_;
  const Raster& raster_;
  const SeparableAxes& axes_;
  StripTables& tables_;
  /// For each row of pixels and column of data: the line's first datum, and its length before scaling.
  std::vector<std::vector<Sighting>> lines_of_rows_;
  std::vector<Sighting> sightings_;
};

}  // namespace

std::vector<Strip> make_strips(const ImageModel& image, int length, StripTables& tables) {
  constexpr double kFewestEntries = 16;
  if (!image.view.axes || image.view.column_entries < kFewestEntries) return {};
  return StripMaker(image, tables).finish(length);
}

}  // namespace jumpwise

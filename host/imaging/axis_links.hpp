// Which data see which pixels, along one direction of a picture.
#pragma once

#include <span>
#include <vector>

#include "imaging/setting.hpp"

namespace jumpwise {

struct Link {
  int datum = 0;
  int key = 0;  ///< For the instrument's own use.
  double weight = 0;
};

class AxisLinks {
 public:
  explicit AxisLinks(const PictureAxis& axis) : axis_(axis), links_(axis.pixels + 2 * axis.margin) {}

  /// A pixel or a datum beyond the ends wraps around, or else the link is left out.
  void add(int pixel, Link link);
  /// Puts each pixel's links in the order of their data.
  void sort();

  /// Empty beyond the margin.
  std::span<const Link> of(int pixel) const {
    return holds(pixel) ? links_[pixel + axis_.margin] : std::span<const Link>();
  }

 private:
  bool holds(int pixel) const { return pixel >= -axis_.margin && pixel < axis_.pixels + axis_.margin; }

  PictureAxis axis_;
  std::vector<std::vector<Link>> links_;
};

struct SeparableAxes {
  AxisLinks down;
  AxisLinks across;
  int data_columns = 0;
};

}  // namespace jumpwise

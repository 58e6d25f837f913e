#pragma once

#include <span>
#include <vector>

#include "imaging/view.hpp"
#include "model/grid.hpp"

namespace jumpwise {

/// An image's pixels, margins included, and their nodes. The reported nodes come first, and a pixel outside
/// the support has none. So the sampler needs to know of neither margins nor masks.
class Raster {
 public:
  static constexpr int kNoNode = -1;

  Raster(const View& view, Boundary boundary, GridNeeds needs);

  /// The axes, each as a signal's grid.
  const Grid& down() const { return down_; }
  const Grid& across() const { return across_; }
  int pixels() const { return down_.size * across_.size; }
  /// The nodes, as the sampler counts them.
  const Grid& grid() const { return grid_; }
  /// Whether any pixel is held at 0.
  bool masked() const { return grid_.size < pixels(); }

  /// Rows and columns count from the corner of the margin.
  int node(int row, int column) const { return nodes_[row * across_.size + column]; }
  int pixel(int node) const { return pixels_[node]; }
  int row(int node) const { return pixels_[node] / across_.size; }
  int column(int node) const { return pixels_[node] % across_.size; }

  /// The reported image, from a value at each node, or at each reported one. It is 0 outside the support.
  std::vector<double> image_of(std::span<const double> values) const;

 private:
  Grid down_;
  Grid across_;
  Grid grid_;
  std::vector<int> nodes_;
  std::vector<int> pixels_;
};

}  // namespace jumpwise

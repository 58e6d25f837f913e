#include "imaging/raster.hpp"

#include "model/require.hpp"

namespace jumpwise {
namespace {

Grid make_axis(const View& view, int pixels, Boundary boundary, bool power_of_two) {
  return make_grid(0, pixels * view.pixel, pixels, boundary, view.margin, {.power_of_two = power_of_two});
}

}  // namespace

Raster::Raster(const View& view, Boundary boundary, GridNeeds needs)
    : down_(make_axis(view, view.shape.rows, boundary, needs.power_of_two)),
      across_(make_axis(view, view.shape.columns, boundary, needs.power_of_two)),
      grid_{.boundary = boundary},
      nodes_(pixels(), kNoNode) {
  const auto number = [&](bool reported) {
    for (int pixel = 0; pixel < pixels(); ++pixel) {
      const int row = pixel / across_.size;
      const int column = pixel % across_.size;
      if (reported != (down_.is_reported(row) && across_.is_reported(column))) continue;
      const int place = (row - down_.margin) * across_.reported + column - across_.margin;
      if (!view.support.empty() && !(reported && view.support[place])) continue;
      nodes_[pixel] = static_cast<int>(pixels_.size());
      pixels_.push_back(pixel);
    }
    return static_cast<int>(pixels_.size());
  };
  grid_.reported = number(true);
  grid_.size = number(false);
  require(grid_.reported > 0, "--support holds no pixel");
}

std::vector<double> Raster::image_of(std::span<const double> values) const {
  std::vector<double> image(static_cast<std::size_t>(down_.reported) * across_.reported);
  for (int node = 0; node < grid_.reported; ++node)
    image[(row(node) - down_.margin) * across_.reported + column(node) - across_.margin] = values[node];
  return image;
}

}  // namespace jumpwise

#include "imaging/image_model.hpp"

#include <algorithm>
#include <utility>

namespace jumpwise {

ImageModel::ImageModel(View instrument, Boundary boundary, GridNeeds needs, std::vector<double> row_factors)
    : view(std::move(instrument)),
      raster(view, boundary, needs),
      factors(std::move(row_factors)),
      matrix(static_cast<int>(factors.size()), view.local,
             view.local ? 0
                        : static_cast<std::size_t>(1.1 * view.column_entries * view.shape.rows *
                                                   view.shape.columns)),
      measured(static_cast<int>(std::ssize(factors) - std::ranges::count(factors, 0))),
      plain_(std::ranges::count(factors, 1) == std::ssize(factors)) {
  std::vector<Sighting> sightings;
  for (int node = 0; node < raster.grid().size; ++node) {
    see(node, sightings);
    if (!plain_) {
      for (Sighting& sighting : sightings) sighting.weight *= factors[sighting.datum];
      std::erase_if(sightings, [](const Sighting& sighting) { return sighting.weight == 0; });
    }
    matrix.add_column(sightings);
  }
}

std::vector<double> ImageModel::predict(std::span<const double> u) const {
  std::vector<double> data = plain_ ? matrix * u : std::vector<double>(matrix.rows());
  std::vector<Sighting> sightings;
  for (int node = 0; node < raster.grid().size && !plain_; ++node) {
    see(node, sightings);
    for (const auto& [datum, weight] : sightings) data[datum] += weight * u[node];
  }
  for (double& datum : data) datum += view.offset;
  return data;
}

void ImageModel::see(int node, std::vector<Sighting>& sightings) const {
  sightings.clear();
  view.see(raster.row(node) - raster.down().margin, raster.column(node) - raster.across().margin, sightings);
}

}  // namespace jumpwise

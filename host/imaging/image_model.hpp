#pragma once

#include <span>
#include <vector>

#include "imaging/raster.hpp"
#include "imaging/stencil_matrix.hpp"
#include "imaging/view.hpp"

namespace jumpwise {

/// What a Problem has where its unknown is an image.
struct ImageModel {
  ImageModel(View instrument, Boundary boundary, GridNeeds needs, std::vector<double> row_factors);

  /// The data that u predicts, with no factors. u is at the nodes, and in the user's units.
  std::vector<double> predict(std::span<const double> u) const;

  View view;
  Raster raster;
  std::vector<double> factors;  ///< They multiply the rows, and are 0 where nothing was measured.
  StencilMatrix matrix;         ///< A row a datum, measured or not, and a column a node.
  int measured = 0;

 private:
  void see(int node, std::vector<Sighting>& sightings) const;

  bool plain_ = false;  ///< Whether every factor is 1.
};

}  // namespace jumpwise

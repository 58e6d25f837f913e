// What a prior's file provides. docs/extending.md walks through one.
#pragma once

#include <algorithm>
#include <span>

#include "jumpwise/catalogue.hpp"
#include "model/grid.hpp"
#include "model/prior.hpp"

namespace jumpwise {

/// On an image a prior's columns are all the pixels, margins included, row by row.
struct PriorSetting {
  const Grid& grid;  ///< A signal's, or along an image's rows.
  int samples = 0;
  /// From the data alone, in the user's units: at each node of a signal, or each reported pixel.
  std::span<const double> rough_u;
  const Grid* down = nullptr;  ///< Along an image's columns.

  int dimensions() const { return down ? 2 : 1; }
  int size() const { return grid.size * (down ? down->size : 1); }
  /// The spacing of nodes on a domain whose longest side is 1.
  double h() const { return 1.0 / std::max(grid.reported, down ? down->reported : 0); }
};

struct PriorKind {
  PriorInfo info;
  /// Checks the prior's own options and fills in their defaults. Throws InputError.
  Prior (*build)(const PriorSetting& setting, ModelOptions& options) = nullptr;
  GridNeeds (*needs)(const ModelOptions& options) = [](const ModelOptions& /*options*/) {
    return GridNeeds{};
  };
  /// In its terms, on an image whose longest side is this. A run's memory is foreseen from it.
  double (*entries_per_pixel)(const ModelOptions& options, double side) = [](const ModelOptions& /*options*/,
                                                                             double /*side*/) { return 6.0; };
};

/// Throws InputError if there is none of that name.
const PriorKind& prior_kind(std::string_view name);

}  // namespace jumpwise

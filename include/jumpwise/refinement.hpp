// One posterior on finer and finer grids: how far its estimates move, and how wide their edges are. The
// estimates must be of the same data and boundary, from different seeds. docs/refine.md has the definitions.
//
// A Result does not say how its nodes' Monte Carlo errors are correlated. So each error here is the largest
// that any correlation could give, to first order.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "jumpwise/result.hpp"
#include "jumpwise/sides.hpp"

namespace jumpwise {

/// The values of epsilon and of the scale go as nodes^-power, from those on the first grid.
struct Powers {
  std::optional<double> epsilon;
  std::optional<double> scale;
};

/// An image's longest side stands for a signal's number of nodes.
inline int count_nodes(const Solution& solution) {
  return solution.model.shape ? longest_side(*solution.model.shape) : static_cast<int>(solution.x.size());
}

/// The model whose epsilon and scale are for `first_nodes`, carried onto another grid. An image's must have a
/// shape, and keeps its field of view and its support, to the nearest pixel.
ModelOptions on_grid(ModelOptions model, int first_nodes, int nodes, const Powers& powers);

/// Between the piecewise linear means of one field on two grids, which need not be nested. Each figure is an
/// L2 norm over the stretch that both grids cover, taken to have length 1, and so is in the field's units.
struct Distance {
  double value = 0;
  double error = 0;  ///< How far Monte Carlo noise may have moved the value, as an rms, inflation included.
  double floor = 0;  ///< What that noise alone would give: the norm of the two means' errors together.
  double posterior_sd = 0;  ///< On the finer grid.
};

Distance distance_between(const FieldEstimate& coarse, const FieldEstimate& fine, Boundary boundary);

/// The same for images, which are constant on each pixel and are taken to cover one rectangle of area 1.
Distance distance_between(const FieldEstimate& coarse, ImageSize coarse_shape, const FieldEstimate& fine,
                          ImageSize fine_shape);

/// An image's mean over each pixel of another grid on the same rectangle.
std::vector<double> resample(std::span<const double> pixels, ImageSize from, ImageSize to);

/// A place where u jumps, and the window about it in which every grid is measured.
struct Edge {
  double x = 0;
  double from = 0;
  double to = 0;
};

/// Each jump that any of the estimates lists, once, in order of x; or the given `places`, which rise. The
/// estimates run from coarse to fine, and there is at least one.
std::vector<Edge> follow_edges(std::span<const Result* const> estimates, std::span<const double> places = {});

/// In units of x.
struct Width {
  double value = 0;
  double error = 0;
};

struct EdgeShape {
  double rise = 0;  ///< Of the mean, across the window.
  Width width;      ///< The length of x on which the mean is between 25% and 75% of its rise.
};

/// Defined whether or not the mean has an edge there: a straight line is half the window wide.
EdgeShape measure_edge(const Result& estimate, const Edge& edge);

/// Of at least one, weighted by their squared rises, so that stairs on a slope count for little.
Width mean_width(std::span<const EdgeShape> shapes);

}  // namespace jumpwise

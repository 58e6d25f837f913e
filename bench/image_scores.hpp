// Figures of merit for the reconstructions of real scans. An image is a Signal with columns.
#pragma once

#include <span>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise::bench {

/// Bilinear between the pixels' centres, and level beyond the outermost. Both grids cover one rectangle.
std::vector<double> enlarge(const Signal& image, ImageSize size);

Signal transposed(const Signal& image);

/// Over the pixels whose centres are in a square image's inscribed circle.
double rms_in_circle(std::span<const double> pixels, int side);

using Labels = std::vector<bool>;

Labels above(std::span<const double> values, double cut);
Labels disagreement(const Labels& a, const Labels& b);
/// The share of the pixels of `among` that are also in `labels`.
double share_among(const Labels& labels, const Labels& among);
double matthews_correlation(const Labels& a, const Labels& b);

/// A stretch of one row, from the middle of a bar to the middle of the next.
struct BarEdge {
  int row = 0;
  int from = 0;
  int to = 0;
};

/// Between upright bars, dark or light, that are both at least so many pixels wide.
std::vector<BarEdge> find_bar_edges(const Signal& image, int least_width);

/// In pixels, from 10% to 90% of each stretch's rise, with straight lines between the pixels' centres.
std::vector<double> edge_widths(const Signal& image, std::span<const BarEdge> edges);

/// The rms difference between a row and the one four further in, over the rows whose distance from the top or
/// the bottom is in [from, to). Upright bars cancel, and ringing does not.
double stray(const Signal& image, int from, int to);

}  // namespace jumpwise::bench

// A blurred signal is smooth. Where samples lie much closer than the blur is wide, its values at a few points
// give those at all the samples, and no matrix has to hold a row for each.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/band_matrix.hpp"
#include "model/blur.hpp"

namespace jumpwise {

struct Interpolation {
  std::vector<double> points;  ///< Rising, within the samples' range.
  BandMatrix matrix;           ///< A row a sample, a column a point.
};

/// Right to the blur's negligible share. Empty where it would not halve the samples. Positions rise.
std::optional<Interpolation> interpolate_blurred(std::span<const double> positions, const Blur& blur);

}  // namespace jumpwise

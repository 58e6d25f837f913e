// What an instrument's file provides. docs/extending.md walks through one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "jumpwise/catalogue.hpp"
#include "model/band_matrix.hpp"
#include "model/grid.hpp"

namespace jumpwise {

/// A free margin has so many nodes beyond those that the instrument sees.
inline constexpr int kSpareNodes = 6;

struct InstrumentSetting {
  const ModelOptions& options;
  const Matrix& array;                ///< Empty for the Gaussian blur.
  std::span<const double> positions;  ///< Of all samples, rising from 0.
  double start = 0;                   ///< The first one's x.
  double length = 0;                  ///< What they cover.
  bool reversed = false;              ///< The user's x falls, and the array is in that order.
  double negligible = 0;              ///< The share of a response's peak below which its tails may go.
  GridNeeds needs;

  int samples() const { return static_cast<int>(positions.size()); }
  double sample_spacing() const { return length / samples(); }
  /// Whether the samples are even, to the rounding of an x that was saved as text.
  bool even() const;

  /// The grid for an instrument that sees `reach` beyond its samples, and a few nodes more. Throws InputError
  /// if a matrix on it would be too large, with so many rows or else one a sample.
  Grid grid(double reach, std::optional<int> rows = {}) const;
};

struct Response {
  Grid grid;
  BandMatrix matrix;  ///< A row a sample, a column a node.
  /// About how far it smears, in x, as a Gaussian's standard deviation. If negative, it is found from the
  /// matrix.
  double width = -1;
  /// Whether the data look like u: samples lie where they measure, and a constant u gives the same constant.
  bool local = true;
  /// Each row's sample, if the rows are not in the samples' order.
  std::vector<int> order = {};
  /// With it, the matrix has fewer rows, and this one interpolates the samples from them.
  std::optional<BandMatrix> to_samples = {};

  /// The matrix times u, in the samples' order.
  std::vector<double> at_samples(std::span<const double> u) const;
};

struct ImageSetting;
struct View;

struct InstrumentKind {
  InstrumentInfo info;
  /// Checks the array. Throws InputError.
  Response (*build)(const InstrumentSetting& setting) = nullptr;
  /// About how many samples it sees to each side, from an array that is not checked yet. A run's memory is
  /// foreseen from it.
  double (*reach)(const Matrix& array) = [](const Matrix& /*array*/) { return 0.0; };
  /// How it sees an image, if it can. Checks the array. Throws InputError.
  View (*view)(const ImageSetting& setting) = nullptr;
};

/// Throws InputError if there is none of that name.
const InstrumentKind& instrument_kind(std::string_view name);

/// The instrument where no other is named.
Response gaussian_blur(const InstrumentSetting& setting);

}  // namespace jumpwise

#pragma once

#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"
#include "model/band_matrix.hpp"
#include "model/grid.hpp"
#include "model/least_squares.hpp"
#include "model/prior.hpp"

namespace jumpwise {

struct ImageModel;
struct Response;

/// The posterior, but for the noise level and the scale. The misfit is |matrix (u - level) - data|^2 / (2
/// noise^2).
struct Problem {
  static constexpr double kNoBound = std::numeric_limits<double>::infinity();

  Grid grid;
  Prior prior;
  double term_gain = 0;  ///< The most by which a term can change when no node changes by more than 1.
  double lower = -kNoBound;
  double upper = kNoBound;

  Signal signal;  ///< With x rising, and the missing samples still in it.
  Measurement measurement = Measurement::kSamples;
  std::shared_ptr<const Response> response;
  /// An image has this in place of the response and the matrix. Its grid only counts the nodes.
  std::shared_ptr<const ImageModel> image;
  double width = 0;   ///< How far the instrument smears, in nodes.
  bool local = true;  ///< As in Response.

  double level = 0;
  std::vector<double> rough_u;  ///< Less the level, from the data alone.
  double range = 0;             ///< Of that, and of 0 too where the ends are zero.

  /// The measured rows, with the errors' correlation and uneven sizes taken out.
  BandMatrix matrix;
  std::vector<double> data;
  /// Where the response interpolates the samples, those rows are these on its own rows, condensed. Their
  /// squared residuals then fall short of the samples' by `leftover`.
  std::shared_ptr<const LeastSquares> samples;
  double leftover = 0;
  double correlation = 0;
  double flat_precision =
      0;  ///< What they know of a flat stretch of u, for each node of it, at a noise level of 1.

  bool bounded() const { return lower > -kNoBound || upper < kNoBound; }
  bool coupled() const { return prior.edges && prior.edges->drift != 0; }
  /// u, and v if there is an edge field.
  int fields() const { return prior.edges ? 2 : 1; }
  int rows() const { return static_cast<int>(data.size()); }
  int measured() const;
  /// The matrix, a signal's or an image's: its products, and the sum of its squared entries.
  std::vector<double> times(std::span<const double> u) const;
  std::vector<double> transposed_times(std::span<const double> residuals) const;
  double squared_norm() const;
  /// Whether neighbouring rows are neighbouring samples, whose errors may be correlated.
  bool rows_are_neighbours() const;
  /// The standard deviation of a typical value of the signal, for a noise level of 1.
  double datum_sd() const;
  /// The signal that u - level predicts, at the missing samples too.
  std::vector<double> predict(std::span<const double> centred_u) const;
  /// What the sampler's terms must come to, for a unit of 1.
  std::vector<double> term_offsets() const;
};

/// The numbers that, with a Problem, fix the posterior.
struct Parameters {
  Parameters(const Problem& problem, double noise_level, double prior_scale)
      : noise(noise_level), scale(prior_scale), unit(scale * problem.prior.unit), gain(unit / noise) {}

  double noise;
  double scale;
  double unit;  ///< The sampler holds (u - level) / unit, so that the prior's terms need no factor.
  double gain;  ///< Turns the problem's matrix into the sampler's.
};

/// Problem::flat_precision in the sampler's units.
inline double data_precision(const Problem& problem, const Parameters& parameters) {
  return problem.flat_precision * parameters.gain * parameters.gain;
}

/// In units of the noise level, for u in the sampler's units.
std::vector<double> residuals_of(const Problem& problem, const Parameters& parameters,
                                 std::span<const double> u);

/// The same with one for each measured sample, however few the problem's rows.
std::vector<double> sample_residuals(const Problem& problem, const Parameters& parameters,
                                     std::span<const double> u);

/// u - level, brought clear of the bounds and into the sampler's units, with the pinned nodes at 0.
std::vector<double> feasible_start(const Problem& problem, const Parameters& parameters,
                                   std::vector<double> centred_u);

}  // namespace jumpwise

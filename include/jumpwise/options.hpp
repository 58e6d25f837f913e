#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "jumpwise/matrix.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise {

enum class Boundary { kFree, kPeriodic, kZero };
enum class Measurement { kSamples, kProjection };
enum class Method { kAuto, kScam };
/// What SCAM updates: values at nodes, or coefficients in the paper's nested orthonormal bases.
enum class Basis { kNodal, kNested };

/// An instrument that is given by an array, such as a point-spread function.
struct Instrument {
  std::string name;  ///< One of list_instruments().
  Matrix array;
};

/// In pixels. Row 0 is the top.
struct ImageSize {
  int rows = 0;
  int columns = 0;

  bool operator==(const ImageSize&) const = default;
};

/// The distances from an X-ray source.
struct Fan {
  double to_axis = 0;
  double to_detector = 0;
};

/// X-ray projection. The data are a sinogram: a row an angle, a column a detector cell.
struct Scan {
  std::vector<double> angles;         ///< In degrees.
  std::optional<Fan> fan = {};        ///< Without it the rays are parallel.
  double cell = 1;                    ///< A detector cell's width, which sets the unit of length.
  std::optional<double> pixel = {};   ///< By default the image spans what the detector sees at the axis.
  std::optional<double> centre = {};  ///< The column onto which the axis projects; by default from the data.
  std::optional<double> air = {};     ///< What a ray through nothing reads; by default from the data.
};

/// The disc that fits a sinogram's shadow.
struct ShadowDisc {};
/// Where an image may differ from 0. A matrix has the image's shape, and entries at those pixels.
using Support = std::variant<ShadowDisc, Matrix>;

/// The posterior; docs/model.md has the densities. What is left empty has a default, or comes from the data.
struct ModelOptions {
  double blur = 0;                       ///< The Gaussian's standard deviation, in the units of x.
  std::optional<Instrument> instrument;  ///< In place of the Gaussian blur.
  Measurement measurement = Measurement::kSamples;
  std::optional<double> noise;
  /// Between neighbouring samples' errors. By default 0 if the noise is given.
  std::optional<double> noise_correlation;
  std::optional<int> nodes;  ///< By default one a sample, or a matrix's columns.
  Boundary boundary = Boundary::kFree;
  std::optional<double> min;
  std::optional<double> max;

  /// The unknown is an image if there is a shape or a scan, or if the data have columns.
  std::optional<ImageSize>
      shape;                 ///< By default a picture's own, or as many pixels a side as a scan has cells.
  std::optional<Scan> scan;  ///< In place of the blur and the instrument.
  std::optional<Support> support;

  std::string prior = "hierarchical";  ///< One of list_priors(), which says which of the following it takes.
  std::optional<double> scale;
  std::optional<double> epsilon;
  std::optional<double> q;  ///< May be infinite.
  std::optional<double> v_scale;
  std::optional<double> order;
  std::optional<bool> isotropic;
  std::optional<double> length;
  std::optional<double> mean;
  std::optional<std::string> wavelet;
  std::optional<double> smoothness;
  std::optional<double> p;
  std::optional<double> min_jump;  ///< The smallest change that counts as a jump.
};

inline bool is_image(const Signal& data, const ModelOptions& model) {
  return data.columns > 0 || model.shape || model.scan;
}

/// How to sample it.
struct RunOptions {
  double tolerance = 0.05;           ///< The Monte Carlo error to reach, in posterior standard deviations.
  std::optional<double> time_limit;  ///< Seconds.
  Method method = Method::kAuto;
  Basis basis = Basis::kNodal;
  std::string device = "auto";  ///< "auto", "cpu", "cuda" or "cuda:I".
  std::optional<int> threads;
  std::optional<std::uint64_t> seed;
  std::optional<int> chains;
  std::optional<std::int64_t> warmup;  ///< Sweeps to discard; by default the run finds how many.
  std::optional<std::int64_t> sweeps;  ///< Sweeps to keep; by default as many as the tolerance needs.
};

}  // namespace jumpwise

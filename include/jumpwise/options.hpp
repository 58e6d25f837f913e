#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "jumpwise/matrix.hpp"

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

  std::string prior = "hierarchical";  ///< One of list_priors(), which says which of the following it takes.
  std::optional<double> scale;
  std::optional<double> epsilon;
  std::optional<double> q;  ///< May be infinite.
  std::optional<double> v_scale;
  std::optional<double> order;
  std::optional<double> length;
  std::optional<double> mean;
  std::optional<std::string> wavelet;
  std::optional<double> smoothness;
  std::optional<double> p;
  std::optional<double> min_jump;  ///< The smallest change that counts as a jump.
};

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

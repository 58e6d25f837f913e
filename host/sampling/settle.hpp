// The noise and the scale, where the user left them out: stochastic approximation of the point where the
// marginal likelihood is flat. docs/model.md has the rules.
#pragma once

#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"
#include "model/problem.hpp"
#include "sampling/backend.hpp"
#include "sampling/pacer.hpp"
#include "sampling/scale_range.hpp"

namespace jumpwise {

inline constexpr int kSettlingChains = 32;

/// Where a search starts, and how low it may go.
struct Guesses {
  Guesses(const Problem& problem, const Signal& signal, const ModelOptions& given);

  bool noise_given;
  bool scale_given;
  ScaleRange scales;
  double least_noise;
  double noise;
  double scale;
};

struct Settled {
  double noise = 0;  ///< Of a typical datum.
  double correlation = 0;
  double scale = 0;
  bool correlation_from_data = false;
  bool noise_at_floor = false;  ///< The data are fitted almost exactly, so their noise could not be measured.
  double widening =
      1;  ///< The factor by which bounds that keep an image from fitting the data raised the noise.
  bool cut_short = false;
};

/// Takes the problem that the signal and the options made. It runs chains of its own from a fixed seed, so
/// the answer does not depend on the user's.
Settled settle(const Backend& backend, const Problem& independent, const Signal& signal, ModelOptions given,
               Pacer& pacer);

}  // namespace jumpwise

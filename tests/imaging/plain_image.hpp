// The images' priors as docs/model.md states them, with nothing of the product's.
#pragma once

#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise::testing {

/// E of an image on `model.shape`, with no margin, from options that are all filled in. Of wavelets it knows
/// Haar's, on sides that are powers of two.
double plain_prior_energy(const ModelOptions& model, const std::vector<double>& u);

struct PlainMoments {
  std::vector<double> mean;
  std::vector<double> sd;
  std::vector<double> mcse;
};

/// By random-walk Metropolis on single pixels, for the model's matrix and support.
PlainMoments plain_moments(const ModelOptions& model, const std::vector<double>& data, int sweeps);

}  // namespace jumpwise::testing

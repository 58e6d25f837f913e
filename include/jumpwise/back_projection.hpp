#pragma once

#include "jumpwise/errors.hpp"
#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise {

struct BackProjection {
  Signal image;
  ModelOptions model;  ///< With the shape and the scan resolved as for sampling.
};

/// The classical reconstruction of a minus-log sinogram, to compare others with. Of the model it takes the
/// scan and the shape. Throws InputError.
BackProjection filtered_back_projection(const Signal& sinogram, const ModelOptions& model);

}  // namespace jumpwise

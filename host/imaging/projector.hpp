#pragma once

#include "imaging/beam.hpp"
#include "imaging/view.hpp"

namespace jumpwise {

/// View::see for the view's pixels, where a weight is the length of a ray inside a pixel.
decltype(View::see) ray_lengths(Beam beam, const View& view);

}  // namespace jumpwise

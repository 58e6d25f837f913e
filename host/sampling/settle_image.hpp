#pragma once

#include "sampling/settle.hpp"

namespace jumpwise {

/// An image has so many terms and data that a few draws tell closely which way the noise and the scale should
/// go. So it takes Newton-like steps from a first guess, and stops when they are small.
Settled settle_image(const Backend& backend, const Problem& unbounded, const Problem& problem,
                     const Guesses& guesses, Pacer& pacer);

}  // namespace jumpwise

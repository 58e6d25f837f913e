#pragma once

#include "jumpwise/sample.hpp"

namespace jumpwise {

/// Finds the posterior's mode, on the CPU. Of `run` it heeds the threads, the time limit and, for an image,
/// the tolerance. The noise and the scale are settled as sample() settles them. Throws InputError or
/// MachineError.
Mode find_mode(const Signal& signal, const ModelOptions& model, const RunOptions& run = {},
               const Monitor& monitor = {});

}  // namespace jumpwise

#pragma once

#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise {

/// Throws InputError if the run's basis does not suit its method, or the grid's size.
void validate_basis(const Signal& signal, const ModelOptions& model, const RunOptions& run);

}  // namespace jumpwise

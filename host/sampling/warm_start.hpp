#pragma once

#include <functional>

#include "sampling/chains.hpp"
#include "sampling/pacer.hpp"

namespace jumpwise {

/// Each chain's first state. Where a blur spans many nodes, the chains find their edges on coarser grids
/// first, where that costs little. They start far apart there, and never meet. `model` is the problem's,
/// resolved.
std::function<State(int)> warm_start(const Backend& backend, const ChainSetup& setup,
                                     const ModelOptions& model, Pacer& pacer);

}  // namespace jumpwise

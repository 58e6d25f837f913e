#pragma once

#include <functional>

#include "sampling/chains.hpp"
#include "sampling/pacer.hpp"

namespace jumpwise {

/// Each chain's first state. Where edges are hard to find, the chains find them on easier problems first: on
/// a coarser grid, or under more noise. They start far apart there, and never meet. `signal` and `model` are
/// those that the problem was made from, the model as resolved. The setup's precision is not used.
std::function<State(int)> warm_start(const Backend& backend, const ChainSetup& setup, const Signal& signal,
                                     const ModelOptions& model, Pacer& pacer);

}  // namespace jumpwise

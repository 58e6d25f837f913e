#pragma once

#include <functional>

#include "sampling/chains.hpp"
#include "sampling/pacer.hpp"

namespace jumpwise {

/// Each chain's first state.
using Start = std::function<State(int)>;

/// Where edges are hard to find, the chains find them on easier problems first: on
/// a coarser grid, or under more noise. They start far apart there, and never meet. `signal` and `model` are
/// those that the problem was made from, the model as resolved. The setup's precision is not used.
Start warm_start(const Backend& backend, const ChainSetup& setup, const Signal& signal,
                 const ModelOptions& model, Pacer& pacer);

/// An image's prior pulls with a bounded force, or none, so chains that start far off take ages to arrive.
/// The same posterior at a higher temperature has about the same mode, and longer steps. They cool from one
/// at which they forget the start, and so end far apart in whatever is slow.
Start annealed_start(const Backend& backend, const ChainSetup& setup, Pacer& pacer);

/// Where chains stand after a few sweeps, in whatever precision is enough.
std::vector<State> run_stage(const Backend& backend, ChainSetup setup, const Start& start, int sweeps,
                             Pacer& pacer);

/// Keeps u as it is in the user's units.
void change_unit(std::vector<State>& states, const Parameters& from, const Parameters& to);

}  // namespace jumpwise

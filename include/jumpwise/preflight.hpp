// What sample() and find_mode() do before they start, for callers that make several runs.
#pragma once

#include "jumpwise/sample.hpp"

namespace jumpwise {

/// Throws the InputError that such a run would throw, and samples nothing. A noise level or a scale that is
/// left to the data is not settled here, so it may yet be refused.
void preflight(const Signal& signal, const ModelOptions& model, const RunOptions& run = {});

/// Settles what the model leaves to the data, and estimates nothing. The answer has the nodes, the data, the
/// warnings and the resolved `model`, with which a run settles nothing again. Of `run` it heeds the threads
/// and the time limit. Throws InputError or MachineError.
Solution settle_model(const Signal& signal, const ModelOptions& model, const RunOptions& run = {},
                      const Monitor& monitor = {});

}  // namespace jumpwise

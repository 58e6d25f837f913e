#pragma once

#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise {

enum class Goal { kMean, kMode };

/// Throws InputError, naming the option, for whatever cannot be sampled or lies past a stated limit.
void validate(const Signal& signal, const ModelOptions& model, const RunOptions& run,
              Goal goal = Goal::kMean);

/// Its parts that need no data, and no model. A prior and an instrument check their own options as they are
/// built.
void validate_model(const ModelOptions& model);
void validate_signal(const Signal& signal);

}  // namespace jumpwise

#pragma once

#include "instruments/kind.hpp"
#include "model/problem.hpp"

namespace jumpwise {

/// The instrument's response at samples whose x rises. `reversed` says that the user's fell.
Response make_response(const Signal& signal, const ModelOptions& options, bool reversed, double negligible,
                       GridNeeds needs);

/// Takes a signal and options that have been validated, and treats the errors as independent. Fills in the
/// options of the grid and the prior. Throws InputError for those that do not fit.
Problem make_independent_problem(Signal signal, ModelOptions& options);

/// Takes the level from the rough estimate, and what that predicts from the data.
void centre_on_rough_estimate(Problem& problem);

/// The last step for signals and images alike, once there are rows, a level, a rough estimate and a prior.
void complete(Problem& problem, const ModelOptions& options);

Problem with_correlation(Problem independent, double correlation);

}  // namespace jumpwise

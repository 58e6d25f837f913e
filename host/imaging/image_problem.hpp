#pragma once

#include "model/problem.hpp"

namespace jumpwise {

/// As make_independent_problem(), where the unknown is an image.
Problem make_image_problem(Signal data, ModelOptions& options);

}  // namespace jumpwise

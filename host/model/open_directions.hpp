#pragma once

#include <Eigen/Core>

#include "model/problem.hpp"

namespace jumpwise {

/// The polynomials that the prior leaves to the data, as columns.
Eigen::MatrixXd open_directions(const Problem& problem);

/// False if something is left open by the data, the prior and the bounds alike.
bool is_proper(const Problem& problem);

}  // namespace jumpwise

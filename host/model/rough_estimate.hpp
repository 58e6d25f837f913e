// What the data and the instrument say without a prior. It sets units and starts, and no answer.
#pragma once

#include <span>
#include <vector>

#include "model/problem.hpp"

namespace jumpwise {

/// The measured values, interpolated to the nodes.
std::vector<double> data_at_nodes(const Signal& signal, const Grid& grid);

/// The best constant, and a few steps of conjugate gradients from there: too few to let the noise in.
std::vector<double> least_squares_sketch(const Problem& problem);

/// The width of the Gaussian blur under which neighbouring columns would be as alike as they typically are.
double width_in_nodes(const BandMatrix& matrix);

}  // namespace jumpwise

#pragma once

#include "jumpwise/simulate.hpp"

namespace jumpwise {

/// Fills in a simulation's image and its noise-free data, and resolves its model's measurement. Throws
/// InputError.
void measure_image(const SimulationOptions& options, Simulation& simulation);

}  // namespace jumpwise

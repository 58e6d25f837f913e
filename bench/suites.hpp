#pragma once

#include <string>

namespace jumpwise::bench {

/// Updates a second, for each kernel alone.
void register_kernels(const std::string& device);

/// Independent draws a second, for whole runs through the public API.
void register_runs(const std::string& device);

/// The time of sample() and of find_mode(), side by side, for every prior on a small and a large grid.
void register_priors(const std::string& device);

/// The time of a converged run as the grid, the record and the blur grow.
void register_scaling(const std::string& device);

}  // namespace jumpwise::bench

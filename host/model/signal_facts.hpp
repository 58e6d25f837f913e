// What can be said of a signal before any model.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "jumpwise/signal.hpp"

namespace jumpwise {

/// The length that samples cover: their range and one mean spacing.
double covered_length(const Signal& signal);

/// The values that are not missing.
std::vector<double> measured_values(const Signal& signal);

/// The noise of one value, from differences between neighbours. It is too low where errors are correlated,
/// and 0 only for a constant signal.
double neighbour_noise(const Signal& signal);

/// The noise in a picture's finest checks, which neither a blur nor straight edges leave any of the image in.
/// Nothing if there are too few to tell.
std::optional<double> finest_noise(const Signal& picture);

/// The median of Signal::noise over the measured values.
double typical_noise(const Signal& signal);

/// The value below which a share of them lie.
double quantile(std::vector<double> values, double share);

/// Linear between points, whose x rises, and level beyond them.
double interpolate(std::span<const double> x, std::span<const double> values, double at);

}  // namespace jumpwise

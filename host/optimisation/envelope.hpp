// A prior's potential, made fit for conjugate gradients.
#pragma once

#include "model/prior.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

/// Whether the potential's curvature has no bound, at 0 or far from it.
bool needs_envelope(const kernels::Potential<double>& potential);

/// Replaces terms z by the slopes of Moreau's envelope, the least over w of potential(w) + stiffness |z -
/// w|^2 / 2. It is smooth, and its curvature is at most the stiffness.
void to_envelope_slopes(const Prior& prior, double stiffness, Vector& terms);

/// Replaces terms by the slopes of a potential that needs no envelope. A Cauchy prior takes its scale to be
/// `relaxation` times greater.
void to_smooth_slopes(const Prior& prior, double relaxation, Vector& terms);

}  // namespace jumpwise

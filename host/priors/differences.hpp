// What priors on differences share.
#pragma once

#include <functional>

#include "model/prior_terms.hpp"
#include "priors/kind.hpp"

namespace jumpwise {

/// Every difference of an order that the boundary counts. Order 0 is u itself.
Sparse differences(const Grid& grid, int order);

/// An operator on one axis, applied along a signal, or along every row and then every column of an image.
Sparse along_each_axis(const PriorSetting& setting, const std::function<Sparse(const Grid&)>& on_axis);

/// A potential of the differences over `unit`.
Prior difference_prior(const PriorSetting& setting, int order, kernels::Shape shape, double unit);

/// The same of first differences, which with `options.isotropic` go in pairs: each pixel's to its right and
/// its lower neighbour. Gives that option its default.
Prior gradient_prior(const PriorSetting& setting, ModelOptions& options, kernels::Shape shape, double unit);

}  // namespace jumpwise

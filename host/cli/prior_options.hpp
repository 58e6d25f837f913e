#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/setting.hpp"
#include "jumpwise/catalogue.hpp"

// The priors' own options as text, all by way of the catalogue.
namespace jumpwise {

bool takes(const PriorInfo& prior, const PriorOption& option);

/// A number may be infinite here: its range is for the library to judge. Throws InputError.
void set_option(ModelOptions& model, const PriorOption& option, const std::string& text);

/// Those that are set, in the catalogue's order.
Settings prior_settings(const ModelOptions& model);

/// The prior as an item of --priors, such as "besov:wavelet=db4:scale=0.1".
std::string prior_label(const ModelOptions& model);

/// `model`, with the prior of `item` and all that belongs to it.
ModelOptions with_prior_of(const ModelOptions& item, ModelOptions model);

/// A model for each item of a --priors list: `shared`, less the options that the item's prior does not take,
/// and with the item's own. Throws InputError, also for an option of `shared` that none takes.
std::vector<ModelOptions> parse_priors(std::string_view list, const ModelOptions& shared);

}  // namespace jumpwise

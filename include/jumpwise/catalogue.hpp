// The priors and instruments that there are, and the options that belong to them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise {

/// An option that only some priors take. Giving it to another is an error.
struct PriorOption {
  using Number = std::optional<double> ModelOptions::*;
  using Text = std::optional<std::string> ModelOptions::*;
  using Flag = std::optional<bool> ModelOptions::*;  ///< It takes no value, and has no placeholder.

  std::string_view name;  ///< As on the command line, without the dashes.
  std::string_view placeholder;
  std::string_view help;
  std::variant<Number, Text, Flag> member;
};

std::span<const PriorOption> list_prior_options();

struct PriorInfo {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> options;  ///< Names from list_prior_options().
  bool has_jumps = true;                  ///< Whether its results list jumps.
};

std::vector<PriorInfo> list_priors();

/// Throws InputError for a name that is not listed.
PriorInfo find_prior(std::string_view name);

/// Whether the results of a model, which has a shape if it is an image's, list jumps.
inline bool lists_jumps(const ModelOptions& model) {
  return !model.shape && find_prior(model.prior).has_jumps;
}

struct InstrumentInfo {
  std::string_view name;  ///< The command line reads its array from `--NAME FILE`.
  std::string_view summary;
  bool takes_vector = false;  ///< For a signal, its array is one row or one column.
};

std::vector<InstrumentInfo> list_instruments();

}  // namespace jumpwise

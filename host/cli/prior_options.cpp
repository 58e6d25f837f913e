#include "cli/prior_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/option_values.hpp"

namespace jumpwise {
namespace {

/// Every prior takes it, so the catalogue does not list it.
constexpr PriorOption kScale{.name = "scale", .placeholder = {}, .help = {}, .member = &ModelOptions::scale};

void parse_prior_value(const std::string& text, std::optional<std::string>& value) {
  parse_value(text, value);
}

void parse_prior_value(const std::string& text, std::optional<double>& value) {
  value = parse_number<double>(text);
  if (!value || std::isnan(*value)) throw InputError(cite(text) + " is not a number, such as 2.5 or 1e-3");
}

void parse_prior_value(const std::string& /*text*/, std::optional<bool>& /*value*/) {
  throw InputError("a flag takes no value; give its name alone, or leave it out");
}

std::optional<Setting> setting_of(const ModelOptions& model, const PriorOption& option) {
  const auto read = [&](auto member) -> std::optional<Setting> {
    const auto& value = model.*member;
    if (!value) return std::nullopt;
    return Setting{std::string(option.name), *value};
  };
  return std::visit(read, option.member);
}

PriorOption find_option(const PriorInfo& prior, std::string_view name) {
  if (name == kScale.name) return kScale;
  for (const PriorOption& option : list_prior_options()) {
    if (option.name == name && takes(prior, option)) return option;
  }
  std::vector<std::string_view> names = prior.options;
  names.push_back(kScale.name);
  throw InputError(
      fmt::format("{} has no option {}; it takes {}", prior.name, cite(name), fmt::join(names, ", ")));
}

ModelOptions parse_item(std::string_view item, ModelOptions model) {
  const std::vector<std::string> parts = split(item, ':');
  const PriorInfo prior = find_prior(parts.front());
  model.prior = prior.name;
  if (!prior.has_jumps) model.min_jump.reset();
  for (const PriorOption& option : list_prior_options()) {
    if (!takes(prior, option)) std::visit([&](auto member) { (model.*member).reset(); }, option.member);
  }
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::size_t equals = part.find('=');
    const PriorOption option = find_option(prior, part.substr(0, equals));
    if (equals != std::string::npos) {
      set_option(model, option, part.substr(equals + 1));
    } else if (const auto* flag = std::get_if<PriorOption::Flag>(&option.member)) {
      model.** flag = true;
    } else {
      throw InputError(fmt::format("write {}=VALUE", option.name));
    }
  }
  return model;
}

void require_shared_options_apply(const ModelOptions& shared, const std::vector<ModelOptions>& models) {
  const auto require_a_taker = [&](std::string_view name, const auto& applies_to) {
    if (std::ranges::none_of(models, applies_to,
                             [](const ModelOptions& model) { return find_prior(model.prior); }))
      throw InputError(fmt::format("--{} applies to none of the priors in --priors", name));
  };
  for (const PriorOption& option : list_prior_options()) {
    if (!setting_of(shared, option)) continue;
    require_a_taker(option.name, [&](const PriorInfo& prior) { return takes(prior, option); });
  }
  if (shared.min_jump) require_a_taker("min-jump", &PriorInfo::has_jumps);
  if (shared.scale && models.size() > 1) {
    throw InputError(
        "--scale means something else to each prior; give each its own, as in --priors "
        "tv:scale=0.03,cauchy:scale=0.5");
  }
}

}  // namespace

bool takes(const PriorInfo& prior, const PriorOption& option) {
  return std::ranges::find(prior.options, option.name) != prior.options.end();
}

void set_option(ModelOptions& model, const PriorOption& option, const std::string& text) {
  std::visit([&](auto member) { parse_prior_value(text, model.*member); }, option.member);
}

Settings prior_settings(const ModelOptions& model) {
  Settings settings;
  for (const PriorOption& option : list_prior_options()) {
    if (const auto setting = setting_of(model, option)) settings.push_back(*setting);
  }
  return settings;
}

std::string prior_label(const ModelOptions& model) {
  Settings settings = prior_settings(model);
  if (const auto scale = setting_of(model, kScale)) settings.push_back(*scale);
  std::string label = model.prior;
  for (const auto& [name, value] : settings) {
    const bool* flag = std::get_if<bool>(&value);
    if (!flag) label += fmt::format(":{}={}", name, exact_text(value));
    if (flag && *flag) label += ':' + name;
  }
  return label;
}

ModelOptions with_prior_of(const ModelOptions& item, ModelOptions model) {
  model.prior = item.prior;
  model.scale = item.scale;
  model.min_jump = item.min_jump;
  for (const PriorOption& option : list_prior_options())
    std::visit([&](auto member) { model.*member = item.*member; }, option.member);
  return model;
}

std::vector<ModelOptions> parse_priors(std::string_view list, const ModelOptions& shared) {
  std::vector<ModelOptions> models;
  for (const std::string& item : split(list, ',')) {
    try {
      models.push_back(parse_item(item, shared));
    } catch (const InputError& error) {
      throw InputError(fmt::format("--priors, at {}: {}", cite(item), error.what()));
    }
  }
  require_shared_options_apply(shared, models);
  return models;
}

}  // namespace jumpwise

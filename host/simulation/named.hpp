#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jumpwise/errors.hpp"

namespace jumpwise {

template <class Item>
std::vector<std::string_view> names_of(std::span<const Item> items) {
  std::vector<std::string_view> names;
  for (const Item& item : items) names.push_back(item.name);
  return names;
}

/// Throws InputError, which lists what `role` may be, if there is none of that name.
template <class Item>
const Item& named(std::span<const Item> items, std::string_view name, std::string_view role) {
  std::string names;
  for (const Item& item : items) {
    if (item.name == name) return item;
    names.append(names.empty() ? "" : ", ").append(item.name);
  }
  throw InputError(std::string(role) + " must be one of " + names);
}

}  // namespace jumpwise

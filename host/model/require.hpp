// Checks of the user's input, which throw InputError.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "jumpwise/errors.hpp"
#include "jumpwise/limits.hpp"

namespace jumpwise {

/// Of any one matrix that the host builds.
inline constexpr double kMostMatrixEntries = 2e8;

template <class... Args>
void require(bool condition, fmt::format_string<Args...> message, Args&&... args) {
  if (!condition) throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

template <class T>
void require_between(std::string_view option, std::optional<T> value, T least, T most) {
  if (value)
    require(*value >= least && *value <= most, "{} must be between {} and {}, not {}", option, least, most,
            *value);
}

inline void require_positive(std::string_view option, std::optional<double> value) {
  if (value)
    require(*value > 0 && std::isfinite(*value), "{} must be a positive number, not {}", option, *value);
}

inline void require_finite(std::string_view option, std::optional<double> value) {
  if (value) require(std::isfinite(*value), "{} must be a finite number, not {}", option, *value);
}

/// Gives an empty option its default, and returns its value.
template <class T, class Default>
T resolve(std::optional<T>& option, const Default& otherwise) {
  return option ? *option : option.emplace(otherwise);
}

}  // namespace jumpwise

#pragma once

#include <fmt/core.h>

#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "files/cell.hpp"
#include "files/names.hpp"
#include "files/source.hpp"
#include "files/table_signal.hpp"
#include "files/text.hpp"
#include "jumpwise/errors.hpp"

namespace jumpwise {

/// In degrees: `count` even steps from `start`, the last of which would lead to `stop`.
struct AngleRange {
  double start = 0;
  double stop = 0;
  int count = 0;
};

using Angles = std::variant<AngleRange, Source>;
using SupportChoice = std::variant<ShadowDisc, Source>;

// Each parse_value reads an option's text into a variable, or throws an InputError that says what it takes.
// CLI11's own conversions will not do: they read 010 as 8, wrap -1 around, and round doubles twice, so that
// a recorded command would not repeat its run.

void parse_value(const std::string& text, std::string& value);
void parse_value(const std::string& text, double& value);
void parse_value(const std::string& text, XRange& value);
void parse_value(const std::string& text, Source& value);
void parse_value(const std::string& text, ImageSize& value);
void parse_value(const std::string& text, Fan& value);
void parse_value(const std::string& text, Angles& value);
void parse_value(const std::string& text, SupportChoice& value);

/// For an option that takes a file or `otherwise`, such as "a number", which the text is not.
Source existing_source(const std::string& text, std::string_view otherwise);

/// The text that parse_value reads back.
std::string to_text(XRange range);
std::string to_text(const Source& source);
std::string to_text(ImageSize shape);
std::string to_text(Fan fan);
std::string to_text(const Angles& angles);
std::string to_text(const SupportChoice& support);

/// The items of a list, without the spaces around them.
std::vector<std::string> split(std::string_view text, char separator);

/// An option's name as it is typed.
inline std::string dashed(std::string_view name) { return fmt::format("--{}", name); }

template <std::integral Integer>
void parse_value(const std::string& text, Integer& value) {
  using Limits = std::numeric_limits<Integer>;
  if (const auto exact = parse_number<Integer>(text)) {
    value = *exact;
    return;
  }
  // Counts such as 1e6, as far as a double holds them exactly.
  const double real = parse_number<double>(text).value_or(NAN);
  if (real != std::trunc(real)) throw InputError(cite(text) + " is not a whole number");
  if (std::abs(real) > 0x1p53 || real < static_cast<double>(Limits::min()) ||
      real > static_cast<double>(Limits::max())) {
    throw InputError(cite(text) + " is out of range");
  }
  value = static_cast<Integer>(real);
}

/// "free|periodic|zero".
template <typename Enum>
std::string choices() {
  std::string list;
  for (const auto& entry : names_of(Enum{})) list.append(list.empty() ? "" : "|").append(entry.name);
  return list;
}

template <typename Enum>
  requires std::is_enum_v<Enum>
void parse_value(const std::string& text, Enum& value) {
  const std::optional<Enum> named = value_named<Enum>(text);
  if (!named)
    throw InputError(fmt::format("{} is not available; choose from {}", cite(text), choices<Enum>()));
  value = *named;
}

template <typename T>
void parse_value(const std::string& text, std::optional<T>& value) {
  parse_value(text, value.emplace());
}

/// Numbers that rise, with commas between.
template <typename Number>
void parse_value(const std::string& text, std::vector<Number>& values) {
  values.clear();
  for (const std::string& item : split(text, ',')) {
    Number value = 0;
    parse_value(item, value);
    if (!values.empty() && value <= values.back())
      throw InputError(fmt::format("the list must rise, but {} follows {}", value, values.back()));
    values.push_back(value);
  }
}

}  // namespace jumpwise

#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "files/selection.hpp"
#include "jumpwise/options.hpp"
#include "jumpwise/result.hpp"

namespace jumpwise {

template <typename Enum>
struct Named {
  Enum value;
  std::string_view name;
};

/// What users and files call each value of an enumeration. The argument only picks the overload.
constexpr auto names_of(Boundary /*type*/) {
  return std::to_array<Named<Boundary>>(
      {{Boundary::kFree, "free"}, {Boundary::kPeriodic, "periodic"}, {Boundary::kZero, "zero"}});
}

constexpr auto names_of(Measurement /*type*/) {
  return std::to_array<Named<Measurement>>(
      {{Measurement::kSamples, "samples"}, {Measurement::kProjection, "projection"}});
}

constexpr auto names_of(Method /*type*/) {
  return std::to_array<Named<Method>>({{Method::kAuto, "auto"}, {Method::kScam, "scam"}});
}

constexpr auto names_of(Basis /*type*/) {
  return std::to_array<Named<Basis>>({{Basis::kNodal, "nodal"}, {Basis::kNested, "nested"}});
}

constexpr auto names_of(MatrixOrder /*type*/) {
  return std::to_array<Named<MatrixOrder>>(
      {{MatrixOrder::kRows, "rows"}, {MatrixOrder::kColumns, "columns"}});
}

constexpr auto names_of(Stop /*type*/) {
  return std::to_array<Named<Stop>>({{Stop::kConverged, "converged"},
                                     {Stop::kFixedWork, "fixed-work"},
                                     {Stop::kTimeLimit, "time-limit"},
                                     {Stop::kInconclusive, "inconclusive"},
                                     {Stop::kInterrupted, "interrupted"}});
}

template <typename Enum>
constexpr std::string_view name_of(Enum value) {
  for (const auto& entry : names_of(value)) {
    if (entry.value == value) return entry.name;
  }
  return "unknown";
}

template <typename Enum>
constexpr std::optional<Enum> value_named(std::string_view name) {
  for (const auto& entry : names_of(Enum{})) {
    if (entry.name == name) return entry.value;
  }
  return std::nullopt;
}

}  // namespace jumpwise

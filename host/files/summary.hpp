#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/comparison.hpp"
#include "files/preparation.hpp"
#include "files/setting.hpp"
#include "files/statistics.hpp"
#include "files/study.hpp"
#include "jumpwise/result.hpp"
#include "jumpwise/simulate.hpp"

namespace jumpwise {

inline constexpr std::string_view kSummaryFile = "summary.json";

/// What a summary says beyond the result.
struct SummaryContext {
  std::string version;
  Settings options;
  std::string command;
  std::optional<TruthScore> truth = {};
  Preparation preparation = {};
  /// The result's own, relative to its folder: all that --force may replace.
  std::vector<std::string> files = {};
};

std::string summary_json(const Result& result, const SummaryContext& context);
std::string summary_json(const Mode& mode, const SummaryContext& context);
std::string summary_json(const Simulation& simulation, const SummaryContext& context);
std::string summary_json(const Comparison& comparison, const SummaryContext& context);
std::string summary_json(const Study& study, const SummaryContext& context);

/// The files that a summary lists. None if it cannot be read or is not one of ours.
std::vector<std::string> files_listed_in(const std::filesystem::path& summary);

}  // namespace jumpwise

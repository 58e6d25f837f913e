#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/inputs.hpp"
#include "files/comparison.hpp"
#include "files/statistics.hpp"
#include "files/study.hpp"
#include "jumpwise/result.hpp"
#include "jumpwise/simulate.hpp"

// What was read, what was found, how accurate it is, and where the files are.
namespace jumpwise {

std::vector<std::string> closing_lines(const Inputs& inputs, const Result& result,
                                       const std::optional<TruthScore>& truth,
                                       const std::filesystem::path& folder);

std::vector<std::string> closing_lines(const Inputs& inputs, const Mode& mode,
                                       const std::optional<TruthScore>& truth,
                                       const std::filesystem::path& folder);

std::vector<std::string> closing_lines(const Inputs& inputs, const Comparison& comparison,
                                       const std::filesystem::path& folder);

std::vector<std::string> closing_lines(const Inputs& inputs, const Study& study,
                                       const std::filesystem::path& folder);

/// The last line is `next_command`, alone, for a script or a mouse to pick up.
std::vector<std::string> closing_lines(const std::string& truth_name, const Simulation& simulation,
                                       const std::filesystem::path& folder, const std::string& next_command);

}  // namespace jumpwise

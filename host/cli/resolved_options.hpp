#pragma once

#include <string>
#include <string_view>

#include "cli/request.hpp"
#include "files/comparison.hpp"
#include "files/setting.hpp"
#include "jumpwise/result.hpp"

namespace jumpwise {

// The data and every option that bears on the result, with the values that the run settled on. Options that
// do not apply, such as another prior's, are not among them.
Settings resolved_options(const EstimateRequest& request, const Result& result);
Settings resolved_options(const EstimateRequest& request, const Mode& mode);
Settings resolved_options(const SimulateRequest& request, const Simulation& simulation);

/// What the priors settle on differs from one to the next, and so stays as it was given.
Settings resolved_options(const CompareRequest& request, const Comparison& comparison);

/// With the first grid's values of those that change.
Settings resolved_options(const RefineRequest& request, const Study& study);

/// The options of the `sample` command that reconstructs a simulation from its files in `folder`.
Settings reconstruction_options(const SimulateRequest& request, const Simulation& simulation,
                                const std::filesystem::path& folder);

/// A shell's command line with these options, to be run in the same working folder.
std::string command_line(std::string_view command, const Settings& options);

}  // namespace jumpwise

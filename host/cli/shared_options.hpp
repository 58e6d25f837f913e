#pragma once

#include <string>
#include <vector>

#include "cli/parser.hpp"
#include "cli/request.hpp"

// The options that several commands take. Each function starts a group of the help, unless it says not.
namespace jumpwise {

void add_data_options(Command& command, EstimateRequest& request);

/// The blur or another instrument. `require_one_instrument` checks them once they are parsed.
void add_instrument_options(Command& command, ModelRequest& request);
void require_one_instrument(const Command& command);

/// The instrument and the noise, and then the scan.
void add_measurement_options(Command& command, EstimateRequest& request);

/// In the group that is open.
void add_grid_options(Command& command, ModelOptions& model, const std::string& nodes_help,
                      const std::string& shape_help);

/// The grid, the bounds and the support. With `grids`, --nodes is a list and goes there.
void add_unknown_options(Command& command, ModelRequest& request, std::vector<int>* grids = nullptr);

/// All but the choice of prior, in the group that is open.
void add_prior_options(Command& command, ModelOptions& model, const std::string& scale_help);

void add_run_options(Command& command, RunOptions& run);

/// In the group that is open. `require_scam_for_basis` checks them once they are parsed.
void add_sampler_options(Command& command, RunOptions& run);
void require_scam_for_basis(const Command& command, const RunOptions& run);

void add_output_options(Command& command, ModelRequest& request);

}  // namespace jumpwise

#pragma once

#include "cli/request.hpp"

// Reads and prepares the data that a request names. Each function throws InputError or MachineError.
namespace jumpwise {

/// None for a table of columns. Reads no values, except of text that may be a grid.
std::optional<DataLayout> layout_of(const EstimateRequest& request);

/// The noise levels' column, if they are in the data's own table and so are read along with it.
std::optional<std::string> noise_column(const EstimateRequest& request);

/// As in the file, with the noise levels of --noise FILE. `names_nodes` is for a command that sets the nodes
/// itself.
TableSignal read_data(const EstimateRequest& request, bool names_nodes);

/// Applies --flat, --mask, --range, --views and --bin to the data, in that order. `model` is for the file's
/// data, and loses the angles that are left out.
Preparation prepare(const EstimateRequest& request, TableSignal& data, ModelOptions& model);

}  // namespace jumpwise

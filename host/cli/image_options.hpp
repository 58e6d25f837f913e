#pragma once

#include "cli/parser.hpp"
#include "cli/request.hpp"

// The options of images and scans.
namespace jumpwise {

/// Starts a group of the help.
void add_scan_options(Command& command, ModelRequest& request);

/// In the group that is open.
void add_raw_scan_options(Command& command, EstimateRequest& request);
void add_support_option(Command& command, ModelRequest& request);

/// Throws InputError for one of these options that lacks what it applies to.
void require_image_options_apply(const Command& command, const ModelRequest& request);

}  // namespace jumpwise

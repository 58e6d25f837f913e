#pragma once

#include <optional>
#include <vector>

#include "cli/request.hpp"
#include "files/result_folder.hpp"
#include "files/truth.hpp"

// Reads the files that a request names. Each function throws InputError or MachineError.
namespace jumpwise {

struct Inputs {
  TableSignal data;    ///< Within --range, and with its noise levels if a file gives them.
  ModelOptions model;  ///< The request's, with its instrument.
  std::optional<Truth> truth;

  /// Empty without --truth.
  std::vector<double> truth_at(const std::vector<double>& nodes) const {
    return truth ? truth->at(nodes) : std::vector<double>();
  }
};

/// `names_nodes` is for a command that sets the nodes itself.
Inputs read_inputs(const EstimateRequest& request, bool names_nodes = false);

/// The request's model, with its instrument.
ModelOptions read_model(const ModelRequest& request);

TableSignal read_truth(const Source& source);

/// Where the result goes: never over one of the request's files.
Destination destination_of(const EstimateRequest& request);
Destination destination_of(const ModelRequest& request, std::string stem);

}  // namespace jumpwise

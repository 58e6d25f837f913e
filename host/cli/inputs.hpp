#pragma once

#include <optional>
#include <vector>

#include "cli/request.hpp"
#include "files/result_folder.hpp"
#include "files/truth.hpp"

// Reads the files that a request names. Each function throws InputError or MachineError.
namespace jumpwise {

struct Inputs {
  TableSignal data;  ///< As prepared, and with its noise levels if a file gives them.
  Preparation preparation;
  ModelOptions given;              ///< The request's, with its arrays, in the terms of the data's file.
  std::optional<ImageSize> shape;  ///< An image's, given or not.
  std::optional<Truth> true_signal;
  std::optional<Signal> true_image;

  /// What the library is to be given with the data.
  ModelOptions model() const { return preparation.binning.of(given); }

  /// Puts its answer into the file's terms.
  void restate(Solution& solution) const { preparation.binning.restate(solution, given); }

  /// At each of the solution's nodes or pixels. Empty without --truth.
  std::vector<double> truth_for(const Solution& solution) const;
};

/// `names_nodes` is for a command that sets the nodes itself.
Inputs read_inputs(const EstimateRequest& request, bool names_nodes = false);

/// The request's model, with its instrument and its angles.
ModelOptions read_model(const ModelRequest& request);

/// A signal's, or an image's if the request is for one. That may also be a list of the pixels of its --shape.
TableSignal read_truth(const ModelRequest& request, const Source& source);

/// Where the result goes: never over one of the request's files.
Destination destination_of(const EstimateRequest& request);
Destination destination_of(const ModelRequest& request, std::string stem);

}  // namespace jumpwise

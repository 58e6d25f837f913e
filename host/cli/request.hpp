#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/option_values.hpp"
#include "files/data_layout.hpp"
#include "files/preparation.hpp"
#include "files/source.hpp"
#include "files/study.hpp"
#include "files/table_signal.hpp"
#include "jumpwise/catalogue.hpp"
#include "jumpwise/options.hpp"
#include "jumpwise/simulate.hpp"

namespace jumpwise {

struct InstrumentFile {
  InstrumentInfo kind;
  Source source;
};

/// A model, and where its result is to go.
struct ModelRequest {
  ModelOptions model;  ///< Without its instrument, angles and support, which are yet to be read.
  bool is_image = false;
  std::optional<InstrumentFile> instrument;
  MatrixOrder matrix_order = MatrixOrder::kRows;
  std::optional<Angles> angles;
  std::optional<SupportChoice> support;
  std::optional<Source> noise_file;
  std::optional<Source> truth;
  std::optional<std::string> out;
  bool quiet = false;
  bool force = false;

  /// Whether the instrument maps all the nodes to all the data as it likes, as a matrix does.
  bool has_general_instrument() const { return instrument && !instrument->kind.takes_vector; }
};

/// What the commands that estimate a signal or an image from data have in common.
struct EstimateRequest : ModelRequest {
  Source data;
  std::optional<DataLayout> layout;  ///< None for a table of columns.
  std::optional<int> slice;
  std::optional<Source> flat;
  std::optional<Source> dark;
  std::optional<Source> mask;
  std::optional<XRange> range;
  std::optional<int> views;
  std::optional<int> bin;
  RunOptions run;

  /// Whether the options leave no doubt that the data are a picture or a sinogram.
  bool needs_grid() const { return angles || (model.shape && !has_general_instrument()); }
  bool has_grid() const { return needs_grid() || (layout && layout->is_grid()); }

  std::optional<int> slice_read() const {
    return layout && layout->slice ? std::optional(layout->slice->index) : std::nullopt;
  }
};

struct SampleRequest : EstimateRequest {};

struct MapRequest : EstimateRequest {};

struct CompareRequest : EstimateRequest {
  std::vector<ModelOptions> priors;  ///< `model`, with each prior and its options in turn.
};

struct RefineRequest : EstimateRequest {
  std::vector<int> grids;  ///< Their nodes, rising.
  Powers powers;
  std::vector<double> edges;  ///< The places to follow, rising; empty for the jumps that the grids list.
};

struct SimulateRequest : ModelRequest {
  SimulationOptions simulation;  ///< A `truth` file, once read, takes the place of its truth.

  bool is_prior_draw() const { return std::holds_alternative<PriorDraw>(simulation.truth); }
};

struct DevicesRequest {
  bool check = false;
};

/// The help or the version.
struct PrintRequest {
  std::string text;
};

/// What a command line asks for.
using Request = std::variant<SampleRequest, MapRequest, CompareRequest, RefineRequest, SimulateRequest,
                             DevicesRequest, PrintRequest>;

}  // namespace jumpwise

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "jumpwise/errors.hpp"
#include "jumpwise/options.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise {

struct PriorDraw {};

struct SimulationOptions {
  /// A name from list_signals() or a draw from the model's prior, both with x from 0 to 1; or the user's own
  /// truth, which is linear between its points and keeps its x. For an image: a name from list_phantoms(), or
  /// the user's own, which has columns and is stretched over the model's shape. The default name stands for
  /// the first phantom if the model has a shape or a scan.
  std::variant<std::string, PriorDraw, Signal> truth = "steps-and-bump";
  /// By default 256, or a matrix's rows. Of a scan, its cells: by default the shape's longest side.
  std::optional<int> samples;
  /// The size of a blurred picture's data, by default the shape. That is by default the own image's, or this,
  /// or 128 pixels a side.
  std::optional<ImageSize> picture = {};
  std::optional<std::uint64_t> seed;
};

/// Whether the truth is an image.
bool is_image(const SimulationOptions& options, const ModelOptions& model);

struct Simulation {
  Signal data;
  /// A signal on the fine grid that the data came from, or an image's averages over the pixels of
  /// model.shape.
  Signal truth;
  /// As resolved. `nodes` is a signal's fine grid's: by default several times the samples, and no multiple of
  /// them.
  ModelOptions model;
  std::uint64_t seed = 0;
};

/// Measures a truth with the model's instrument and noise. The noise may be 0, and is by default 2% of the
/// noise-free data's range. The prior matters only to a draw from it, whose scale is 1 by default. Throws
/// InputError.
Simulation simulate(const SimulationOptions& options, const ModelOptions& model);

std::vector<std::string_view> list_signals();
std::vector<std::string_view> list_phantoms();

}  // namespace jumpwise

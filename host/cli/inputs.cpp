#include "cli/inputs.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/option_values.hpp"
#include "files/array_file.hpp"
#include "jumpwise/limits.hpp"

namespace jumpwise {
namespace {

struct NamedSource {
  std::string option;
  Source source;
};

/// All but the data.
std::vector<NamedSource> sources_of(const ModelRequest& request) {
  std::vector<NamedSource> sources;
  if (request.instrument)
    sources.push_back({dashed(request.instrument->kind.name), request.instrument->source});
  if (request.noise_file) sources.push_back({"--noise", *request.noise_file});
  if (request.truth) sources.push_back({"--truth", *request.truth});
  return sources;
}

/// The noise levels' column, if they are in the data's own file and so are read along with it.
std::optional<std::string> noise_column(const EstimateRequest& request) {
  const auto& noise = request.noise_file;
  std::error_code absent;
  const bool shares_file = noise && (noise->file == request.data.file ||
                                     std::filesystem::equivalent(noise->path(), request.data.path(), absent));
  return shares_file ? noise->column : std::nullopt;
}

/// Standard input can be read only once.
void require_one_reader_of_standard_input(std::vector<NamedSource> sources) {
  std::erase_if(sources, [](const NamedSource& named) { return !named.source.is_standard_input(); });
  if (sources.size() < 2) return;
  throw InputError(fmt::format("{} and {} cannot both come from standard input; name a file for one",
                               sources[0].option, sources[1].option));
}

std::optional<RowLimit> row_limit(const EstimateRequest& request, bool names_nodes) {
  if (request.range) return std::nullopt;
  if (names_nodes || request.model.nodes || request.has_general_instrument())
    return RowLimit{kMostSamples, "take a part with --range"};
  return RowLimit{kMostNodes, "take a part with --range, or give at most so many --nodes"};
}

TableSignal read_data(const EstimateRequest& request, bool names_nodes) {
  Table table = read_table(request.data, row_limit(request, names_nodes));
  std::vector<double> noise;
  if (const auto column = noise_column(request)) {
    noise = choose_signal(table, column, {}).signal.values;
    // What is left of `x,value,sd` then needs no --column.
    if (!request.data.column && table.columns.size() > 1) remove_column(table, *column);
  } else if (request.noise_file) {
    noise = read_vector(*request.noise_file, "--noise");
  }

  TableSignal data = choose_signal(table, request.data.column, "--column NAME");
  Signal& signal = data.signal;
  if (request.noise_file && noise.size() != signal.values.size()) {
    throw InputError(fmt::format("--noise has {} for {}; give one for each row of the data{}",
                                 counted(noise.size(), "value"), counted(signal.values.size(), "sample"),
                                 request.range ? ", also those outside --range" : ""));
  }
  signal.noise = std::move(noise);
  // A matrix has a row for each sample of the file.
  if (const auto& range = request.range)
    signal = request.has_general_instrument() ? mask(signal, *range) : crop(signal, *range);
  return data;
}

Matrix as_row(const std::vector<double>& values) {
  Matrix row{.rows = 1, .columns = static_cast<int>(values.size()), .entries = {}};
  for (int column = 0; column < row.columns; ++column) {
    if (values[column] != 0) row.entries.push_back({0, column, values[column]});
  }
  return row;
}

Instrument read_instrument(const InstrumentFile& file) {
  const std::string name(file.kind.name);
  if (!file.kind.takes_vector) return {name, read_matrix(file.source)};
  const std::vector<double> values = read_vector(file.source, dashed(name));
  if (const std::size_t missing = count_missing(values); missing > 0) {
    throw InputError(fmt::format("--{} has {}; it needs a number in every place", name,
                                 counted(missing, "missing value")));
  }
  return {name, as_row(values)};
}

std::size_t count_nodes(const EstimateRequest& request, const Inputs& inputs) {
  const ModelOptions& model = inputs.model;
  if (model.nodes) return *model.nodes;
  if (model.instrument && request.has_general_instrument()) return model.instrument->array.columns;
  return inputs.data.signal.x.size();
}

}  // namespace

Inputs read_inputs(const EstimateRequest& request, bool names_nodes) {
  std::vector<NamedSource> sources = sources_of(request);
  if (noise_column(request))
    std::erase_if(sources, [](const NamedSource& named) { return named.option == "--noise"; });
  sources.push_back({"DATA", request.data});
  require_one_reader_of_standard_input(sources);

  Inputs inputs{read_data(request, names_nodes), read_model(request), std::nullopt};
  if (request.truth)
    inputs.truth.emplace(read_truth(*request.truth), inputs.data.signal, count_nodes(request, inputs));
  return inputs;
}

ModelOptions read_model(const ModelRequest& request) {
  require_one_reader_of_standard_input(sources_of(request));
  ModelOptions model = request.model;
  if (request.instrument) model.instrument = read_instrument(*request.instrument);
  return model;
}

TableSignal read_truth(const Source& source) {
  return choose_signal(read_table(source), source.column, "--truth FILE:NAME");
}

Destination destination_of(const ModelRequest& request, std::string stem) {
  Destination destination{request.out, std::move(stem), request.force, {}};
  for (const NamedSource& named : sources_of(request)) destination.inputs.push_back(named.source.path());
  return destination;
}

Destination destination_of(const EstimateRequest& request) {
  Destination destination = destination_of(request, request.data.path().stem());
  destination.inputs.push_back(request.data.path());
  return destination;
}

}  // namespace jumpwise

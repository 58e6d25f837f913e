#include "cli/read_data.hpp"

#include <fmt/format.h>

#include <utility>

#include "files/text.hpp"
#include "jumpwise/limits.hpp"

namespace jumpwise {
namespace {

bool names_noise_in_data(const EstimateRequest& request) {
  const auto& noise = request.noise_file;
  std::error_code absent;
  return noise && noise->column &&
         (noise->file == request.data.file ||
          std::filesystem::equivalent(noise->path(), request.data.path(), absent));
}

std::optional<RowLimit> row_limit(const EstimateRequest& request, bool names_nodes) {
  if (request.range) return std::nullopt;
  if (names_nodes || request.model.nodes || request.has_general_instrument() || request.bin)
    return RowLimit{kMostSamples, "take a part with --range"};
  return RowLimit{kMostNodes, "take a part with --range, or give at most so many --nodes"};
}

std::vector<double> require_one_a_sample(std::vector<double> values, std::string_view option,
                                         const EstimateRequest& request, const Signal& signal) {
  if (values.size() == signal.values.size()) return values;
  throw InputError(fmt::format("{} has {} for {}; give one for each row of the data{}", option,
                               counted(values.size(), "value"), counted(signal.values.size(), "sample"),
                               request.range ? ", also those outside --range" : ""));
}

std::vector<double> read_for_each(const Source& source, std::string_view option,
                                  const EstimateRequest& request, const Signal& signal) {
  if (request.layout && signal.columns > 0) return read_for_each_datum(source, *request.layout, option);
  return require_one_a_sample(read_vector(source, option), option, request, signal);
}

TableSignal read_columns(const EstimateRequest& request, bool names_nodes) {
  Table table = read_table(request.data, row_limit(request, names_nodes));
  const auto column = noise_column(request);
  if (!column) return choose_signal(table, request.data.column, "--column NAME");

  std::vector<double> noise = choose_signal(table, column, {}).signal.values;
  // What is left of `x,value,sd` then needs no --column.
  if (!request.data.column && table.columns.size() > 1) remove_column(table, *column);
  TableSignal data = choose_signal(table, request.data.column, "--column NAME");
  data.signal.noise = require_one_a_sample(std::move(noise), "--noise", request, data.signal);
  return data;
}

TableSignal read_grid(const EstimateRequest& request, const DataLayout& layout) {
  TableSignal data;
  data.signal = read_plane(request.data, layout);
  data.x_name = "sample";
  if (const auto& slice = layout.slice; slice && slice->count > 1 && !request.slice) {
    data.warnings.push_back(
        fmt::format("The file has slices 0 to {}, and this is the middle one, {}; choose with --slice.",
                    slice->count - 1, slice->index));
  }
  return data;
}

DetectorFaults normalise(const EstimateRequest& request, const Source& flat, const DataLayout& layout,
                         TableSignal& data) {
  constexpr std::size_t kMostListed = 8;
  const std::vector<double> open = read_mean_frame(flat, layout, "--flat");
  const std::vector<double> shut =
      request.dark ? read_mean_frame(*request.dark, layout, "--dark") : std::vector<double>(open.size());
  DetectorFaults faults = to_attenuation(data.signal, open, shut);
  if (const std::span dead = faults.dead_columns; !dead.empty()) {
    data.warnings.push_back(fmt::format("Dead or stuck columns count as not measured: {}{}.",
                                        fmt::join(dead.first(std::min(dead.size(), kMostListed)), ", "),
                                        dead.size() > kMostListed ? ", and more" : ""));
  }
  if (faults.opaque > 0) {
    data.warnings.push_back(
        fmt::format("Readings that are not above the dark level count as not measured: {}.",
                    counted(faults.opaque, "cell")));
  }
  return faults;
}

}  // namespace

std::optional<DataLayout> layout_of(const EstimateRequest& request) {
  const auto find = [&] { return find_layout(request.data, request.angles.has_value(), request.slice); };
  if (request.needs_grid() || is_array_file(request.data)) return find();
  if (!request.model.shape || request.data.column || names_noise_in_data(request)) return std::nullopt;
  // A matrix's data may be a list or a grid.
  const DataLayout layout = find();
  return layout.is_grid() ? std::optional(layout) : std::nullopt;
}

std::optional<std::string> noise_column(const EstimateRequest& request) {
  if (request.layout || !request.noise_file || !names_noise_in_data(request)) return std::nullopt;
  return request.noise_file->column;
}

TableSignal read_data(const EstimateRequest& request, bool names_nodes) {
  TableSignal data;
  if (const auto& layout = request.layout) {
    data = request.has_grid() ? read_grid(request, *layout) : read_array_signal(request.data, *layout);
  } else {
    data = read_columns(request, names_nodes);
  }
  if (request.noise_file && !noise_column(request))
    data.signal.noise = read_for_each(*request.noise_file, "--noise", request, data.signal);
  return data;
}

Preparation prepare(const EstimateRequest& request, TableSignal& data, ModelOptions& model) {
  Signal& signal = data.signal;
  Preparation done;
  done.picture = request.layout && request.layout->picture;
  done.slice = request.slice_read();
  if (request.flat && request.layout) done.faults = normalise(request, *request.flat, *request.layout, data);
  if (request.mask) done.masked = apply_mask(signal, read_for_each(*request.mask, "--mask", request, signal));
  // A matrix has a row for each sample of the file.
  if (const auto& range = request.range)
    signal = request.has_general_instrument() ? mask(signal, *range) : crop(signal, *range);
  if (signal.columns > 0 && request.has_general_instrument())
    signal = flattened(std::move(signal), request.matrix_order);

  // The library refuses such a scan, and can tell why only from the file's own shape.
  if (model.scan && std::ssize(model.scan->angles) != signal.rows()) return done;
  if (model.scan && request.views) keep_views(signal, model.scan->angles, *request.views);
  if (request.bin) done.binning = Binning(signal, model.scan.has_value(), *request.bin);
  signal = done.binning.of(std::move(signal));
  return done;
}

}  // namespace jumpwise

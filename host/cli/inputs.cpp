#include "cli/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/option_values.hpp"
#include "cli/read_data.hpp"
#include "files/array_file.hpp"

namespace jumpwise {
namespace {

struct NamedSource {
  std::string option;
  Source source;
};

template <typename Choice>
std::optional<Source> file_in(const std::optional<Choice>& choice) {
  const Source* source = choice ? std::get_if<Source>(&*choice) : nullptr;
  return source ? std::optional(*source) : std::nullopt;
}

void add_source(std::vector<NamedSource>& sources, const char* option, const std::optional<Source>& source) {
  if (source) sources.push_back({option, *source});
}

std::vector<NamedSource> sources_of(const ModelRequest& request) {
  std::vector<NamedSource> sources;
  if (request.instrument)
    sources.push_back({dashed(request.instrument->kind.name), request.instrument->source});
  add_source(sources, "--angles", file_in(request.angles));
  add_source(sources, "--support", file_in(request.support));
  add_source(sources, "--truth", request.truth);
  return sources;
}

std::vector<NamedSource> sources_of(const EstimateRequest& request) {
  std::vector<NamedSource> sources = sources_of(static_cast<const ModelRequest&>(request));
  if (!noise_column(request)) add_source(sources, "--noise", request.noise_file);
  add_source(sources, "--mask", request.mask);
  add_source(sources, "--flat", request.flat);
  add_source(sources, "--dark", request.dark);
  add_source(sources, "DATA", request.data);
  return sources;
}

/// Standard input can be read only once.
void require_one_reader_of_standard_input(std::vector<NamedSource> sources) {
  std::erase_if(sources, [](const NamedSource& named) { return !named.source.is_standard_input(); });
  if (sources.size() < 2) return;
  throw InputError(fmt::format("{} and {} cannot both come from standard input; name a file for one",
                               sources[0].option, sources[1].option));
}

std::vector<double> require_complete(std::vector<double> values, std::string_view option) {
  const std::size_t missing = values.size() - count_finite(values);
  if (missing == 0) return values;
  const auto first = std::ranges::find_if(values, [](double value) { return !std::isfinite(value); });
  throw InputError(
      fmt::format("{} has {}, the first at place {}; it needs a number in every place, and no blank row",
                  option, counted(missing, "missing value"), first - values.begin() + 1));
}

Instrument read_instrument(const ModelRequest& request, const InstrumentFile& file) {
  const std::string name(file.kind.name);
  if (file.kind.takes_vector && !request.is_image) {
    const std::vector<double> taps = require_complete(read_vector(file.source, dashed(name)), dashed(name));
    return {name, as_matrix(taps, static_cast<int>(taps.size()))};
  }
  Instrument instrument{name, read_matrix(file.source)};
  if (request.has_general_instrument() && request.model.shape)
    count_by_rows(instrument.array, *request.model.shape, request.matrix_order);
  return instrument;
}

std::vector<double> read_angles(const Angles& angles) {
  if (const auto* file = std::get_if<Source>(&angles))
    return require_complete(read_vector(*file, "--angles"), "--angles");
  const auto [start, stop, count] = std::get<AngleRange>(angles);
  std::vector<double> degrees(count);
  for (int i = 0; i < count; ++i) degrees[i] = start + (stop - start) * i / count;
  return degrees;
}

Signal read_image(const ModelRequest& request, const Source& source, std::string_view option) {
  const auto& shape = request.model.shape;
  Array array;
  if (source.column && !is_array_file(source)) {
    array.values = read_vector(source, option);
  } else {
    array = read_array(source);
  }
  std::vector<double> pixels = require_complete(std::move(array.values), option);
  const bool is_list = std::ranges::count_if(array.shape, [](int side) { return side > 1; }) <= 1;
  if (is_list && shape && std::ssize(pixels) == std::int64_t{shape->rows} * shape->columns)
    return {.x = {},
            .values = by_rows(std::move(pixels), *shape, request.matrix_order),
            .columns = shape->columns};
  if (is_list || array.shape.size() != 2) {
    throw InputError(
        fmt::format("{} must be one image, or a list with a value for each pixel of --shape", option));
  }
  return {.x = {}, .values = std::move(pixels), .columns = array.shape.back()};
}

ImageSize size_of(const Signal& image) { return {image.rows(), image.columns}; }

/// An image that matches a binned picture's file is binned with it, and so loses the same rim.
Signal follow_bins(Signal image, const EstimateRequest& request, const Binning& binning) {
  const bool matches = !request.angles && request.layout && size_of(image) == request.layout->plane;
  return matches ? binning.of(std::move(image)) : image;
}

/// The two may differ in size, but in their proportions only by rounding.
void require_same_proportions(ImageSize truth, ImageSize shape) {
  const double mismatch = std::abs(1.0 * truth.rows * shape.columns - 1.0 * truth.columns * shape.rows);
  if (mismatch < std::max(longest_side(truth), longest_side(shape))) return;
  throw InputError(fmt::format("--truth is {} and the image {}; give a truth of the same proportions",
                               to_text(truth), to_text(shape)));
}

ImageSize shape_of(const Signal& data, const ModelOptions& model) {
  return model.shape.value_or(model.scan ? ImageSize{data.columns, data.columns} : size_of(data));
}

std::size_t count_nodes(const EstimateRequest& request, const Inputs& inputs) {
  const ModelOptions& model = inputs.given;
  if (model.nodes) return *model.nodes;
  if (model.instrument && request.has_general_instrument()) return model.instrument->array.columns;
  return inputs.data.signal.x.size();
}

Destination destination_beside(const std::vector<NamedSource>& sources, const ModelRequest& request,
                               std::string stem) {
  Destination destination{request.out, std::move(stem), request.force, {}};
  for (const NamedSource& named : sources) destination.inputs.push_back(named.source.path());
  return destination;
}

}  // namespace

std::vector<double> Inputs::truth_for(const Solution& solution) const {
  if (true_image && solution.model.shape)
    return resample(true_image->values, size_of(*true_image), *solution.model.shape);
  return true_signal ? true_signal->at(solution.x) : std::vector<double>();
}

Inputs read_inputs(const EstimateRequest& request, bool names_nodes) {
  require_one_reader_of_standard_input(sources_of(request));
  Inputs inputs;
  inputs.data = read_data(request, names_nodes);
  inputs.given = read_model(request);
  inputs.preparation = prepare(request, inputs.data, inputs.given);
  const Binning& binning = inputs.preparation.binning;
  if (request.is_image) inputs.shape = shape_of(inputs.data.signal, inputs.given);

  if (const auto file = file_in(request.support)) {
    Signal support = read_image(request, *file, "--support");
    if (size_of(support) != inputs.shape) support = follow_bins(std::move(support), request, binning);
    inputs.given.support = as_matrix(support.values, support.columns);
  }
  if (!request.truth) return inputs;
  TableSignal truth = read_truth(request, *request.truth);
  if (inputs.shape) {
    inputs.true_image = follow_bins(std::move(truth.signal), request, binning);
    require_same_proportions(size_of(*inputs.true_image), *inputs.shape);
  } else {
    inputs.true_signal.emplace(std::move(truth), inputs.data.signal, count_nodes(request, inputs));
  }
  return inputs;
}

ModelOptions read_model(const ModelRequest& request) {
  require_one_reader_of_standard_input(sources_of(request));
  ModelOptions model = request.model;
  if (request.instrument) model.instrument = read_instrument(request, *request.instrument);
  if (request.angles && model.scan) model.scan->angles = read_angles(*request.angles);
  if (request.support && !file_in(request.support)) model.support = ShadowDisc{};
  return model;
}

TableSignal read_truth(const ModelRequest& request, const Source& source) {
  if (request.is_image) {
    TableSignal truth;
    truth.signal = read_image(request, source, "--truth");
    truth.x_name = "sample";
    return truth;
  }
  if (!is_array_file(source)) return choose_signal(read_table(source), source.column, "--truth FILE:NAME");
  const DataLayout layout = find_layout(source, false, 0);
  if (layout.is_grid())
    throw InputError("--truth is an image, but the unknown is a signal; give its --shape");
  return read_array_signal(source, layout);
}

Destination destination_of(const ModelRequest& request, std::string stem) {
  return destination_beside(sources_of(request), request, std::move(stem));
}

Destination destination_of(const EstimateRequest& request) {
  return destination_beside(sources_of(request), request, request.data.path().stem());
}

}  // namespace jumpwise

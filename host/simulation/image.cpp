#include "simulation/image.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "imaging/setting.hpp"
#include "instruments/kind.hpp"
#include "model/require.hpp"
#include "simulation/named.hpp"
#include "simulation/phantoms.hpp"

namespace jumpwise {
namespace {

constexpr int kDefaultSide = 128;

ImageSize size_of(const Signal& image) { return {image.rows(), image.columns}; }

Signal blank(ImageSize size) {
  return {
      .x = {}, .values = std::vector<double>(static_cast<std::size_t>(area(size))), .columns = size.columns};
}

/// Its means over other pixels that cover the same rectangle.
Signal resampled(const Signal& image, ImageSize size) {
  Signal result = blank(size);
  const int rows = image.rows();
  for (int row = 0; row < size.rows; ++row)
    for_each_overlap(row, size.rows, rows, [&](int from_row, double down) {
      for (int column = 0; column < size.columns; ++column)
        for_each_overlap(column, size.columns, image.columns, [&](int from_column, double across) {
          result.values[row * size.columns + column] +=
              down * across * image.values[from_row * image.columns + from_column];
        });
    });
  for (double& value : result.values) value *= area(size) / area(size_of(image));
  return result;
}

const Phantom& phantom_named(const std::string& name) {
  if (name == std::get<std::string>(SimulationOptions().truth)) return phantoms().front();
  return named(phantoms(), name, "the phantom for an image");
}

/// Each pixel is the mean of four points.
Signal drawn(const Phantom& phantom, ImageSize size) {
  Signal image = blank(size);
  for (int row = 0; row < 2 * size.rows; ++row)
    for (int column = 0; column < 2 * size.columns; ++column)
      image.values[row / 2 * size.columns + column / 2] +=
          0.25 * phantom.at((column + 0.5) / size.columns - 1, 1 - (row + 0.5) / size.rows);
  return image;
}

void validate_own(const Signal& image) {
  require(image.columns > 0, "--truth must be an image to go with --shape or --angles");
  require(image.rows() > 0 && image.values.size() % image.columns == 0,
          "--truth's {} values do not fill rows of {}", image.values.size(), image.columns);
  require(std::ranges::all_of(image.values, [](double value) { return std::isfinite(value); }),
          "--truth must have no missing or infinite values");
}

ImageSize data_size(const SimulationOptions& options, const ModelOptions& model, ImageSize shape,
                    bool by_matrix) {
  if (model.scan) {
    require(!options.picture, "a scan's data are no picture; --samples sets its cells");
    return {static_cast<int>(model.scan->angles.size()), options.samples.value_or(longest_side(shape))};
  }
  if (by_matrix && model.instrument)
    return options.picture.value_or(ImageSize{options.samples.value_or(model.instrument->array.rows), 0});
  require(!options.samples, "--samples does not apply to a picture, whose size is --shape");
  return options.picture.value_or(shape);
}

/// About three times as fine as the pixels and the data, where that fits. It is no multiple of the pixels, so
/// that the data come from no grid that a reconstruction is likely to use.
ImageSize finer_shape(const View& view, ImageSize data) {
  const int side = longest_side(view.shape);
  const double room =
      std::sqrt(std::min(kMostPixels / pixels_with(view.shape, view.margin),
                         kMostEntries / (area(view.shape) * std::max(view.column_entries, 1.0))));
  const double wanted = 3.0 * std::max(side, view.local ? longest_side(data) : data.columns);
  const int fine = std::max(side, static_cast<int>(std::min(wanted, 0.9 * room * side)));
  return with_longest_side(view.local ? data : view.shape, fine + (fine % side == 0 ? 1 : 0));
}

/// In a margin, the image stays level.
std::vector<double> measured(const View& view, const Signal& image, ImageSize data) {
  std::vector<double> values(static_cast<std::size_t>(data.rows) * std::max(data.columns, 1), view.offset);
  std::vector<Sighting> sightings;
  const auto [rows, columns] = view.shape;
  for (int row = -view.margin; row < rows + view.margin; ++row)
    for (int column = -view.margin; column < columns + view.margin; ++column) {
      const double value =
          image.values[std::clamp(row, 0, rows - 1) * columns + std::clamp(column, 0, columns - 1)];
      if (value == 0) continue;
      sightings.clear();
      view.see(row, column, sightings);
      for (const auto [datum, weight] : sightings) values[datum] += weight * value;
    }
  return values;
}

}  // namespace

void measure_image(const SimulationOptions& options, Simulation& simulation) {
  ModelOptions& model = simulation.model;
  require(!std::holds_alternative<PriorDraw>(options.truth),
          "an image cannot be drawn from a prior; simulate a phantom, or your own image with --truth");
  require(!model.support, "--support does not apply to a simulation");
  require(model.noise_correlation.value_or(0) == 0, "--noise-correlation does not apply to an image");
  const auto* own = std::get_if<Signal>(&options.truth);
  if (own) validate_own(*own);
  const bool by_matrix = model.instrument && !instrument_kind(model.instrument->name).info.takes_vector;
  require(!by_matrix || own != nullptr || model.shape,
          "--matrix needs --shape, to say how its columns form an image");
  const ImageSize shape = resolve(
      model.shape, own ? size_of(*own) : options.picture.value_or(ImageSize{kDefaultSide, kDefaultSide}));
  const ImageSize data = data_size(options, model, shape, by_matrix);
  View view = make_view(data, model);

  const ImageSize fine = finer_shape(view, by_matrix ? shape : data);
  const Signal source = own ? *own : drawn(phantom_named(std::get<std::string>(options.truth)), fine);
  simulation.truth = resampled(source, shape);
  if (!by_matrix) {
    ModelOptions finer = model;
    finer.shape = fine;
    if (finer.scan) finer.scan->pixel = view.pixel * longest_side(shape) / longest_side(fine);
    view = make_view(data, finer);
  }
  simulation.data.values = measured(view, resampled(source, view.shape), data);
  simulation.data.columns = data.columns;
  if (data.columns > 0) return;
  simulation.data.x.resize(data.rows);
  std::iota(simulation.data.x.begin(), simulation.data.x.end(), 0);
}

}  // namespace jumpwise

#include "imaging/view.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/scan.hpp"
#include "imaging/setting.hpp"
#include "instruments/kind.hpp"
#include "model/require.hpp"

namespace jumpwise {
namespace {

void validate_measurement(ImageSize data, const ModelOptions& options) {
  require(!options.scan || !options.scan->angles.empty(), "--angles is empty");
  require(data.rows >= 1 && data.columns >= 0, "the data are empty");
  require(static_cast<double>(data.rows) * std::max(data.columns, 1) <= kMostSamples,
          "the data have {}x{} values, and the limit is {}; take fewer with --bin", data.rows,
          std::max(data.columns, 1), kMostSamples);
  require(!options.nodes, "--nodes does not apply to an image; give --shape");
  require(options.measurement == Measurement::kSamples,
          "--measurement projection does not apply to an image");
  require(!options.scan || (options.blur == 0 && !options.instrument), "--angles stands in place of --{}",
          options.instrument ? options.instrument->name : "blur");
  require(options.scan || !options.support || !std::holds_alternative<ShadowDisc>(*options.support),
          "--support disc is fitted to a sinogram's shadow, so it needs --angles; or give a file");
  if (const auto shape = options.shape)
    require(shape->rows >= 1 && shape->columns >= 1 && area(*shape) >= 2,
            "--shape must have at least 2 pixels, not {}x{}", shape->rows, shape->columns);
}

View instrument_view(ImageSize data, const ModelOptions& options) {
  if (!options.instrument) return picture_blur({options, Matrix(), data});
  const InstrumentKind& kind = instrument_kind(options.instrument->name);
  require(kind.view != nullptr, "--{} does not apply to an image", kind.info.name);
  return kind.view({options, options.instrument->array, data});
}

std::vector<bool> support_of(const Matrix& mask, ImageSize shape) {
  require(ImageSize{mask.rows, mask.columns} == shape, "--support is {}x{}, but the image is {}x{}",
          mask.rows, mask.columns, shape.rows, shape.columns);
  std::vector<bool> support(static_cast<std::size_t>(area(shape)));
  for (const auto& [row, column, value] : mask.entries) {
    require(covers(shape, 0, row, column), "--support has an entry outside its {} by {}", mask.rows,
            mask.columns);
    require(std::isfinite(value), "--support is not finite at row {}, column {}", row + 1, column + 1);
    if (value != 0) support[row * shape.columns + column] = true;
  }
  require(std::ranges::count(support, true) > 0, "--support is all zeros, which leaves nothing to estimate");
  return support;
}

View view_of(ImageSize data, const Signal& values, ModelOptions& options) {
  validate_measurement(data, options);
  View view = options.scan ? scan_view(data, values, *options.scan, options) : instrument_view(data, options);
  options.shape = view.shape;
  if (const Matrix* mask = options.support ? std::get_if<Matrix>(&*options.support) : nullptr)
    view.support = support_of(*mask, view.shape);
  return view;
}

}  // namespace

View make_view(const Signal& data, ModelOptions& options) {
  const auto count = static_cast<int>(data.values.size());
  require(data.columns == 0 || count % data.columns == 0, "the data's {} values do not fill rows of {}",
          count, data.columns);
  return view_of({data.columns == 0 ? count : data.rows(), data.columns}, data, options);
}

View make_view(ImageSize data, ModelOptions& options) { return view_of(data, Signal(), options); }

}  // namespace jumpwise

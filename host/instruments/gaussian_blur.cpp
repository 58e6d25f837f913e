#include <algorithm>
#include <utility>

#include "instruments/kind.hpp"
#include "model/blur.hpp"
#include "model/interpolation.hpp"
#include "model/projection.hpp"
#include "model/require.hpp"

namespace jumpwise {

Response gaussian_blur(const InstrumentSetting& setting) {
  const ModelOptions& options = setting.options;
  require(options.blur <= setting.length,
          "--blur {} is wider than the whole record, {:g}; it is in the units of x", options.blur,
          setting.length);
  const Blur blur{options.blur, setting.negligible};
  // Five widths, unless the spare nodes cannot hold the rest of tails that matter.
  const double spacing = setting.length / options.nodes.value_or(setting.samples());
  const double reach = std::max(5 * blur.sd, blur.reach() - 5 * spacing);
  if (options.measurement == Measurement::kProjection) {
    require(setting.even(), "--measurement projection needs evenly spaced samples");
    const Grid grid = setting.grid(reach);
    return {grid, projection_matrix(grid, setting.samples(), blur), blur.sd};
  }

  std::optional<Interpolation> fewer = interpolate_blurred(setting.positions, blur);
  const std::span<const double> points = fewer ? fewer->points : setting.positions;
  const Grid grid = setting.grid(reach, static_cast<int>(points.size()));
  Response response{grid, blur_matrix(grid, points, blur), blur.sd};
  if (fewer) response.to_samples = std::move(fewer->matrix);
  return response;
}

}  // namespace jumpwise

#include "jumpwise/back_projection.hpp"

#include "imaging/back_projection.hpp"
#include "model/require.hpp"

namespace jumpwise {

BackProjection filtered_back_projection(const Signal& sinogram, const ModelOptions& model) {
  require(model.scan.has_value(), "filtered back-projection needs --angles");
  BackProjection result{.image = {}, .model = model};
  result.model.support.reset();
  View view = make_view(sinogram, result.model);
  view.margin = 0;
  result.model.support = model.support;
  result.image.values = back_project(sinogram, result.model.scan.value_or(Scan()), view);
  result.image.columns = view.shape.columns;
  return result;
}

}  // namespace jumpwise

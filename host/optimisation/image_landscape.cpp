#include "optimisation/image_landscape.hpp"

#include "model/prior_terms.hpp"

namespace jumpwise {

ImageLandscape::ImageLandscape(const Problem& given, const Parameters& parameters)
    : problem(given),
      gain(parameters.gain),
      data(view(problem.data) / parameters.noise),
      by_nodes(problem.prior.terms->matrix),
      by_terms(by_nodes),
      offsets(view(problem.term_offsets()) / parameters.unit),
      lower((problem.lower - problem.level) / parameters.unit),
      upper((problem.upper - problem.level) / parameters.unit),
      data_diagonal(problem.grid.size),
      prior_diagonal(problem.grid.size) {
  for (int node = 0; node < problem.grid.size; ++node) {
    data_diagonal[node] = gain * gain * problem.image->matrix.stencils()[node].squared_norm;
    prior_diagonal[node] = by_nodes.col(node).squaredNorm();
  }
}

Vector ImageLandscape::see(const Vector& x, int threads) const {
  return gain * view(problem.image->matrix.times({x.data(), x.data() + x.size()}, threads));
}

Vector ImageLandscape::trace_back(const Vector& y, int threads) const {
  return gain * view(problem.image->matrix.transposed_times({y.data(), y.data() + y.size()}, threads));
}

}  // namespace jumpwise

#include "imaging/image_problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "imaging/image_model.hpp"
#include "model/make_problem.hpp"
#include "model/prior_terms.hpp"
#include "model/rough_estimate.hpp"
#include "model/signal_facts.hpp"
#include "priors/kind.hpp"

namespace jumpwise {
namespace {

/// Each datum's weight beside a typical one's.
std::vector<double> row_factors(const Signal& data) {
  const double typical = data.noise.empty() ? 1 : typical_noise(data);
  std::vector<double> factors(data.values.size());
  for (std::size_t i = 0; i < factors.size(); ++i)
    if (!std::isnan(data.values[i])) factors[i] = data.noise.empty() ? 1 : typical / data.noise[i];
  return factors;
}

/// At each pixel, the mean of the data that see it. A margin repeats the border.
std::vector<double> picture_at_nodes(const Problem& problem, const std::vector<double>& factors) {
  const Raster& raster = problem.image->raster;
  const double overall = view(problem.data).dot(view(factors)) / view(factors).squaredNorm();
  std::vector<double> u(problem.grid.size);
  for (int node = 0; node < problem.grid.reported; ++node) {
    double sum = 0;
    double weights = 0;
    problem.image->matrix.for_each_entry(node, [&](int row, double value) {
      sum += std::abs(value) * problem.data[row];
      weights += std::abs(value) * factors[row];
    });
    u[node] = weights > 0 ? sum / weights : overall;
  }
  const auto within = [](const Grid& axis, int place) {
    return std::clamp(place, axis.margin, axis.margin + axis.reported - 1);
  };
  for (int node = problem.grid.reported; node < problem.grid.size; ++node)
    u[node] =
        u[raster.node(within(raster.down(), raster.row(node)), within(raster.across(), raster.column(node)))];
  return u;
}

/// The identity's rows at these places.
Sparse selection(const std::vector<int>& places, Eigen::Index size) {
  Triplets entries;
  for (int row = 0; const int place : places) entries.emplace_back(row++, place, 1);
  return make_sparse(std::ssize(places), size, entries);
}

/// Takes a prior on all pixels to the nodes. Terms and wavelets that the support leaves no freedom go.
void restrict_to_nodes(Prior& prior, const Raster& raster) {
  if (raster.grid().reported == raster.pixels()) return;
  const PriorTerms& whole = *prior.terms;
  std::vector<int> pixels(raster.grid().size);
  for (int node = 0; node < raster.grid().size; ++node) pixels[node] = raster.pixel(node);
  const Sparse to_nodes = selection(pixels, raster.pixels());
  const Vector moving = to_nodes.transpose() * Vector::Ones(to_nodes.rows());

  const Vector reach = whole.matrix.cwiseAbs() * moving;
  std::vector<int> kept;
  for (int term = 0; term < reach.size(); ++term)
    if (reach[term] > 0 || (term < 2 * prior.pairs && reach[term ^ 1] > 0)) kept.push_back(term);
  const Sparse to_kept = selection(kept, reach.size());

  PriorTerms terms{to_kept * whole.matrix * to_nodes.transpose()};
  if (whole.target.size() > 0) terms.target = to_kept * whole.target;
  if (whole.basis.size() > 0) {
    const Vector cut = whole.basis.cwiseAbs().transpose() * (1 - moving.array()).matrix();
    terms.basis = to_nodes * whole.basis;
    terms.basis.prune(
        [&](Eigen::Index /*node*/, Eigen::Index column, double /*value*/) { return cut[column] == 0; });
    terms.basis_terms = to_kept * whole.basis_terms;
  }
  prior.pairs = static_cast<int>(std::ranges::lower_bound(kept, 2 * prior.pairs) - kept.begin()) / 2;
  prior.terms = std::make_shared<PriorTerms>(std::move(terms));
  if (raster.masked()) prior.flat = 0;
}

}  // namespace

Problem make_image_problem(Signal data, ModelOptions& options) {
  const PriorKind& kind = prior_kind(options.prior);
  const std::vector<double> factors = row_factors(data);
  Problem problem;
  problem.image =
      std::make_shared<ImageModel>(make_view(data, options), options.boundary, kind.needs(options), factors);
  const ImageModel& image = *problem.image;
  problem.grid = image.raster.grid();
  problem.local = image.view.local;
  for (std::size_t row = 0; row < factors.size(); ++row)
    problem.data.push_back(factors[row] > 0 ? factors[row] * (data.values[row] - image.view.offset) : 0);
  problem.signal = std::move(data);

  problem.rough_u = problem.local ? picture_at_nodes(problem, factors) : least_squares_sketch(problem);
  if (!image.raster.masked()) centre_on_rough_estimate(problem);

  const std::vector<double> rough_image = image.raster.image_of(problem.rough_u);
  problem.prior = kind.build(
      {.grid = image.raster.across(), .rough_u = rough_image, .down = &image.raster.down()}, options);
  restrict_to_nodes(problem.prior, image.raster);
  complete(problem, options);
  return problem;
}

}  // namespace jumpwise

#include "model/make_problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "imaging/image_problem.hpp"
#include "model/correlation.hpp"
#include "model/open_directions.hpp"
#include "model/prior_terms.hpp"
#include "model/projection.hpp"
#include "model/require.hpp"
#include "model/rough_estimate.hpp"
#include "model/signal_facts.hpp"
#include "priors/kind.hpp"

namespace jumpwise {
namespace {

/// A blur's tails are cut where the whole range of the data would move a datum by far less than its noise.
double negligible_share(const Signal& signal, const ModelOptions& options) {
  constexpr double kLeast = 1e-14;
  constexpr double kMost = 1e-5;
  std::vector<double> values = measured_values(signal);
  if (options.boundary == Boundary::kZero) values.push_back(0);
  const double range = std::ranges::max(values) - std::ranges::min(values);
  const double noise =
      signal.noise.empty() ? options.noise.value_or(neighbour_noise(signal)) : typical_noise(signal);
  return range > 0 ? std::clamp(1e-3 * noise / range, kLeast, kMost) : kMost;
}

/// Takes rows that stand for the measured samples.
void set_rows(Problem& problem, LeastSquares rows) {
  if (problem.response->to_samples) {
    problem.samples = std::make_shared<LeastSquares>(std::move(rows));
    rows = condense(*problem.samples);
    rows.matrix = rows.matrix * problem.response->matrix;
  }
  problem.matrix = std::move(rows.matrix);
  problem.data = std::move(rows.data);
  problem.leftover = rows.leftover;
}

/// Sets the matrix and the data: the measured rows, each over its noise's share of the typical noise.
void weigh_rows(Problem& problem) {
  const Signal& signal = problem.signal;
  const Response& response = *problem.response;
  const double typical = signal.noise.empty() ? 1 : typical_noise(signal);
  std::vector<double> factors;
  std::vector<double> data;
  for (std::size_t row = 0; row < signal.values.size(); ++row) {
    const std::size_t sample = response.order.empty() ? row : response.order[row];
    const double factor = signal.noise.empty() ? 1 : typical / signal.noise[sample];
    const bool missing = std::isnan(signal.values[sample]);
    factors.push_back(missing ? NAN : factor);
    if (!missing) data.push_back(factor * (signal.values[sample] - problem.level));
  }
  if (problem.measurement == Measurement::kProjection) data = apply_mass(data, 0.5);
  const BandMatrix& matrix = response.to_samples ? *response.to_samples : response.matrix;
  set_rows(problem, {matrix.scaled_rows(factors), std::move(data)});
}

/// The middle of the values, or 0 next to zero ends.
double level_of(const std::vector<double>& values, Boundary boundary) {
  return boundary == Boundary::kZero ? 0 : std::midpoint(std::ranges::min(values), std::ranges::max(values));
}

/// Sets the rows, the level and the rough estimate.
void centre(Problem& problem) {
  const Grid& grid = problem.grid;
  if (problem.local) problem.level = level_of(measured_values(problem.signal), grid.boundary);
  weigh_rows(problem);
  if (problem.local) {
    problem.rough_u = data_at_nodes(problem.signal, grid);
  } else {
    problem.rough_u = least_squares_sketch(problem);
    centre_on_rough_estimate(problem);
  }
}

double flat_precision(const Problem& problem) {
  const std::vector<double> flat = problem.times(std::vector(problem.grid.size, 1.0));
  const double of_constant = std::inner_product(flat.begin(), flat.end(), flat.begin(), 0.0);
  // A user's matrix may hardly see constants.
  return std::max(of_constant, problem.local ? 0 : problem.squared_norm()) / problem.grid.reported;
}

}  // namespace

Response make_response(const Signal& signal, const ModelOptions& options, bool reversed, double negligible,
                       GridNeeds needs) {
  std::vector<double> positions = signal.x;
  for (double& position : positions) position -= signal.x.front();
  const Matrix none;
  const InstrumentSetting setting{.options = options,
                                  .array = options.instrument ? options.instrument->array : none,
                                  .positions = positions,
                                  .start = signal.x.front(),
                                  .length = covered_length(signal),
                                  .reversed = reversed,
                                  .negligible = negligible,
                                  .needs = needs};
  return options.instrument ? instrument_kind(options.instrument->name).build(setting)
                            : gaussian_blur(setting);
}

void centre_on_rough_estimate(Problem& problem) {
  problem.level = level_of(problem.rough_u, problem.grid.boundary);
  const std::vector<double> of_level = problem.times(std::vector(problem.grid.size, problem.level));
  std::ranges::transform(problem.data, of_level, problem.data.begin(), std::minus{});
}

void complete(Problem& problem, const ModelOptions& options) {
  problem.lower = options.min.value_or(problem.lower);
  problem.upper = options.max.value_or(problem.upper);
  problem.flat_precision = flat_precision(problem);
  problem.term_gain =
      (problem.prior.terms->matrix.cwiseAbs() * Vector::Ones(problem.grid.size)).lpNorm<Eigen::Infinity>();
  const auto [lowest, highest] = std::ranges::minmax(problem.rough_u);
  problem.range = std::max(highest, problem.level) - std::min(lowest, problem.level);
  for (double& value : problem.rough_u) value -= problem.level;
  require(is_proper(problem), "{}",
          problem.prior.flat == 1
              ? "neither the data nor the prior can tell the level of u; give --boundary zero, --prior "
                "matern, or both --min and --max"
              : "the prior leaves polynomials to the data, which cannot tell them apart; lower --order");
}

Problem make_independent_problem(Signal signal, ModelOptions& options) {
  if (is_image(signal, options)) return make_image_problem(std::move(signal), options);
  const bool reversed = signal.x.back() < signal.x.front();
  if (reversed)
    for (std::vector<double>* column : {&signal.x, &signal.values, &signal.noise})
      std::ranges::reverse(*column);
  const PriorKind& kind = prior_kind(options.prior);

  Problem problem;
  problem.response = std::make_shared<Response>(
      make_response(signal, options, reversed, negligible_share(signal, options), kind.needs(options)));
  const Grid& grid = problem.grid = problem.response->grid;
  problem.signal = std::move(signal);
  problem.measurement = options.measurement;
  problem.local = problem.response->local;
  problem.width = problem.response->width < 0 ? width_in_nodes(problem.response->matrix)
                                              : problem.response->width / grid.spacing();
  centre(problem);

  options.nodes = grid.reported;
  problem.prior = kind.build({grid, static_cast<int>(problem.signal.x.size()), problem.rough_u}, options);
  complete(problem, options);
  return problem;
}

Problem with_correlation(Problem independent, double correlation) {
  if (correlation == 0) return independent;
  const Decorrelator decorrelate(independent.signal, correlation);
  independent.correlation = correlation;
  const LeastSquares* samples = independent.samples.get();
  set_rows(independent, {decorrelate(samples ? samples->matrix : independent.matrix),
                         decorrelate(samples ? samples->data : independent.data)});
  independent.flat_precision *= (1 - correlation) / (1 + correlation);
  return independent;
}

}  // namespace jumpwise

#include "jumpwise/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "api/validate.hpp"
#include "model/correlation.hpp"
#include "model/make_problem.hpp"
#include "model/projection.hpp"
#include "model/require.hpp"
#include "model/signal_facts.hpp"
#include "priors/kind.hpp"
#include "simulation/image.hpp"
#include "simulation/named.hpp"
#include "simulation/phantoms.hpp"
#include "simulation/prior_draw.hpp"
#include "simulation/signals.hpp"

namespace jumpwise {
namespace {

/// The user's truth, with x rising.
Signal rising_truth(Signal truth) {
  validate_signal(truth);
  require(measured_values(truth).size() == truth.values.size(), "--truth must have no missing values");
  if (truth.x.back() < truth.x.front()) {
    std::ranges::reverse(truth.x);
    std::ranges::reverse(truth.values);
  }
  return truth;
}

const BuiltInSignal& built_in(const std::string& name) { return named(built_in_signals(), name, "--signal"); }

/// In a margin, the truth stays level.
std::vector<double> truth_on(const Grid& grid, const SimulationOptions& options, const Signal& own) {
  const auto* name = std::get_if<std::string>(&options.truth);
  std::vector<double> u(grid.size);
  for (int node = grid.pinned(); node < grid.size; ++node) {
    const double x = grid.position(node);
    u[node] = name ? built_in(*name).at(std::clamp(x, 0.0, 1.0)) : interpolate(own.x, own.values, x);
  }
  return u;
}

/// Adds noise to the response, and gives the noise its default.
void add_noise(Signal& data, ModelOptions& model, std::mt19937_64& random) {
  const bool projection = model.measurement == Measurement::kProjection;
  const auto finished = [&](const std::vector<double>& values) {
    return projection ? apply_mass(values, -0.5) : values;
  };
  data.values = finished(data.values);
  const auto [lowest, highest] = std::ranges::minmax(data.values);
  const double noise =
      resolve(model.noise, 0.02 * (highest - lowest) / datum_sd(model.measurement, std::ssize(data.values)));
  std::vector<double> errors(data.values.size());
  std::ranges::generate(
      errors, [&, normal = std::normal_distribution<double>()]() mutable { return noise * normal(random); });
  if (data.columns == 0)
    errors = finished(Decorrelator(data, resolve(model.noise_correlation, 0)).undo(errors));
  std::ranges::transform(data.values, errors, data.values.begin(), std::plus{});
}

/// Fills in a simulation's signal and its noise-free data, and resolves its model.
void measure_signal(const SimulationOptions& options, const ModelOptions& model, Simulation& simulation,
                    std::mt19937_64& random) {
  const bool given_by_matrix = model.instrument && !instrument_kind(model.instrument->name).info.takes_vector;
  const int samples = options.samples.value_or(given_by_matrix ? model.instrument->array.rows : 256);
  require(samples >= 2, "a simulation needs at least 2 samples");

  // One more than a multiple, so that the data come from no grid that a reconstruction is likely to use.
  if (!given_by_matrix) resolve(simulation.model.nodes, 7 * samples + 1);
  const auto* given = std::get_if<Signal>(&options.truth);
  const Signal own = given ? rising_truth(*given) : Signal();
  for (int i = 0; i < samples; ++i)
    simulation.data.x.push_back(given ? own.x.front() + covered_length(own) * i / samples
                                      : static_cast<double>(i) / samples);

  const bool draw = std::holds_alternative<PriorDraw>(options.truth);
  const PriorKind& kind = prior_kind(model.prior);
  const Response response =
      make_response(simulation.data, simulation.model, false, 1e-12, draw ? kind.needs(model) : GridNeeds());
  const Grid& grid = response.grid;
  simulation.model.nodes = grid.reported;
  std::vector<double> u(grid.size);
  if (draw) {
    require(model.length || std::ranges::count(kind.info.options, "length") == 0,
            "a draw from --prior {} needs --length", model.prior);
    u = draw_from_prior(grid, kind.build({grid, samples, u}, simulation.model),
                        resolve(simulation.model.scale, 1), random);
  } else {
    u = truth_on(grid, options, own);
  }
  for (int node = grid.margin; node < grid.margin + grid.reported; ++node) {
    simulation.truth.x.push_back(grid.position(node));
    simulation.truth.values.push_back(u[node]);
  }
  simulation.data.values = response.at_samples(u);
}

}  // namespace

Simulation simulate(const SimulationOptions& options, const ModelOptions& model) {
  validate_model(model);
  require(!model.min && !model.max, "--min and --max do not apply to a simulation");
  require(std::isfinite(model.noise.value_or(0)) && model.noise.value_or(0) >= 0,
          "--noise must be 0 or a positive number");
  require_between("--samples", options.samples, 2, kMostNodes / 8);
  Simulation simulation{
      .data = {}, .truth = {}, .model = model, .seed = options.seed.value_or(std::random_device{}())};
  std::mt19937_64 random(simulation.seed);
  if (is_image(options, model))
    measure_image(options, simulation);
  else
    measure_signal(options, model, simulation, random);
  add_noise(simulation.data, simulation.model, random);
  return simulation;
}

std::vector<std::string_view> list_signals() { return names_of(built_in_signals()); }
std::vector<std::string_view> list_phantoms() { return names_of(phantoms()); }

bool is_image(const SimulationOptions& options, const ModelOptions& model) {
  const auto* name = std::get_if<std::string>(&options.truth);
  const auto* own = std::get_if<Signal>(&options.truth);
  return model.shape || model.scan || options.picture || (own != nullptr && own->columns > 0) ||
         (name != nullptr && std::ranges::count(list_phantoms(), *name) > 0);
}

}  // namespace jumpwise

#include "device/scenario.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include "model/make_problem.hpp"
#include "sampling/audit.hpp"
#include "sampling/start.hpp"

namespace jumpwise::testing {
namespace {

constexpr std::uint64_t kSeed = 7;

/// A box, on a slope.
Problem make_box(const Scenario& scenario) {
  std::mt19937 random(kSeed);  // NOLINT(bugprone-random-generator-seed): tests must repeat.
  std::normal_distribution<double> noise(0, scenario.noise);
  Signal signal;
  for (int i = 0; i < scenario.samples; ++i) {
    const double x = (i + 0.5) / scenario.samples;
    signal.x.push_back(x);
    signal.values.push_back((x > 0.3 && x < 0.6 ? 1 : 0) + 0.2 * x + noise(random));
  }
  ModelOptions model;
  model.blur = scenario.blur;
  model.measurement = scenario.measurement;
  model.nodes = scenario.nodes;
  if (scenario.columns > 0) {
    signal = {.x = {}, .values = signal.values, .columns = scenario.columns};
    model.nodes.reset();
    model.prior = "tv";
  }
  model.boundary = scenario.boundary;
  scenario.adjust(model);
  if (model.prior == "hierarchical") model.epsilon = scenario.epsilon;
  return make_independent_problem(std::move(signal), model);
}

/// The runs of two jumps overlap, and the third wraps around the ring.
TallyPlan make_plan(const Problem& problem) {
  const int nodes = problem.grid.size;
  TallyPlan plan{
      .rulers = {}, .jumps = {{0, 3, 1}, {1, 2, -1}, {nodes - 1, 2, 1}}, .min_jump = 0.1, .bin_every = 2};
  plan.rulers.resize(nodes, {0, 0.2});
  plan.rulers.resize(problem.fields() * plan.rulers.size(), {1, 1});
  return plan;
}

std::unique_ptr<Chains> advanced(const Rig& rig, const Backend& backend, int sweeps) {
  const Scenario& scenario = rig.scenario;
  const ChainSetup setup{.problem = rig.problem,
                         .schedule = rig.schedule,
                         .parameters = rig.parameters,
                         .precision = scenario.precision,
                         .chains = scenario.chains,
                         .seed = kSeed,
                         .scam_burn_in = 3};
  auto chains =
      make_chains(backend, setup, starting_states(rig.problem, rig.parameters, scenario.method, kSeed));
  chains->restart(make_plan(rig.problem), {});
  chains->advance(sweeps / 2);
  chains->advance(sweeps - sweeps / 2);
  return chains;
}

Trace trace_of(Chains& chains) {
  const auto append = [](std::vector<double>& to, const std::vector<double>& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  Trace trace;
  for (const State& state : chains.states()) {
    append(trace.states, state.u);
    append(trace.states, state.v);
  }
  for (const Books& books : chains.books()) {
    append(trace.residuals, books.residual);
    trace.energies.push_back(books.energy);
  }
  const Tallied tallied = chains.tallied();
  for (const kernels::Moments& m : tallied.moments)
    append(trace.moments, {m.mean, m.variance, m.mean_variance});
  for (const kernels::Interval& interval : chains.intervals())
    append(trace.intervals, {interval.low, interval.high});
  trace.acceptance = tallied.acceptance;
  return trace;
}

void bounded(ModelOptions& model) {
  model.min = 0.05;
  model.max = 1.1;
}

void besov(ModelOptions& model) {
  model.prior = "besov";
  model.wavelet = "db2";
  model.p = 1.3;
}

Scenario nested(Scenario scenario) {
  scenario.name += "Nested";
  scenario.method = Method::kScam;
  scenario.basis = Basis::kNested;
  return scenario;
}

MoveSet moves_for(const Scenario& scenario, const Problem& problem, const Parameters& parameters) {
  MoveSet moves = choose_moves(problem, parameters, scenario.method, scenario.basis);
  if (problem.image) moves.blocks_to_fill = 20;
  if (!scenario.fine_grid) return moves;
  moves.blocks_to_fill = 20;
  moves.harmless_shares = 1e9;
  if (problem.prior.heavy_tailed()) moves.coarse = {{3, true}};
  if (problem.prior.window_order > 0 && !problem.bounded()) moves.coarse.push_back({4, false});
  return moves;
}

void kinks(ModelOptions& model) {
  model.prior = "cauchy";
  model.order = 2;
}

/// Under each kind of hidden term, with few enough angles for several pixels to move at once.
std::vector<Scenario> image_scenarios() {
  const auto image = [](const char* name, Boundary boundary, double blur, void (*adjust)(ModelOptions&)) {
    return Scenario{.name = name,
                    .boundary = boundary,
                    .samples = 7 * 37,
                    .chains = 3,
                    .blur = blur,
                    .scale = 0.02,
                    .columns = 37,
                    .adjust = adjust};
  };
  return {image("ImageTv", Boundary::kPeriodic, 0.5, [](ModelOptions& model) { model.isotropic = true; }),
          image("ImageBesov", Boundary::kZero, 0, besov),
          image("ImageMatern", Boundary::kZero, 0.1, [](ModelOptions& model) { model.prior = "matern"; }),
          image("ImageScan", Boundary::kFree, 0, [](ModelOptions& model) {
            model.scan = {.angles = {0, 20, 40, 60, 80, 100, 120}, .centre = 18, .air = 0};
            model.shape = {9, 8};
            model.scan->pixel = 1;
            model.prior = "cauchy";
            model.isotropic = true;
            bounded(model);
          })};
}

std::string name_of(Precision precision) { return precision == Precision::kSingle ? "Single" : "Double"; }

}  // namespace

std::vector<Scenario> scenarios() {
  const std::pair<std::string, Boundary> boundaries[] = {
      {"Free", Boundary::kFree}, {"Periodic", Boundary::kPeriodic}, {"Zero", Boundary::kZero}};
  std::vector<Scenario> all;
  for (const Precision precision : {Precision::kSingle, Precision::kDouble}) {
    const auto add = [&](Scenario scenario) {
      scenario.name += name_of(precision);
      scenario.precision = precision;
      all.push_back(std::move(scenario));
    };
    for (const auto& [name, boundary] : boundaries) {
      add({.name = name, .boundary = boundary});
      add({.name = name + "Scam", .boundary = boundary, .method = Method::kScam});
      add(nested({.name = name, .boundary = boundary, .nodes = 71}));
      add({.name = name + "Fine", .boundary = boundary, .chains = 3, .blur = 0.04, .fine_grid = true});
    }
    std::ranges::for_each(image_scenarios(), add);
    add({.name = "FineBounded", .chains = 3, .blur = 0.04, .fine_grid = true, .adjust = bounded});
    add({.name = "FineBesov", .chains = 3, .blur = 0.04, .fine_grid = true, .adjust = besov});
    add({.name = "Bridges", .chains = 5, .epsilon = 0.05});
    add({.name = "WeakData", .boundary = Boundary::kPeriodic, .chains = 3, .noise = 30});
    add({.name = "NoBlur", .nodes = 263, .chains = 2, .blur = 0});
    add({.name = "TinyGrid", .boundary = Boundary::kPeriodic, .nodes = 9, .samples = 11, .chains = 161});
    add({.name = "Bounded", .chains = 5, .adjust = bounded});
    add({.name = "Tv", .boundary = Boundary::kZero, .scale = 0.05, .adjust = [](ModelOptions& model) {
           model.prior = "tv";
         }});
    add({.name = "BoundedCauchy", .chains = 5, .adjust = [](ModelOptions& model) {
           model.prior = "cauchy";
           bounded(model);
         }});
    add({.name = "Matern", .nodes = 263, .chains = 5, .adjust = [](ModelOptions& model) {
           model.prior = "matern";
         }});
    add({.name = "BoundedBesov", .chains = 5, .scale = 0.2, .adjust = [](ModelOptions& model) {
           besov(model);
           bounded(model);
         }});
    add({.name = "BesovScam", .method = Method::kScam, .chains = 5, .adjust = besov});
    add(nested({.name = "Besov", .chains = 5, .adjust = besov}));
    add(nested({.name = "Bounded", .nodes = 41, .chains = 5, .adjust = bounded}));
    add({.name = "GaussianScam", .method = Method::kScam, .chains = 5, .adjust = [](ModelOptions& model) {
           model.prior = "gaussian";
         }});
  }
  for (const auto& [name, boundary] : boundaries)
    for (const bool fine : {false, true})
      all.push_back({.name = name + (fine ? "FineKinks" : "Kinks"),
                     .boundary = boundary,
                     .nodes = fine ? 331 : 157,
                     .chains = 5,
                     .scale = 30,
                     .fine_grid = fine,
                     .adjust = kinks});
  // Rings so small that one block is the whole of them, and its ends are its own nodes.
  for (const auto& [name, boundary] : boundaries) {
    for (const int nodes : {2, 5}) {
      const auto add_tiny = [&](const std::string& prior, void (*adjust)(ModelOptions&)) {
        all.push_back({.name = name + prior + std::to_string(nodes),
                       .boundary = boundary,
                       .nodes = nodes,
                       .samples = 7,
                       .chains = 2,
                       .adjust = adjust});
      };
      add_tiny("Bounded", bounded);
      all.push_back(nested(all.back()));
      add_tiny("Besov", besov);
      add_tiny("Tv", [](ModelOptions& model) {
        model.prior = "tv";
        bounded(model);
      });
      add_tiny("Kinks", [](ModelOptions& model) {
        kinks(model);
        bounded(model);
      });
    }
  }
  for (const Method method : {Method::kAuto, Method::kScam})
    all.push_back({.name = method == Method::kScam ? "FiniteQScam" : "FiniteQ",
                   .boundary = Boundary::kPeriodic,
                   .method = method,
                   .chains = 5,
                   .adjust = [](ModelOptions& model) { model.q = 1.2; }});
  all.push_back(nested(all.back()));
  return all;
}

Scenario dense_scenario(Precision precision) {
  return {.name = "Dense" + name_of(precision),
          .boundary = Boundary::kPeriodic,
          .precision = precision,
          .nodes = 509,
          .samples = 531,
          .chains = 33,
          .blur = 0.06,
          .measurement = Measurement::kProjection};  // whose rows are not condensed
}

Rig::Rig(const Scenario& given)
    : scenario(given),
      problem(make_box(given)),
      parameters(problem, given.noise, given.scale),
      schedule(make_schedule(problem, moves_for(given, problem, parameters))) {}

Trace Rig::run(const Backend& backend, int sweeps) const {
  const auto chains = advanced(*this, backend, sweeps);
  audit(problem, parameters, chains->books());
  return trace_of(*chains);
}

double relative_difference(const std::vector<double>& a, const std::vector<double>& b) {
  constexpr double kUnlike = std::numeric_limits<double>::infinity();
  if (a.size() != b.size()) return kUnlike;
  double difference = 0;
  double magnitude = std::numeric_limits<double>::min();
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!std::isfinite(a[i] - b[i])) return kUnlike;
    difference = std::max(difference, std::abs(a[i] - b[i]));
    magnitude = std::max({magnitude, std::abs(a[i]), std::abs(b[i])});
  }
  return difference / magnitude;
}

}  // namespace jumpwise::testing

#include "optimisation/search.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "cpu/crew.hpp"
#include "optimisation/descent.hpp"
#include "optimisation/image_descent.hpp"

namespace jumpwise {
namespace {

/// Each start's first relaxation. At the greatest, the steepest term of the rough estimate is an ordinary
/// one.
std::vector<double> first_relaxations(const Problem& problem, const Vector& terms) {
  if (!problem.prior.heavy_tailed()) return {1};
  const double steepest = std::max(1.0, terms.lpNorm<Eigen::Infinity>());
  // An image's starts are dear, and those with less relaxation misplace more edges.
  if (problem.image) return {2 * steepest, std::pow(steepest, 0.7)};
  return {steepest, std::pow(steepest, 0.7), std::pow(steepest, 0.4), 1};
}

template <class AnyDescent>
Ending descend(AnyDescent&& descent, double relaxation) {
  for (int stage = static_cast<int>(std::ceil(std::log2(relaxation))); stage > 0; --stage)
    descent.ease(std::exp2(stage));
  const bool reached = descent.finish();
  return {{descent.point().begin(), descent.point().end()}, descent.energy(), reached, descent.evaluations()};
}

/// Runs the starts side by side, while this thread minds the pacer.
template <class MakeDescent>
std::vector<Ending> run_starts(const std::vector<double>& relaxations, int threads, Pacer& pacer,
                               const MakeDescent& make_descent) {
  std::vector<Ending> endings(relaxations.size());
  std::stop_source stop;
  std::future<void> work = std::async(std::launch::async, [&] {
    const auto starts = static_cast<int>(endings.size());
    Crew(std::min(threads, starts)).run(starts, [&](int i) {
      endings[i] = descend(make_descent(stop.get_token()), relaxations[i]);
    });
  });
  do {
    pacer.report(0);
    if (pacer.stopped()) stop.request_stop();
  } while (work.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout);
  work.get();
  std::ranges::sort(endings, {}, &Ending::energy);
  return endings;
}

}  // namespace

std::vector<Ending> search_for_mode(const Problem& problem, const Parameters& parameters, double tolerance,
                                    int threads, Pacer& pacer) {
  pacer.enter(Phase::kOptimising);
  Vector start = Vector::Zero(problem.fields() * problem.grid.size);
  start.head(problem.grid.size) = view(feasible_start(problem, parameters, problem.rough_u));
  if (problem.image) {
    const ImageLandscape landscape(problem, parameters);
    const std::vector<double> relaxations = first_relaxations(problem, landscape.terms_at(start));
    const int threads_each = std::max(1, threads / static_cast<int>(relaxations.size()));
    return run_starts(relaxations, threads, pacer, [&](const std::stop_token& stop) {
      return ImageDescent(landscape, start, tolerance, threads_each, stop);
    });
  }
  const Landscape landscape(problem, parameters);
  return run_starts(first_relaxations(problem, landscape.rows_at(start)), threads, pacer,
                    [&](const std::stop_token& stop) { return Descent(landscape, start, stop); });
}

}  // namespace jumpwise

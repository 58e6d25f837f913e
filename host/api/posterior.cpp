#include "api/posterior.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "cpu/cpu_backend.hpp"
#include "imaging/image_model.hpp"
#include "model/make_problem.hpp"
#include "model/require.hpp"
#include "sampling/scale_range.hpp"
#include "sampling/settle.hpp"

namespace jumpwise {

void require_resolved(const Problem& problem, const Parameters& parameters) {
  require(parameters.scale >= ScaleRange(problem).least_resolved(),
          "--scale {:g} is too small for double precision, beside a range of {:g} on {} nodes; is it in the "
          "data's units?",
          parameters.scale, problem.range, problem.grid.reported);
  const double precision = data_precision(problem, parameters);
  require(
      precision / kernels::square(problem.term_gain + 1) < 1e14 && precision > 1e-60,
      "--scale {:g} and --noise {:g} are too far apart for double precision; are both in the data's units?",
      parameters.scale, parameters.noise);
}

void Posterior::add_fit(Solution& solution, std::span<const double> u) const {
  std::vector<double> centred(u.begin(), u.end());
  for (double& value : centred) value *= parameters.unit;
  solution.fit.predicted = problem.predict(centred);

  constexpr double kFarOff = 4;  // even a single datum is so far off only once in 15,000
  const std::vector<double> residuals = sample_residuals(problem, parameters, u);
  const double rms =
      std::sqrt(std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0) /
                static_cast<double>(residuals.size()));
  if (rms > kFarOff)
    solution.warnings.push_back(fmt::format(
        "The estimate misses the data by {:.3g} times their noise, so its errors mean little; check {}.", rms,
        problem.bounded() ? "--min and --max" : "--noise, --scale and the instrument"));
}

double Posterior::to_user(double u) const {
  return std::clamp(problem.level + parameters.unit * u, problem.lower, problem.upper);
}

std::vector<double> Posterior::as_reported(std::vector<double> values) const {
  return problem.image ? problem.image->raster.image_of(values) : std::move(values);
}

Posterior make_posterior(const Signal& signal, const ModelOptions& given, int threads, Pacer& pacer) {
  Solution known;
  known.model = given;
  Problem problem = make_independent_problem(signal, known.model);
  const Settled settled = settle(CpuBackend(threads), problem, signal, known.model, pacer);
  known.seconds.settling = pacer.seconds();
  known.noise_from_data = !given.noise && signal.noise.empty();
  known.noise_correlation_from_data = settled.correlation_from_data;
  known.scale_from_data = !given.scale;
  if (settled.cut_short)
    known.warnings.emplace_back(
        "The run stopped while it was finding the noise and the scale, so they are rough.");
  if (settled.widening > 2)
    known.warnings.push_back(
        fmt::format("Within the bounds no image fits the data well, so the noise level is {:.2g} times what "
                    "it would be without them; check --min and --max.",
                    settled.widening));
  if (settled.noise_at_floor)
    known.warnings.emplace_back(
        "The data show next to no noise, so its level is a floor and not a measurement; give --noise.");

  if (signal.noise.empty()) known.model.noise = settled.noise;
  if (!problem.image) known.model.noise_correlation = settled.correlation;
  known.model.scale = settled.scale;
  // A signal's blur is cut off by its noise level. Giving the settled one as an option must repeat the run.
  if (known.noise_from_data && !problem.image) problem = make_independent_problem(signal, known.model);
  problem = with_correlation(std::move(problem), settled.correlation);
  const Parameters parameters(problem, settled.noise, settled.scale);
  require_resolved(problem, parameters);

  const Signal& data = problem.signal;
  if (problem.image) {
    const View& view = problem.image->view;
    known.pixel = view.pixel;
    known.centre_from_data = view.centre_from_data;
    known.warnings.insert(known.warnings.end(), view.warnings.begin(), view.warnings.end());
  } else {
    for (int node = 0; node < problem.grid.reported; ++node)
      known.x.push_back(problem.grid.position(problem.grid.margin + node));
  }
  known.fit = {.x = data.x, .data = data.values, .predicted = {}, .sd = data.noise, .columns = data.columns};
  known.fit.sd.resize(data.values.size(), settled.noise * problem.datum_sd());
  return {std::move(problem), parameters, std::move(known)};
}

}  // namespace jumpwise

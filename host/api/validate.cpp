#include "api/validate.hpp"

#include <algorithm>
#include <cmath>

#include "api/job_size.hpp"
#include "api/validate_basis.hpp"
#include "cpu/cpu_backend.hpp"
#include "jumpwise/catalogue.hpp"
#include "jumpwise/kernels/random.hpp"
#include "model/require.hpp"
#include "model/signal_facts.hpp"

namespace jumpwise {
namespace {

constexpr std::ptrdiff_t kLeastSamplesToSettle = 8;
/// Past this, double precision no longer resolves the posterior.
constexpr double kMostSignalToNoise = 1e7;
/// And past this, the rounding of an image's matrix to single precision would show beside the noise.
constexpr double kMostImageSignalToNoise = 1e6;

void validate_prior(const ModelOptions& model) {
  const PriorInfo prior = find_prior(model.prior);
  for (const PriorOption& option : list_prior_options()) {
    const bool given = std::visit([&](auto member) { return (model.*member).has_value(); }, option.member);
    require(!given || std::ranges::count(prior.options, option.name) > 0, "--{} does not apply to --prior {}",
            option.name, prior.name);
  }
  require(prior.has_jumps || !model.min_jump, "--min-jump does not apply to --prior {}, which has no jumps",
          prior.name);
  require_positive("--scale", model.scale);
  require_positive("--min-jump", model.min_jump);
  require_finite("--min", model.min);
  require_finite("--max", model.max);
  if (model.min && model.max)
    require(*model.min < *model.max, "--min {} must be below --max {}", *model.min, *model.max);
}

void validate_instrument(const ModelOptions& model) {
  require(model.blur >= 0 && std::isfinite(model.blur), "--blur must be 0 or a positive number, not {}",
          model.blur);
  require_between("--noise-correlation", model.noise_correlation, -0.999, 0.999);
  require(model.nodes.value_or(2) >= 2, "--nodes must be at least 2, not {}", model.nodes.value_or(2));
  const bool projection = model.measurement == Measurement::kProjection;
  require(!projection || model.boundary == Boundary::kPeriodic,
          "--measurement projection needs --boundary periodic");
  require(!projection || model.noise_correlation.value_or(0) == 0,
          "--noise-correlation does not apply to --measurement projection, whose noise is white");
  if (!model.instrument) return;
  const auto& [name, array] = *model.instrument;
  require(model.blur == 0 && !projection, "--{} stands in place of --blur and --measurement projection",
          name);
  for (const Matrix::Entry& entry : array.entries) {
    require(entry.row >= 0 && entry.row < array.rows && entry.column >= 0 && entry.column < array.columns,
            "--{} has an entry outside its {} by {}", name, array.rows, array.columns);
    require(std::isfinite(entry.value), "--{} is not finite at row {}, column {}", name, entry.row + 1,
            entry.column + 1);
  }
}

void validate_run(const RunOptions& run) {
  constexpr std::int64_t kMostSweeps = 1'000'000'000'000;
  require_positive("--time-limit", run.time_limit);
  require_between<double>("--tolerance", run.tolerance, 1e-5, 1);
  require_between("--threads", run.threads, 1, 4096);
  require_between("--chains", run.chains, 1, 1 << kernels::kChainBits);
  require_between<std::int64_t>("--warmup", run.warmup, 0, kMostSweeps);
  require_between<std::int64_t>("--sweeps", run.sweeps, 1, kMostSweeps);
}

}  // namespace

void validate_model(const ModelOptions& model) {
  validate_prior(model);
  validate_instrument(model);
}

void validate_signal(const Signal& signal) {
  const std::vector<double>& x = signal.x;
  const std::size_t samples = signal.values.size();
  require(samples >= 2, "the data need at least 2 samples, and have {}", samples);
  require(samples <= kMostSamples, "the data have {} samples, and the limit is {}; take {}", samples,
          kMostSamples, signal.columns > 0 ? "fewer with --bin" : "a part with --range");
  require(std::ranges::none_of(signal.values, [](double value) { return std::isinf(value); }),
          "the data hold an infinite value; mark it as missing with NaN");
  if (signal.columns != 0) {
    require(signal.columns > 0 && samples % signal.columns == 0 && x.empty(),
            "a picture or a sinogram needs whole rows of {} values, and no x", signal.columns);
    return;
  }
  require(x.size() == samples, "the data have {} values for {} values of x", samples, x.size());
  require(std::ranges::all_of(x, [](double at) { return std::isfinite(at); }), "x must be finite");
  require(std::ranges::is_sorted(x) || std::ranges::is_sorted(x, std::greater{}),
          "x must rise or fall throughout");
  require(covered_length(signal) > 0 && std::isfinite(covered_length(signal)),
          "x must cover a finite range above 0");
}

namespace {

std::string place_of(const Signal& signal, std::size_t datum) {
  if (signal.columns == 0) return fmt::format("x = {}", signal.x[datum]);
  return fmt::format("row {}, column {}, counting from 0", datum / signal.columns, datum % signal.columns);
}

void validate_noise(const Signal& signal, const ModelOptions& model) {
  require_positive("--noise", model.noise);
  if (signal.noise.empty()) return;
  require(!model.noise, "--noise is one level, or one for each datum, but not both");
  require(signal.noise.size() == signal.values.size(), "--noise has {} values for {} data",
          signal.noise.size(), signal.values.size());
  require(model.measurement == Measurement::kSamples,
          "--measurement projection takes one --noise for all data");
  for (std::size_t i = 0; i < signal.values.size(); ++i)
    if (!std::isnan(signal.values[i]) && (signal.noise[i] <= 0 || !std::isfinite(signal.noise[i])))
      throw InputError(fmt::format("--noise must be a positive number for every datum, and is {} at {}",
                                   signal.noise[i], place_of(signal, i)));
}

/// Options of signals that are given for an image, and the other way about.
void validate_kind(const Signal& signal, const ModelOptions& model, const RunOptions& run) {
  if (!is_image(signal, model)) {
    require(!model.support, "--support applies only to images");
    return;
  }
  for (const auto& [given, option] : {std::pair{model.min_jump.has_value(), "--min-jump"},
                                      {model.noise_correlation.value_or(0) != 0, "--noise-correlation"},
                                      {run.method == Method::kScam, "--method scam"}})
    require(!given, "{} applies only to signals", option);
}

void validate_values(const Signal& signal, const ModelOptions& model) {
  std::vector<double> values = measured_values(signal);
  const std::size_t missing = signal.values.size() - values.size();
  const bool noise_given = model.noise || !signal.noise.empty();
  require(!values.empty(), "every sample is missing");
  require(missing == 0 || model.measurement != Measurement::kProjection,
          "--measurement projection needs every sample, and {} are missing", missing);
  require(std::ssize(values) >= kLeastSamplesToSettle || (noise_given && model.scale),
          "{} samples are too few to tell the noise level and the scale; give --noise and --scale",
          values.size());
  require(noise_given || std::ranges::min(values) < std::ranges::max(values),
          "the {} constant, so it does not show its noise level; give --noise",
          signal.columns > 0 ? "image is" : "signal is");

  if (model.boundary == Boundary::kZero) values.push_back(0);
  const double range = std::ranges::max(values) - std::ranges::min(values);
  require(std::isfinite(range), "the data's range is too large for double precision; rescale them");
  const double most = is_image(signal, model) ? kMostImageSignalToNoise : kMostSignalToNoise;
  for (std::size_t i = 0; i < signal.values.size() && noise_given; ++i) {
    const double noise = model.noise ? *model.noise : signal.noise[i];
    require(std::isnan(signal.values[i]) || range <= most * noise,
            "--noise {} is over {:g} times smaller than the data's range of {:g}; is it in the data's units?",
            noise, most, range);
  }
}

}  // namespace

void validate(const Signal& signal, const ModelOptions& model, const RunOptions& run, Goal goal) {
  validate_model(model);
  validate_run(run);
  validate_signal(signal);
  validate_kind(signal, model, run);
  validate_noise(signal, model);
  validate_values(signal, model);
  const JobSize size(signal, model, 0);
  (goal == Goal::kMode ? size.of_mode() : size)
      .require_fit({host_memory(), std::nullopt, run.threads.value_or(available_threads())});
  validate_basis(signal, model, run);
}

}  // namespace jumpwise

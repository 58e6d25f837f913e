#include "cli/resolved_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/option_values.hpp"
#include "cli/prior_options.hpp"
#include "files/result_files.hpp"

namespace jumpwise {
namespace {

constexpr const char* kData = "data";
constexpr const char* kNodes = "nodes";
constexpr const char* kShape = "shape";
constexpr const char* kPixel = "pixel";
constexpr const char* kThreads = "threads";

template <typename T>
Setting setting(std::string_view name, const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return setting(name, std::string(name_of(value)));
  } else if constexpr (std::signed_integral<T>) {
    return {std::string(name), std::int64_t{value}};
  } else if constexpr (requires { to_text(value); }) {
    return setting(name, to_text(value));
  } else {
    return {std::string(name), value};
  }
}

template <typename T>
Setting setting(std::string_view name, const std::optional<T>& value) {
  return value ? setting(name, *value) : Setting{std::string(name), {}};
}

Settings joined(std::initializer_list<Settings> parts) {
  Settings all;
  for (const Settings& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Settings only_if(bool applies, const Settings& settings) { return applies ? settings : Settings(); }

Settings of_data(const EstimateRequest& request) {
  return joined(
      {{setting(kData, request.data.file), setting("column", request.data.column)},
       only_if(request.has_grid(), {setting("slice", request.slice_read())}),
       only_if(request.angles.has_value(), {setting("flat", request.flat), setting("dark", request.dark),
                                            setting("views", request.views)}),
       only_if(!request.has_grid(), {setting("range", request.range)}),
       {setting("mask", request.mask), setting("bin", request.bin), setting("truth", request.truth)}});
}

Settings of_instrument(const ModelRequest& request, const ModelOptions& model) {
  if (const auto& scan = model.scan) {
    return {setting("angles", request.angles), setting("fan", scan->fan),       setting("cell", scan->cell),
            setting(kPixel, scan->pixel),      setting("centre", scan->centre), setting("air", scan->air)};
  }
  if (!request.instrument) return {setting("blur", model.blur)};
  return joined({{setting(request.instrument->kind.name, request.instrument->source)},
                 only_if(request.is_image && request.has_general_instrument(),
                         {setting("matrix-order", request.matrix_order)})});
}

Settings of_measurement(const ModelRequest& request, const ModelOptions& model) {
  return joined({of_instrument(request, model),
                 {setting("measurement", model.measurement),
                  request.noise_file ? setting("noise", request.noise_file) : setting("noise", model.noise),
                  setting("noise-correlation", model.noise_correlation)}});
}

Settings of_grid(const ModelRequest& request, const ModelOptions& model) {
  return {request.is_image ? setting(kShape, model.shape) : setting(kNodes, model.nodes),
          setting("boundary", model.boundary)};
}

Settings of_unknown(const ModelRequest& request, const ModelOptions& model) {
  return joined({of_grid(request, model),
                 {setting("min", model.min), setting("max", model.max)},
                 only_if(request.is_image, {setting("support", request.support)})});
}

Settings of_prior(const ModelOptions& model) {
  return joined({{setting("prior", model.prior), setting("scale", model.scale)}, prior_settings(model)});
}

Settings of_posterior(const EstimateRequest& request, const ModelOptions& model) {
  return joined(
      {of_data(request), of_measurement(request, model), of_unknown(request, model), of_prior(model)});
}

Settings of_run(const RunOptions& run) {
  return {setting("time-limit", run.time_limit), setting(kThreads, run.threads)};
}

Settings of_sampler(const RunOptions& run) {
  return joined(
      {of_run(run),
       {setting("device", run.device), setting("tolerance", run.tolerance), setting("method", run.method)},
       only_if(run.method == Method::kScam, {setting("basis", run.basis)}),
       {setting("seed", run.seed), setting("chains", run.chains), setting("warmup", run.warmup),
        setting("sweeps", run.sweeps)}});
}

Settings of_truth(const SimulateRequest& request, const ModelOptions& model) {
  if (request.truth) return {setting("truth", request.truth)};
  if (request.is_prior_draw()) return of_prior(model);
  return {setting(request.is_image ? "phantom" : "signal", std::get<std::string>(request.simulation.truth))};
}

/// Adds the threads to the given options, and the device and the chains if all the parts had the same.
template <typename Part>
RunOptions common_run(RunOptions run, const std::vector<Part>& parts, Result Part::* estimate) {
  const RunOptions& first = (parts.front().*estimate).run;
  run.threads = first.threads;
  const auto agrees = [&](const Part& part) {
    const RunOptions& other = (part.*estimate).run;
    return other.device == first.device && other.chains == first.chains;
  };
  if (std::ranges::all_of(parts, agrees)) {
    run.device = first.device;
    run.chains = first.chains;
  }
  return run;
}

template <typename Item>
Setting list_setting(std::string_view name, const std::vector<Item>& items) {
  if (items.empty()) return {std::string(name), {}};
  return setting(name, fmt::to_string(fmt::join(items, ",")));
}

Settings of_jumps(const ModelOptions& model) {
  return only_if(lists_jumps(model), {setting("min-jump", model.min_jump)});
}

Setting size_setting(const Simulation& simulation) {
  const Signal& data = simulation.data;
  if (simulation.model.scan) return setting("samples", data.columns);
  if (data.columns > 0) return setting("picture", ImageSize{data.rows(), data.columns});
  return setting("samples", std::ssize(data.x));
}

}  // namespace

Settings resolved_options(const EstimateRequest& request, const Result& result) {
  return joined({of_posterior(request, result.model), of_jumps(result.model), of_sampler(result.run)});
}

Settings resolved_options(const EstimateRequest& request, const Mode& mode) {
  return joined({of_posterior(request, mode.model), of_run(mode.run),
                 only_if(request.is_image, {setting("tolerance", mode.run.tolerance)})});
}

Settings resolved_options(const SimulateRequest& request, const Simulation& simulation) {
  const ModelOptions& model = simulation.model;
  return joined({of_truth(request, model),
                 of_grid(request, model),
                 of_measurement(request, model),
                 {size_setting(simulation), setting("seed", simulation.seed)}});
}

Settings resolved_options(const CompareRequest& request, const Comparison& comparison) {
  std::vector<std::string> labels(request.priors.size());
  std::ranges::transform(request.priors, labels.begin(), prior_label);
  const ModelOptions& model = request.model;
  RunOptions run = common_run(request.run, comparison.contenders, &Contender::cm);
  run.seed = comparison.contenders.front().cm.run.seed;
  return joined({of_data(request),
                 of_measurement(request, model),
                 of_unknown(request, model),
                 {list_setting("priors", labels)},
                 only_if(!request.is_image, {setting("min-jump", model.min_jump)}),
                 of_sampler(run)});
}

Settings resolved_options(const RefineRequest& request, const Study& study) {
  const ModelOptions& model = study.settled.model;
  Settings posterior = of_posterior(request, model);
  // These stay as given, since the list sets each grid.
  for (const Setting& given : of_posterior(request, request.model)) {
    if (given.name == kShape || given.name == kPixel)
      *std::ranges::find(posterior, given.name, &Setting::name) = given;
  }
  std::erase_if(posterior, [](const Setting& option) { return option.name == kNodes; });
  return joined({posterior,
                 {list_setting(kNodes, request.grids)},
                 only_if(model.epsilon.has_value(), {setting("epsilon-power", request.powers.epsilon)}),
                 {setting("scale-power", request.powers.scale)},
                 only_if(!request.is_image, {list_setting("edges", request.edges)}),
                 of_jumps(model),
                 of_sampler(common_run(study.run, study.grids, &StudiedGrid::estimate))});
}

Settings reconstruction_options(const SimulateRequest& request, const Simulation& simulation,
                                const std::filesystem::path& folder) {
  ModelOptions model = simulation.model;
  // No posterior has a noise level of 0; left out, it is settled at a floor.
  if (model.noise == 0) model.noise.reset();
  if (model.noise && model.noise_correlation == 0) model.noise_correlation.reset();
  Settings options = joined({{setting(kData, (folder / data_file(simulation)).string())},
                             of_measurement(request, model),
                             only_if(request.is_image, {setting(kShape, model.shape)}),
                             {setting("boundary", model.boundary)},
                             only_if(request.is_prior_draw(), of_prior(model)),
                             {setting("truth", (folder / truth_file(simulation)).string())}});
  // People read this line, so it leaves the defaults unsaid.
  const ModelOptions plain;
  const Settings defaults =
      joined({of_measurement({}, plain),
              of_grid({}, plain),
              {setting("cell", Scan().cell), setting("matrix-order", MatrixOrder::kRows)}});
  std::erase_if(options,
                [&](const Setting& option) { return std::ranges::find(defaults, option) != defaults.end(); });
  return options;
}

std::string command_line(std::string_view command, const Settings& options) {
  std::string line = fmt::format("jumpwise {}", command);
  for (const auto& [name, value] : options) {
    const std::string text = exact_text(value);
    // The numbers do not depend on the threads, and the next machine may have others.
    if (text.empty() || name == kThreads) continue;
    if (const bool* flag = std::get_if<bool>(&value)) {
      if (*flag) line += ' ' + dashed(name);
    } else if (name == kData) {
      const bool reads_as_option = text.size() > 1 && text.starts_with('-');
      line += ' ' + shell_word(reads_as_option ? "./" + text : text);
    } else {
      line += fmt::format(" --{} {}", name, shell_word(text));
    }
  }
  return line;
}

}  // namespace jumpwise

#include "cli/shared_options.hpp"

#include <fmt/format.h>

#include <numbers>

#include "cli/image_options.hpp"
#include "cli/prior_options.hpp"

namespace jumpwise {
namespace {

double blur_from_fwhm(const std::string& text) {
  double fwhm = 0;
  parse_value(text, fwhm);
  if (fwhm < 0) throw InputError("a width cannot be negative");
  return fwhm / std::sqrt(8 * std::numbers::ln2);
}

void set_noise(EstimateRequest& request, const std::string& text) {
  if (parse_number<double>(text)) {
    parse_value(text, request.model.noise);
    return;
  }
  request.noise_file = existing_source(text, "a number, such as 0.05,");
}

std::string help_for(const PriorOption& option) {
  std::vector<std::string_view> priors;
  for (const PriorInfo& prior : list_priors()) {
    if (takes(prior, option)) priors.push_back(prior.name);
  }
  return fmt::format("{}: {}", fmt::join(priors, ", "), option.help);
}

void add_boundary_option(Command& command, ModelOptions& model) {
  command.add_choice("--boundary", model.boundary, "What lies beyond the ends");
}

void add_shape_option(Command& command, ModelOptions& model, const std::string& help) {
  command.add("--shape", "ROWSxCOLUMNS", model.shape, help);
}

}  // namespace

void add_data_options(Command& command, EstimateRequest& request) {
  command.start_group("Data");
  command.add("DATA", "FILE", request.data, "A signal, picture or sinogram, or FILE:NAME; - is stdin");
  const auto set_column = [&data = request.data](const std::string& name) {
    if (data.column) throw InputError(fmt::format("{} names a column already", cite(to_text(data))));
    parse_value(name, data.column);
  };
  command.add_handler("--column", "NAME", set_column,
                      "The values' column, by name or position; or FILE:NAME");
  command.add("--range", "A:B", request.range, "Use only the samples with x from A to B");
  command.add("--slice", "K", request.slice, "Of a 3-D scan or a stack, from 0 [the middle one]");
  command.add("--mask", "FILE", request.mask, "0 where a datum is not measured; one row serves for all");
  command.add("--bin", "K", request.bin, "Average K samples or cells, or K x K pixels");
  command.add("--truth", "FILE", request.truth, "The true signal or image, to measure the error against");
}

void add_instrument_options(Command& command, ModelRequest& request) {
  ModelOptions& model = request.model;
  command.start_group("Measurement");
  command.add("--blur", "S", model.blur, "The Gaussian blur's sd, in units of x or in pixels [0]");
  const auto set_fwhm = [&model](const std::string& text) { model.blur = blur_from_fwhm(text); };
  command.add_handler("--fwhm", "W", set_fwhm, "The same, as full width at half maximum");
  for (const InstrumentInfo& kind : list_instruments()) {
    const auto set_instrument = [&request, kind](const std::string& text) {
      parse_value(text, request.instrument.emplace(InstrumentFile{kind, {}}).source);
    };
    command.add_handler(dashed(kind.name), "FILE", set_instrument, std::string(kind.summary));
  }
  command.add_choice("--matrix-order", request.matrix_order, "How it counts pixels; MATLAB, by columns");
  command.add_choice("--measurement", model.measurement, "Point values, or Helin's projection");
}

void require_one_instrument(const Command& command) {
  std::vector<std::string> names = {"--blur", "--fwhm", "--angles"};
  for (const InstrumentInfo& kind : list_instruments()) names.push_back(dashed(kind.name));
  command.require_at_most_one(names);
}

void add_measurement_options(Command& command, EstimateRequest& request) {
  add_instrument_options(command, request);
  command.add_handler(
      "--noise", "SD|FILE", [&request](const std::string& text) { set_noise(request, text); },
      "The noise's sd, or a file with one a datum [from the data]");
  command.add("--noise-correlation", "RHO", request.model.noise_correlation,
              "Between neighbours [0 with --noise, else from the data]");
  add_scan_options(command, request);
  add_raw_scan_options(command, request);
}

void add_grid_options(Command& command, ModelOptions& model, const std::string& nodes_help,
                      const std::string& shape_help) {
  command.add("--nodes", "N", model.nodes, nodes_help);
  add_shape_option(command, model, shape_help);
  add_boundary_option(command, model);
}

void add_unknown_options(Command& command, ModelRequest& request, std::vector<int>* grids) {
  ModelOptions& model = request.model;
  command.start_group("The unknown u");
  if (grids) {
    command.add("--nodes", "N,N,...", *grids, "Each grid's, or its longest side, from coarse to fine");
    add_shape_option(command, model, "An image's proportions, and the grid that --pixel is for");
    add_boundary_option(command, model);
  } else {
    add_grid_options(command, model, "A signal's nodes [one a sample, or a matrix's columns]",
                     "An image's pixels [a picture's, or a scan's cells a side]");
  }
  command.add("--min", "A", model.min, "u is nowhere below A");
  command.add("--max", "B", model.max, "u is nowhere above B");
  add_support_option(command, request);
}

void add_prior_options(Command& command, ModelOptions& model, const std::string& scale_help) {
  command.add("--scale", "S", model.scale, scale_help);
  for (const PriorOption& option : list_prior_options()) {
    if (const auto* flag = std::get_if<PriorOption::Flag>(&option.member)) {
      command.add_flag(dashed(option.name), model.**flag, help_for(option));
      continue;
    }
    command.add_handler(
        dashed(option.name), std::string(option.placeholder),
        [&model, option](const std::string& text) { set_option(model, option, text); }, help_for(option));
  }
}

void add_run_options(Command& command, RunOptions& run) {
  command.start_group("Run");
  command.add("--time-limit", "SECONDS", run.time_limit, "Stop then, with the results so far");
  command.add("--threads", "N", run.threads, "CPU threads [all]");
}

void add_sampler_options(Command& command, RunOptions& run) {
  command.add("--device", "auto|cpu|cuda[:I]", run.device, "Where to sample [auto]");
  command.add("--tolerance", "T", run.tolerance,
              fmt::format("Monte Carlo error to reach, in posterior sd [{}]", run.tolerance));
  command.add_choice("--method", run.method, "scam is the paper's sampler");
  command.add_choice("--basis", run.basis, "What scam updates; nested is the paper's");
  command.add("--seed", "N", run.seed, "Makes the run repeatable [random, and recorded]");
  command.add("--chains", "N", run.chains, "Chains [to suit the device]");
  command.add("--warmup", "N", run.warmup, "Sweeps to discard [as many as needed]");
  command.add("--sweeps", "N", run.sweeps, "Sweeps to keep [as many as --tolerance needs]");
}

void require_scam_for_basis(const Command& command, const RunOptions& run) {
  command.require_for({"--basis"}, run.method == Method::kScam, "--method scam");
}

void add_output_options(Command& command, ModelRequest& request) {
  command.start_group("Output");
  command.add("--out", "DIR", request.out, "The result's folder [NAME.jumpwise-N]");
  command.add_flag("--quiet", request.quiet, "Print only warnings and errors");
  command.add_flag("--force", request.force, "Replace an earlier result in --out, and no other file");
}

}  // namespace jumpwise

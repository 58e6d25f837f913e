#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/image_options.hpp"
#include "cli/parser.hpp"
#include "cli/prior_options.hpp"
#include "cli/read_data.hpp"
#include "cli/shared_options.hpp"

namespace jumpwise {
namespace {

constexpr const char* kProgramExamples = R"(
Examples:
  jumpwise sample measurement.csv --blur 2.5
  jumpwise sample picture.png --blur 2.2
  jumpwise sample sinogram.npy --angles 0:180:30 --min 0
  jumpwise map measurement.csv --blur 2.5 --prior tv
  jumpwise compare measurement.csv --blur 2.5
  jumpwise refine measurement.csv --blur 2.5 --nodes 128,256,512
  jumpwise simulate --blur 0.02
  jumpwise devices --check

Exit status: 0 done, 1 the machine failed, 2 bad options or input,
             3 stopped early, with the results so far.
)";

constexpr const char* kSampleExamples = R"(
Examples:
  jumpwise sample measurement.csv --blur 2.5
  jumpwise sample log.csv --column gamma --range 1200:1800 --out gamma
  jumpwise sample scan.csv --fwhm 6 --noise 0.05 --tolerance 0.01 --seed 1
  jumpwise sample spectrum.csv --psf line.csv --noise spectrum.csv:sd --prior tv --min 0
  jumpwise sample readings.csv --matrix response.mtx --prior cauchy --order 2
  jumpwise sample picture.png --psf spot.tif --bin 2
  jumpwise sample scan.h5:data --flat scan.h5:white --dark scan.h5:dark --angles scan.h5:theta --views 20
)";

constexpr const char* kMapExamples = R"(
Examples:
  jumpwise map measurement.csv --blur 2.5 --prior tv
  jumpwise map spectrum.csv --psf line.csv --prior besov --wavelet db4 --min 0
  jumpwise map scan.mat:sinogram --angles 0:90:180 --fan 410,554 --cell 0.2 --shape 128x128 --support disc
)";

constexpr const char* kCompareExamples = R"(
A prior's option outside --priors goes to each prior that takes it.

Examples:
  jumpwise compare measurement.csv --blur 2.5
  jumpwise compare measurement.csv --blur 2.5 --priors tv,cauchy:order=2,besov:wavelet=db4:p=1.5
  jumpwise compare data.csv --blur 0.02 --truth truth.csv --priors tv:scale=0.01,tv:scale=0.1
  jumpwise compare sinogram.npy --angles 0:180:30 --priors tv,tv:isotropic --truth truth.npy
)";

constexpr const char* kRefineExamples = R"(
What is left to the data is settled once, and held on every grid. The result is
written after each grid, so a study that is stopped keeps those it has finished.

Examples:
  jumpwise refine measurement.csv --blur 2.5 --nodes 128,256,512,1024
  jumpwise refine data.csv --blur 0.02 --nodes 64,256,1024 --epsilon 0.001 --epsilon-power 0.5
  jumpwise refine data.csv --blur 0.02 --nodes 64,256,1024 --prior tv --scale-power 0.5 --edges 0.2,0.4
  jumpwise refine sinogram.npy --angles 0:180:30 --nodes 32,64,128
)";

constexpr const char* kSimulateExamples = R"(
Examples:
  jumpwise simulate --blur 0.02 --noise 0.05 --out trial
  jumpwise simulate --truth profile.csv --psf line.csv --samples 500
  jumpwise simulate --prior cauchy --scale 0.5 --blur 0.01 --seed 1
  jumpwise simulate --phantom shepp-logan --shape 128x128 --angles 0:180:30
)";

constexpr const char* kImagePriors = "gaussian,matern,tv,tv:isotropic,cauchy,cauchy:isotropic,besov";

/// For the foot of the help.
std::string describe_priors() {
  std::string text = "\nPriors:\n";
  for (const PriorInfo& prior : list_priors()) text += fmt::format("  {:<14}{}\n", prior.name, prior.summary);
  return text;
}

std::string list_of_all_priors() {
  std::string list;
  for (const PriorInfo& prior : list_priors()) list.append(list.empty() ? "" : ",").append(prior.name);
  return list;
}

/// Looks at the data's file to tell a signal from an image, and refuses the options that do not apply to it.
void inspect_data(const Command& command, EstimateRequest& request) {
  require_one_instrument(command);
  require_scam_for_basis(command, request.run);
  request.layout = layout_of(request);
  request.is_image = request.model.shape || request.has_grid();
  require_image_options_apply(command, request);
  command.require_for({"--slice"}, request.slice_read().has_value(), "data of three dimensions");
  command.require_for({"--range"}, !request.has_grid(),
                      "data along x; leave parts of a grid out with --mask");
  command.require_for({"--bin"},
                      !request.has_general_instrument() && request.model.measurement == Measurement::kSamples,
                      "point samples, not to --matrix or --measurement projection");
  // The library will see such data as a list.
  if (request.layout && request.has_grid() && request.has_general_instrument() && !request.model.shape)
    request.model.shape = request.layout->plane;
}

void finish_posterior(const Command& command, EstimateRequest& request) {
  inspect_data(command, request);
  if (!request.is_image || command.given("--prior")) return;
  request.model.prior = "tv";
  request.model.isotropic = true;
}

/// Everything that makes one posterior.
void add_posterior_options(Command& command, EstimateRequest& request, std::vector<int>* grids = nullptr) {
  ModelOptions& model = request.model;
  add_data_options(command, request);
  add_measurement_options(command, request);
  add_unknown_options(command, request, grids);
  command.start_group("Prior");
  command.add("--prior", "NAME", model.prior,
              fmt::format("One of those below [{}; for an image, isotropic tv]", model.prior));
  add_prior_options(command, model, "How much u may vary [from the data]");
}

void add_sampling_options(Command& command, EstimateRequest& request) {
  add_run_options(command, request.run);
  add_sampler_options(command, request.run);
  add_output_options(command, request);
  command.add("--min-jump", "SIZE", request.model.min_jump, "The smallest jump to list [from the data]");
}

// Each command fills a request of its own, and hands it over as `chosen` if it is the one given.

void add_sample_command(Parser& parser, SampleRequest& request, std::optional<Request>& chosen) {
  Command command = parser.add_command("sample", "Estimate a signal or an image, with its uncertainty",
                                       describe_priors() + kSampleExamples);
  add_posterior_options(command, request);
  add_sampling_options(command, request);
  command.on_parsed([command, &request, &chosen] {
    finish_posterior(command, request);
    chosen = request;
  });
}

void require_cpu(const std::string& device) {
  if (device != "auto" && device != "cpu")
    throw InputError(cite(device) + " is not available, as map runs on the CPU; choose from auto|cpu");
}

void check_seed(const std::string& text) {
  std::uint64_t seed = 0;
  parse_value(text, seed);
}

void add_map_command(Parser& parser, MapRequest& request, std::optional<Request>& chosen) {
  Command command = parser.add_command("map", "Find the most probable signal or image: the posterior's mode",
                                       describe_priors() + kMapExamples);
  add_posterior_options(command, request);
  add_run_options(command, request.run);
  command.add("--tolerance", "T", request.run.tolerance,
              fmt::format("An image's error to reach, in posterior sd [{}]", request.run.tolerance));
  command.add_handler("--device", "auto|cpu", require_cpu, "Changes nothing: the search runs on the CPU");
  command.add_handler("--seed", "N", check_seed, "Changes nothing: the search is the same every time");
  add_output_options(command, request);
  command.on_parsed([command, &request, &chosen] {
    finish_posterior(command, request);
    chosen = request;
  });
}

void add_compare_command(Parser& parser, CompareRequest& request, std::optional<Request>& chosen) {
  Command command = parser.add_command("compare", "Set several priors' estimates side by side",
                                       describe_priors() + kCompareExamples);
  add_data_options(command, request);
  add_measurement_options(command, request);
  add_unknown_options(command, request);
  command.start_group("Priors");
  const auto list = std::make_shared<std::string>(list_of_all_priors());
  command.add("--priors", "LIST", *list, "Items NAME[:OPTION[=VALUE]...], with commas between [all]");
  add_prior_options(command, request.model, "For a list of one; else NAME:scale=S [from the data]");
  add_sampling_options(command, request);
  command.on_parsed([command, list, &request, &chosen] {
    inspect_data(command, request);
    if (request.is_image && !command.given("--priors")) *list = kImagePriors;
    request.priors = parse_priors(*list, request.model);
    chosen = request;
  });
}

void require_refinable(const RefineRequest& request) {
  if (request.grids.size() < 2)
    throw InputError("give --nodes for two grids or more, as in --nodes 64,128,256");
  if (request.instrument && request.has_general_instrument()) {
    throw InputError(
        fmt::format("--{} fixes the grid, so it cannot be refined", request.instrument->kind.name));
  }
  const PriorInfo prior = find_prior(request.model.prior);
  if (request.powers.epsilon && std::ranges::count(prior.options, "epsilon") == 0)
    throw InputError(fmt::format("--epsilon-power does not apply to --prior {}", prior.name));
}

void add_refine_command(Parser& parser, RefineRequest& request, std::optional<Request>& chosen) {
  Command command = parser.add_command("refine", "Follow one posterior onto finer and finer grids",
                                       describe_priors() + kRefineExamples);
  add_posterior_options(command, request, &request.grids);
  command.start_group("From grid to grid");
  command.add("--epsilon-power", "P", request.powers.epsilon, "epsilon goes as N^-P from the first grid [0]");
  command.add("--scale-power", "P", request.powers.scale, "The scale goes as N^-P from the first grid [0]");
  command.add("--edges", "X,X,...", request.edges, "Where to measure edge widths [at the jumps found]");
  add_sampling_options(command, request);
  command.on_parsed([command, &request, &chosen] {
    finish_posterior(command, request);
    require_refinable(request);
    chosen = request;
  });
}

void add_truth_options(Command& command, SimulateRequest& request) {
  auto& truth = request.simulation.truth;
  command.start_group("Truth");
  command.add_handler(
      "--signal", "NAME", [&truth](const std::string& name) { truth = name; },
      fmt::format("One of the built-in signals below [{}]", std::get<std::string>(truth)));
  const auto set_phantom = [&truth](const std::string& name) {
    if (std::ranges::count(list_phantoms(), name) == 0)
      throw InputError(fmt::format("{} is none of {}", cite(name), fmt::join(list_phantoms(), ", ")));
    truth = name;
  };
  command.add_handler("--phantom", "NAME", set_phantom,
                      fmt::format("One of the built-in images below [{}]", list_phantoms().front()));
  command.add("--truth", "FILE", request.truth, "Your own: a picture, or values, or x and values");
  const auto set_prior = [&request](const std::string& name) {
    parse_value(name, request.model.prior);
    request.simulation.truth = PriorDraw{};
  };
  command.add_handler("--prior", "NAME", set_prior, "A draw from one of the priors below");
  add_prior_options(command, request.model, "How much the draw varies [1]");
}

void require_draw_for_prior_options(const Command& command) {
  std::vector<std::string> names = {"--scale"};
  for (const PriorOption& option : list_prior_options()) names.push_back(dashed(option.name));
  command.require_for(names, command.given("--prior"), "a draw from a prior; name one with --prior");
}

/// Tells a signal from an image, and refuses the options that do not apply to it.
void inspect_truth(const Command& command, SimulateRequest& request) {
  const auto& file = request.truth;
  request.is_image = request.model.shape || request.angles || request.simulation.picture ||
                     command.given("--phantom") ||
                     (file && is_array_file(*file) && find_layout(*file, false, 0).is_grid());
  require_image_options_apply(command, request);
  if (request.is_image && !command.given("--phantom") && !request.is_prior_draw())
    request.simulation.truth = std::string(list_phantoms().front());
}

void add_simulate_command(Parser& parser, SimulateRequest& request, std::optional<Request>& chosen) {
  Command command = parser.add_command(
      "simulate", "Make data from a built-in signal or image, your own, or a prior",
      fmt::format("\nSignals:\n  {}\n\nPhantoms:\n  {}\n{}{}", fmt::join(list_signals(), ", "),
                  fmt::join(list_phantoms(), ", "), describe_priors(), kSimulateExamples));
  add_truth_options(command, request);
  add_grid_options(command, request.model, "The fine grid's nodes [several a sample]",
                   "An image's pixels [your own's, or 128x128]");
  add_instrument_options(command, request);
  command.add("--samples", "K", request.simulation.samples,
              "How many to measure, or a scan's cells [256; the shape's side]");
  command.add("--picture", "ROWSxCOLUMNS", request.simulation.picture, "A blurred image's data [its shape]");
  command.add("--noise", "SD", request.model.noise, "The noise's sd; may be 0 [2% of the data's range]");
  command.add("--noise-correlation", "RHO", request.model.noise_correlation, "Between neighbours [0]");
  command.add("--seed", "N", request.simulation.seed, "Makes the data repeatable [random, and recorded]");
  add_scan_options(command, request);
  add_output_options(command, request);
  command.on_parsed([command, &request, &chosen] {
    command.require_at_most_one({"--signal", "--phantom", "--truth", "--prior"});
    require_draw_for_prior_options(command);
    require_one_instrument(command);
    inspect_truth(command, request);
    chosen = request;
  });
}

void add_devices_command(Parser& parser, DevicesRequest& request, std::optional<Request>& chosen) {
  Command command = parser.add_command("devices", "List the processors and GPUs it can run on", "");
  command.start_group("Options");
  command.add_flag("--check", request.check, "Verify each against known answers, and time it");
  command.on_parsed([&request, &chosen] { chosen = request; });
}

}  // namespace

Request parse_arguments(int argc, const char* const* argv) {
  SampleRequest sample;
  MapRequest map;
  CompareRequest compare;
  RefineRequest refine;
  SimulateRequest simulate;
  DevicesRequest devices;
  std::optional<Request> chosen;

  Parser parser("Bayesian deblurring and tomography that keep edges sharp, with error bars.",
                kProgramExamples);
  add_sample_command(parser, sample, chosen);
  add_map_command(parser, map, chosen);
  add_compare_command(parser, compare, chosen);
  add_refine_command(parser, refine, chosen);
  add_simulate_command(parser, simulate, chosen);
  add_devices_command(parser, devices, chosen);

  if (const auto text = parser.parse(argc, argv)) return PrintRequest{*text};
  if (chosen) return *chosen;
  throw InputError(
      "give a command, as in 'jumpwise sample measurement.csv --blur 2.5'; see 'jumpwise --help'");
}

}  // namespace jumpwise

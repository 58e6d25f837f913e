#include "support/reference_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "files/array_file.hpp"
#include "jumpwise/catalogue.hpp"

namespace jumpwise::testing {
namespace {

using Columns = std::map<std::string, std::vector<double>>;

std::ifstream open(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return file;
}

Columns read_columns(const std::filesystem::path& path) {
  std::ifstream file = open(path);
  std::string line;
  std::getline(file, line);
  std::vector<std::string> names;
  std::istringstream header(line);
  for (std::string name; std::getline(header, name, ',');) names.push_back(name);
  Columns columns;
  while (std::getline(file, line)) {
    std::istringstream row(line);
    std::string cell;
    for (const std::string& name : names)
      if (std::getline(row, cell, ',')) columns[name].push_back(std::stod(cell));
  }
  return columns;
}

void apply(ModelOptions& model, const std::filesystem::path& folder, const std::string& option,
           const std::string& value) {
  std::map<std::string, std::optional<double>*> numbers{{"--noise", &model.noise},
                                                        {"--scale", &model.scale},
                                                        {"--min", &model.min},
                                                        {"--max", &model.max},
                                                        {"--noise-correlation", &model.noise_correlation}};
  for (const PriorOption& own : list_prior_options())
    if (const auto* member = std::get_if<PriorOption::Number>(&own.member))
      numbers[fmt::format("--{}", own.name)] = &(model.**member);
  const std::map<std::string, Boundary> boundaries{
      {"free", Boundary::kFree}, {"periodic", Boundary::kPeriodic}, {"zero", Boundary::kZero}};
  if (numbers.contains(option))
    *numbers.at(option) = std::stod(value);
  else if (option == "--blur")
    model.blur = std::stod(value);
  else if (option == "--prior")
    model.prior = value;
  else if (option == "--wavelet")
    model.wavelet = value;
  else if (option == "--shape")
    model.shape = {std::stoi(value), std::stoi(value.substr(value.find('x') + 1))};
  else if (option == "--matrix" || option == "--psf")
    model.instrument = {option.substr(2), read_matrix({(folder / value).string(), {}})};
  else if (option == "--nodes")
    model.nodes = std::stoi(value);
  else if (option == "--boundary")
    model.boundary = boundaries.at(value);
  else if (option == "--measurement")
    model.measurement = value == "projection" ? Measurement::kProjection : Measurement::kSamples;
  else
    throw std::runtime_error(fmt::format("unknown option {} {}", option, value));
}

Verdict compare_field(const FieldEstimate& found, const Columns& reference, const std::string& name,
                      double tolerance) {
  const std::vector<double>& mean = reference.at(name + "_mean");
  const std::vector<double>& sd = reference.at(name + "_sd");
  const std::vector<double>& mcse = reference.at(name + "_mcse");
  if (found.mean.size() != mean.size()) return {false, name + ": wrong number of nodes"};

  const auto nodes = static_cast<double>(mean.size());
  bool within = true;
  double worst = 0;
  double z_square = 0;
  double floor_square = 0;
  double sd_error = 0;
  for (std::size_t i = 0; i < mean.size(); ++i) {
    const double error = std::abs(found.mean[i] - mean[i]) / sd[i];
    const double floor = std::hypot(mcse[i] / sd[i], 1e-3);
    within = within && error <= 4.5 * std::hypot(tolerance, floor);
    worst = std::max(worst, error);
    z_square += std::pow(error / std::hypot(found.mcse[i] / sd[i], floor), 2) / nodes;
    floor_square += floor * floor / nodes;
    sd_error += std::abs(found.sd[i] / sd[i] - 1) / nodes;
  }
  const double sd_limit = std::min(0.1, 0.02 + 2 * std::hypot(tolerance, std::sqrt(floor_square)));
  return {within && std::sqrt(z_square) <= 2.5 && sd_error <= sd_limit,
          fmt::format("{}: worst error {:.3f}, z rms {:.1f}, sd off {:.1f}%", name, worst,
                      std::sqrt(z_square), 100 * sd_error)};
}

}  // namespace

ModelOptions read_options(std::istream& words, const std::filesystem::path& folder) {
  ModelOptions model;
  for (std::string option, value; words >> option;) {
    if (option == "--isotropic")
      model.isotropic = true;
    else if (words >> value)
      apply(model, folder, option, value);
  }
  return model;
}

ReferenceCase load_case(const std::filesystem::path& folder) {
  ReferenceCase known;
  std::ifstream args = open(folder / "args");
  std::string data;
  args >> data;
  known.model = read_options(args, folder);
  known.reference = read_columns(folder / "reference.csv");
  if (data.ends_with(".npy")) {
    const Array picture = read_array({(folder / data).string(), {}});
    known.signal = {.x = {}, .values = picture.values, .columns = picture.shape.back()};
    return known;
  }
  const Columns columns = read_columns(folder / data);
  known.signal = {columns.at("m"), columns.at("m")};
  std::iota(known.signal.x.begin(), known.signal.x.end(), 0);
  if (columns.contains("x")) known.signal.x = columns.at("x");
  return known;
}

std::filesystem::path case_folder(const std::string& name) {
  return std::filesystem::path(JUMPWISE_SOURCE_DIR) / "tests" / "cases" / name;
}

Verdict compare(const Result& result, const ReferenceCase& known, double tolerance) {
  Verdict u = compare_field(result.u, known.reference, "u", tolerance);
  if (!known.reference.contains("v_mean")) return u;
  const Verdict v = compare_field(result.v, known.reference, "v", tolerance);
  return {u.passed && v.passed, u.figures + "; " + v.figures};
}

}  // namespace jumpwise::testing

// Writes the tables on images in docs/benchmarks.md. The program is timed as a whole process.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>
#include <numeric>

#include "command.hpp"
#include "files/array_file.hpp"
#include "files/npy_writer.hpp"
#include "files/statistics.hpp"
#include "imaging/view.hpp"
#include "jumpwise/mode.hpp"
#include "page.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise::bench {
namespace {

using Folder = std::filesystem::path;
using Entries = std::vector<Matrix::Entry>;

constexpr int kSeeds = 4;
constexpr int kRepeats = 3;

struct Answer {
  std::vector<double> u;
  Usage usage;
};

std::vector<double> read_values(const Folder& file) { return read_array({file, {}}).values; }

/// A folder with `args`, whose first word is the data's file, and `reference.csv`.
struct Case {
  explicit Case(const Folder& place) : folder(place), arguments(followed_by({}, read_file(place / "args"))) {
    arguments.at(0) = std::filesystem::absolute(folder / arguments.at(0));
    const Inputs inputs = inputs_of(arguments);
    signal = inputs.data.signal;
    model = inputs.model();
  }

  std::vector<double> reference(const std::string& column) const {
    return read_vector({folder / "reference.csv", column}, "the reference");
  }

  Folder folder;
  Words arguments;
  Signal signal;
  ModelOptions model;
};

/// Anisotropic TV with free borders, as plain sums: |A u - data|^2 / 2 + weight |D u|_1.
class PlainPosterior {
 public:
  explicit PlainPosterior(const Case& known) {
    ModelOptions model = known.model;
    const View view = make_view(known.signal, model);
    if (model.prior != "tv" || model.isotropic.value_or(false) || model.boundary != Boundary::kFree ||
        model.min || model.max || model.support || view.margin > 0 || !model.noise || !model.scale)
      throw std::runtime_error(
          "the peer needs a case under plain TV with a given noise and scale, and no margin");
    const auto [rows, columns] = view.shape;
    weight_ = 1 / (*model.scale * std::max(rows, columns));
    for (const double datum : known.signal.values) data_.push_back((datum - view.offset) / *model.noise);
    for (int pixel = 0; pixel < rows * columns; ++pixel) {
      std::vector<Sighting> sightings;
      view.see(pixel / columns, pixel % columns, sightings);
      for (const Sighting& seen : sightings)
        forward_.push_back({seen.datum, pixel, seen.weight / *model.noise});
      if ((pixel + 1) % columns != 0) add_difference(pixel, pixel + 1);
      if (pixel + columns < rows * columns) add_difference(pixel, pixel + columns);
    }
  }

  double weight() const { return weight_; }

  double energy(const std::vector<double>& u) const {
    double sum = 0;
    for (const double residual : differences(times(forward_, data_.size(), u), data_))
      sum += residual * residual / 2;
    for (const double step : times(differences_, differences_.size() / 2, u)) sum += weight_ * std::abs(step);
    return sum;
  }

  /// As peer.py reads it.
  void save(const Folder& folder) const {
    save_array(folder / "data.npy", data_, 1);
    save_array(folder / "A.npy", as_table(forward_), 3);
    save_array(folder / "D.npy", as_table(differences_), 3);
  }

 private:
  void add_difference(int from, int to) {
    const int row = static_cast<int>(differences_.size() / 2);
    differences_.insert(differences_.end(), {{row, from, -1}, {row, to, 1}});
  }

  static std::vector<double> times(const Entries& matrix, std::size_t rows, const std::vector<double>& u) {
    std::vector<double> product(rows);
    for (const auto& [row, column, value] : matrix) product[row] += value * u.at(column);
    return product;
  }

  static std::vector<double> as_table(const Entries& matrix) {
    std::vector<double> table;
    for (const auto& [row, column, value] : matrix)
      table.insert(table.end(), {1.0 * row, 1.0 * column, value});
    return table;
  }

  static void save_array(const Folder& file, const std::vector<double>& values, int columns) {
    write_file(file, encode_npy(static_cast<int>(values.size()) / columns, columns, values));
  }

  Entries forward_;
  Entries differences_;
  std::vector<double> data_;
  double weight_ = 0;
};

/// Both programs on one case, each on one thread.
class Duel {
 public:
  Duel(const Folder& peer, const Folder& case_folder)
      : known(case_folder), posterior(known), peer_(std::filesystem::absolute(peer)) {
    posterior.save(scratch_.path());
  }

  /// `array` is the estimate's file.
  Answer ours(const std::string& command, int seed, const std::string& array) const {
    Words words = known.arguments;
    words.insert(words.begin(), {JUMPWISE_PROGRAM, command});
    const std::string options =
        fmt::format("--seed {} --device cpu --threads 1 --quiet --out ours --force", seed);
    const Usage usage = run_program(followed_by(words, options), scratch_.path());
    return {read_values(scratch_.path() / "ours" / array), usage};
  }

  /// Only its solver is timed.
  Answer theirs(const std::string& task) const {
    const char* python = std::getenv("PYTHON");
    run_program(
        followed_by({"env", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", python ? python : "python3",
                     JUMPWISE_PEER_DRIVER, peer_, fmt::to_string(posterior.weight())},
                    task),
        scratch_.path());
    const std::vector<double> seconds = read_values(scratch_.path() / "seconds.npy");
    return {read_values(scratch_.path() / "u.npy"), {.seconds = seconds.at(1), .cpu_seconds = seconds.at(0)}};
  }

  Case known;
  PlainPosterior posterior;

 private:
  Folder peer_;
  ScratchFolder scratch_;
};

double median_of(const std::vector<Answer>& answers, double Usage::* time) {
  return median(each(answers, [&](const Answer& answer) { return answer.usage.*time; }));
}

/// Independent draws per CPU-second, at the median pixel, over all, and at the worst. A mean of n such draws
/// has a squared error of 1 / n posterior variances.
std::array<double, 3> draw_rates(const std::vector<Answer>& answers, const Case& known) {
  const std::vector<double> mean = known.reference("u_mean");
  const std::vector<double> sd = known.reference("u_sd");
  const std::vector<double> mcse = known.reference("u_mcse");
  std::vector<double> squared_errors(mean.size());
  for (const Answer& answer : answers)
    for (std::size_t i = 0; i < mean.size(); ++i)
      squared_errors[i] +=
          (std::pow(answer.u.at(i) - mean[i], 2) - mcse[i] * mcse[i]) / (sd[i] * sd[i] * kSeeds);
  // A mean of few squares has its median below its expectation, by Wilson and Hilferty's factor.
  const double typical = median(squared_errors) / std::pow(1 - 2.0 / (9 * kSeeds), 3);
  const double overall =
      std::reduce(squared_errors.begin(), squared_errors.end()) / static_cast<double>(mean.size());
  const double seconds = median_of(answers, &Usage::cpu_seconds);
  return {1 / (typical * seconds), 1 / (overall * seconds), 1 / (std::ranges::max(squared_errors) * seconds)};
}

std::vector<std::string> timed_row(const std::string& name, const std::vector<Answer>& answers) {
  return {name, format_number(median_of(answers, &Usage::cpu_seconds), 2),
          format_number(median_of(answers, &Usage::seconds), 2)};
}

void write_draws(const Page& page, const Duel& duel) {
  std::vector<Answer> ours;
  std::vector<Answer> theirs;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    ours.push_back(duel.ours("sample", seed, "u_mean.npy"));
    theirs.push_back(duel.theirs(fmt::format("mean {}", seed)));
  }
  Table table{
      {"", "CPU s a run", "wall s", "draws per CPU-second: median pixel", "all pixels", "worst pixel"},
      timed_row("`jumpwise sample`", ours),
      timed_row("the peer's `mwg_tv`", theirs),
      {"ratio", "", ""}};
  const auto our_rates = draw_rates(ours, duel.known);
  const auto their_rates = draw_rates(theirs, duel.known);
  for (std::size_t k = 0; k < our_rates.size(); ++k) {
    table[1].push_back(format_number(our_rates[k], 2));
    table[2].push_back(format_number(their_rates[k], 2));
    table[3].push_back(format_fixed(our_rates[k] / their_rates[k], 1));
  }
  page.set_table("peer-draws", table);
}

void write_modes(const Page& page, const Duel& duel) {
  RunOptions thorough = on_one_thread(1);
  thorough.tolerance = 0.004;
  const double least = duel.posterior.energy(find_mode(duel.known.signal, duel.known.model, thorough).u);

  struct Solver {
    std::string name;
    std::function<Answer()> run;
    std::vector<Answer> answers = {};
  };
  std::vector<Solver> solvers = {{"`jumpwise map`", [&] { return duel.ours("map", 1, "u_map.npy"); }},
                                 {"the peer, as it comes", [&] { return duel.theirs("mode 0.01 400"); }}};
  for (const std::string smoothing : {"1e-6", "1e-7", "1e-8"}) {
    solvers.push_back({"the peer, smoothing " + smoothing,
                       [&duel, smoothing] { return duel.theirs("mode " + smoothing + " 2000"); }});
  }
  for (int repeat = 0; repeat < kRepeats; ++repeat)
    for (Solver& solver : solvers) solver.answers.push_back(solver.run());

  Table table{{"", "CPU s", "wall s", "CPU time over `map`'s", "energy",
               fmt::format("above the least, {:.1f}", least)}};
  const double our_seconds = median_of(solvers.front().answers, &Usage::cpu_seconds);
  for (const Solver& solver : solvers) {
    const double energy = duel.posterior.energy(solver.answers.front().u);
    std::vector<std::string>& row = table.emplace_back(timed_row(solver.name, solver.answers));
    row.insert(row.end(), {format_fixed(median_of(solver.answers, &Usage::cpu_seconds) / our_seconds, 1),
                           format_fixed(energy, 1), format_number(100 * (energy / least - 1), 2) + "%"});
  }
  page.set_table("peer-modes", table);
}

struct LargeJob {
  std::string_view command;
  int side;
  int views;
};

constexpr auto kLargeJobs = std::to_array<LargeJob>({{"sample", 256, 60}, {"map", 512, 180}});

void write_large(const Page& page) {
  Table table{
      {"command", "pixels", "views", "CPU s", "wall s", "of which settling", "peak memory", "rms error"}};
  for (const auto& [command, side, views] : kLargeJobs) {
    const ScratchFolder scratch;
    const auto run = [&](const std::string& arguments) {
      return run_program(followed_by({JUMPWISE_PROGRAM}, arguments + " --seed 1 --quiet"), scratch.path());
    };
    run(fmt::format("simulate --shape {0}x{0} --angles 0:180:{1} --out scan", side, views));
    const Usage usage = run(fmt::format(
        "{} scan/data.npy --angles 0:180:{} --truth scan/truth.npy --out result", command, views));
    const auto summary = nlohmann::json::parse(read_file(scratch.path() / "result/summary.json"));
    table.push_back({fmt::format("`{}`", command), format_size({side, side}), std::to_string(views),
                     format_fixed(usage.cpu_seconds, 0), format_fixed(usage.seconds, 0),
                     format_fixed(summary.at("timings").at("settling"), 0),
                     format_fixed(static_cast<double>(usage.peak_bytes) / 1e9, 2) + " GB",
                     format_fixed(summary.at("truth").at("rms_error"), 3)});
    fmt::print(stderr, "{}\n", fmt::join(table.back(), "  "));
  }
  page.set_table("large-images", table);
}

}  // namespace
}  // namespace jumpwise::bench

int main(int argc, char** argv) try {
  using namespace jumpwise::bench;
  const std::string_view part = argc > 2 ? argv[2] : "";
  if (part == "large" && argc == 3) {
    write_large(Page(argv[1]));
  } else if ((part != "draws" && part != "modes") || argc > 5) {
    fmt::print(stderr, "usage: jumpwise_images PAGE large | PAGE draws|modes PEER_FOLDER CASE_FOLDER\n");
    return 2;
  } else if (argc < 5 || !std::filesystem::is_directory(argv[3]) || !std::filesystem::is_directory(argv[4])) {
    fmt::print("SKIPPED: '{}' needs the folders of a built copy of suurj/tomo and of a case.\n", part);
  } else {
    (part == "draws" ? write_draws : write_modes)(Page(argv[1]), Duel(argv[3], argv[4]));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "jumpwise_images: %s\n", error.what());
  return 1;
}

#include "files/result_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "files/npy_writer.hpp"
#include "files/result_tables.hpp"
#include "files/tiff_writer.hpp"

namespace jumpwise {
namespace {

constexpr std::array<std::string_view, 10> kArrayStems = {"u_mean", "u_sd", "u_mcse",   "u_lo", "u_hi",
                                                          "u_map",  "fit",  "residual", "data", "truth"};

/// Gathers a result's files, numbers first.
class FileSet {
 public:
  explicit FileSet(SummaryContext context) : context_(std::move(context)) {}

  void add(std::string_view name, std::string content) {
    files_.push_back({std::string(name), std::move(content)});
  }

  void add_array(std::string_view stem, const std::vector<double>& values, int columns) {
    add_encoded(stem, kArrayExtension, encode_npy, values, columns);
  }

  /// `prefix` leads the names of their files.
  void add_images(std::string_view prefix, const Result& result) {
    add_image(prefix, "u_mean", result.u.mean, result);
    add_image(prefix, "u_sd", result.u.sd, result);
    add_image(prefix, "u_mcse", result.u.mcse, result);
    add_image(prefix, "u_lo", result.u_lo, result);
    add_image(prefix, "u_hi", result.u_hi, result);
  }

  void add_images(std::string_view prefix, const Mode& mode) { add_image(prefix, "u_map", mode.u, mode); }

  void add_fit(const Fit& fit) {
    if (fit.columns > 0) {
      add_array("fit", fit.predicted, fit.columns);
      add_array("residual", residuals(fit), fit.columns);
    } else {
      add(kFitFile, fit_csv(fit));
    }
  }

  /// One estimate among several.
  void add_part(std::string_view folder, std::string_view stem, const Result& cm,
                const std::optional<Mode>& map = {}) {
    const std::string prefix = fmt::format("{}/{}-", folder, stem);
    if (cm.model.shape) {
      add_images(prefix, cm);
      if (map) add_images(prefix, *map);
    } else {
      add(fmt::format("{}/{}.csv", folder, stem), map ? estimate_csv(cm, *map) : estimate_csv(cm));
      add(prefix + std::string(kJumpsFile), jumps_csv(cm.jumps));
    }
  }

  template <typename Answer>
  std::vector<OutputFile> finish(const Answer& answer, Report report) {
    add(kReportFile, std::move(report.html));
    for (Figure& figure : report.figures) {
      add(fmt::format("{}/{}.svg", kFiguresFolder, figure.name), std::move(figure.svg));
    }
    for (const OutputFile& file : files_) context_.files.push_back(file.name);
    context_.files.emplace_back(kSummaryFile);
    add(kSummaryFile, summary_json(answer, context_));
    return std::move(files_);
  }

 private:
  using Encoder = std::string (*)(int rows, int columns, std::span<const double> values);

  void add_encoded(std::string_view stem, std::string_view extension, Encoder encode,
                   const std::vector<double>& values, int columns) {
    add(fmt::format("{}{}", stem, extension),
        values.empty() ? "" : encode(static_cast<int>(values.size()) / columns, columns, values));
  }

  void add_image(std::string_view prefix, std::string_view name, const std::vector<double>& values,
                 const Solution& solution) {
    const std::string stem = fmt::format("{}{}", prefix, name);
    const int columns = solution.model.shape.value_or(ImageSize()).columns;
    add_array(stem, values, columns);
    if (context_.preparation.picture) add_encoded(stem, kPictureExtension, encode_tiff, values, columns);
  }

  SummaryContext context_;
  std::vector<OutputFile> files_;
};

}  // namespace

std::vector<OutputFile> result_files(const Result& result, Report report, SummaryContext context) {
  FileSet files(std::move(context));
  if (result.model.shape) {
    files.add_images("", result);
  } else {
    files.add(kEstimateFile, estimate_csv(result));
    files.add(kJumpsFile, jumps_csv(result.jumps));
  }
  files.add_fit(result.fit);
  return files.finish(result, std::move(report));
}

std::vector<OutputFile> result_files(const Mode& mode, Report report, SummaryContext context) {
  FileSet files(std::move(context));
  if (mode.model.shape) {
    files.add_images("", mode);
  } else {
    files.add(kEstimateFile, estimate_csv(mode));
  }
  files.add_fit(mode.fit);
  return files.finish(mode, std::move(report));
}

std::vector<OutputFile> result_files(const Simulation& simulation, Report report, SummaryContext context) {
  FileSet files(std::move(context));
  const auto add = [&](const Signal& signal, const std::string& name, std::string_view heading) {
    if (signal.columns > 0) {
      files.add_array(std::filesystem::path(name).stem().string(), signal.values, signal.columns);
    } else {
      files.add(name, signal_csv(signal, heading));
    }
  };
  add(simulation.data, data_file(simulation), "value");
  add(simulation.truth, truth_file(simulation), "truth");
  return files.finish(simulation, std::move(report));
}

std::vector<OutputFile> result_files(const Comparison& comparison, Report report, SummaryContext context) {
  FileSet files(std::move(context));
  files.add(kScoresFile, scores_csv(score_table(comparison)));
  for (const Contender& contender : comparison.contenders)
    files.add_part(kPriorsFolder, contender.stem, contender.cm, contender.map);
  return files.finish(comparison, std::move(report));
}

std::vector<OutputFile> result_files(const Study& study, Report report, SummaryContext context) {
  FileSet files(std::move(context));
  files.add(kStudyFile, scores_csv(score_table(study)));
  if (!study.settled.model.shape) files.add(kEdgesFile, edges_csv(study));
  for (const StudiedGrid& grid : study.grids)
    files.add_part(kGridsFolder, std::to_string(grid.nodes), grid.estimate);
  return files.finish(study, std::move(report));
}

std::string data_file(const Simulation& simulation) {
  return simulation.data.columns > 0 ? "data.npy" : std::string(kDataFile);
}

std::string truth_file(const Simulation& simulation) {
  return simulation.truth.columns > 0 ? "truth.npy" : std::string(kTruthFile);
}

bool is_result_file(const std::string& name) {
  constexpr std::array kFixed = {kEstimateFile, kJumpsFile, kFitFile,   kDataFile,   kTruthFile,
                                 kScoresFile,   kStudyFile, kEdgesFile, kReportFile, kSummaryFile};
  const std::filesystem::path path = name;
  const std::filesystem::path folder = path.parent_path();
  const bool is_array = path.extension() == kArrayExtension || path.extension() == kPictureExtension;
  if (folder == kFiguresFolder) return path.extension() == ".svg";
  if (folder == kPriorsFolder || folder == kGridsFolder) return is_array || path.extension() == ".csv";
  return std::ranges::count(kFixed, name) > 0 ||
         (folder.empty() && is_array && std::ranges::count(kArrayStems, path.stem().string()) > 0);
}

}  // namespace jumpwise

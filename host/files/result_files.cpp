#include "files/result_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "files/result_tables.hpp"

namespace jumpwise {
namespace {

/// Gathers a result's files, tables first.
class FileSet {
 public:
  void add(std::string_view name, std::string content) {
    files_.push_back({std::string(name), std::move(content)});
  }

  /// One estimate among several.
  void add_part(std::string_view folder, std::string_view stem, std::string estimate,
                const std::vector<Jump>& jumps) {
    add(fmt::format("{}/{}.csv", folder, stem), std::move(estimate));
    add(fmt::format("{}/{}-{}", folder, stem, kJumpsFile), jumps_csv(jumps));
  }

  template <typename Answer>
  std::vector<OutputFile> finish(const Answer& answer, Report report, SummaryContext context) {
    add(kReportFile, std::move(report.html));
    for (Figure& figure : report.figures) {
      add(fmt::format("{}/{}.svg", kFiguresFolder, figure.name), std::move(figure.svg));
    }
    for (const OutputFile& file : files_) context.files.push_back(file.name);
    context.files.emplace_back(kSummaryFile);
    add(kSummaryFile, summary_json(answer, context));
    return std::move(files_);
  }

 private:
  std::vector<OutputFile> files_;
};

}  // namespace

std::vector<OutputFile> result_files(const Result& result, Report report, SummaryContext context) {
  FileSet files;
  files.add(kEstimateFile, estimate_csv(result));
  files.add(kJumpsFile, jumps_csv(result.jumps));
  files.add(kFitFile, fit_csv(result.fit));
  return files.finish(result, std::move(report), std::move(context));
}

std::vector<OutputFile> result_files(const Mode& mode, Report report, SummaryContext context) {
  FileSet files;
  files.add(kEstimateFile, estimate_csv(mode));
  files.add(kFitFile, fit_csv(mode.fit));
  return files.finish(mode, std::move(report), std::move(context));
}

std::vector<OutputFile> result_files(const Simulation& simulation, Report report, SummaryContext context) {
  FileSet files;
  files.add(kDataFile, signal_csv(simulation.data, "value"));
  files.add(kTruthFile, signal_csv(simulation.truth, "truth"));
  return files.finish(simulation, std::move(report), std::move(context));
}

std::vector<OutputFile> result_files(const Comparison& comparison, Report report, SummaryContext context) {
  FileSet files;
  files.add(kScoresFile, scores_csv(score_table(comparison)));
  for (const Contender& contender : comparison.contenders)
    files.add_part(kPriorsFolder, contender.stem, estimate_csv(contender), contender.cm.jumps);
  return files.finish(comparison, std::move(report), std::move(context));
}

std::vector<OutputFile> result_files(const Study& study, Report report, SummaryContext context) {
  FileSet files;
  files.add(kStudyFile, scores_csv(score_table(study)));
  files.add(kEdgesFile, edges_csv(study));
  for (const StudiedGrid& grid : study.grids)
    files.add_part(kGridsFolder, std::to_string(grid.nodes), estimate_csv(grid.estimate),
                   grid.estimate.jumps);
  return files.finish(study, std::move(report), std::move(context));
}

bool is_result_file(const std::string& name) {
  constexpr std::array kFixed = {kEstimateFile, kJumpsFile, kFitFile,   kDataFile,   kTruthFile,
                                 kScoresFile,   kStudyFile, kEdgesFile, kReportFile, kSummaryFile};
  const std::filesystem::path path = name;
  const std::filesystem::path folder = path.parent_path();
  return std::ranges::find(kFixed, name) != kFixed.end() ||
         (folder == kFiguresFolder && path.extension() == ".svg") ||
         ((folder == kPriorsFolder || folder == kGridsFolder) && path.extension() == ".csv");
}

}  // namespace jumpwise

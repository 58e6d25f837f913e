#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/summary.hpp"

namespace jumpwise {

inline constexpr std::string_view kEstimateFile = "estimate.csv";
inline constexpr std::string_view kJumpsFile = "jumps.csv";
inline constexpr std::string_view kFitFile = "fit.csv";
inline constexpr std::string_view kDataFile = "data.csv";
inline constexpr std::string_view kTruthFile = "truth.csv";
inline constexpr std::string_view kScoresFile = "compare.csv";
inline constexpr std::string_view kStudyFile = "refine.csv";
inline constexpr std::string_view kEdgesFile = "edges.csv";
inline constexpr std::string_view kArrayExtension = ".npy";
inline constexpr std::string_view kPictureExtension = ".tif";
inline constexpr std::string_view kReportFile = "report.html";
inline constexpr std::string_view kFiguresFolder = "figures";
inline constexpr std::string_view kPriorsFolder = "priors";
inline constexpr std::string_view kGridsFolder = "grids";

struct Figure {
  std::string name;  ///< A file name's stem, such as "estimate".
  std::string svg;   ///< A document of its own.
};

struct Report {
  std::string html;  ///< Self-contained.
  std::vector<Figure> figures;
};

struct OutputFile {
  std::string name;  ///< Relative to the result's folder.
  std::string content;
};

// All that each command leaves. The summary comes last and lists them all; `context.files` is filled here.
std::vector<OutputFile> result_files(const Result& result, Report report, SummaryContext context);
std::vector<OutputFile> result_files(const Mode& mode, Report report, SummaryContext context);
std::vector<OutputFile> result_files(const Simulation& simulation, Report report, SummaryContext context);
std::vector<OutputFile> result_files(const Comparison& comparison, Report report, SummaryContext context);
std::vector<OutputFile> result_files(const Study& study, Report report, SummaryContext context);

/// The names of the files, figures apart, that a result of this shape leaves. It need hold no numbers yet,
/// but an image's has a shape, and the fit or the data of a grid have columns.
template <typename Answer>
std::vector<std::string> file_names(const Answer& blank, const Preparation& preparation = {}) {
  std::vector<std::string> names;
  SummaryContext context;
  context.preparation = preparation;
  for (const OutputFile& file : result_files(blank, {}, context)) names.push_back(file.name);
  return names;
}

// The names under which a simulation leaves them.
std::string data_file(const Simulation& simulation);
std::string truth_file(const Simulation& simulation);

/// Whether a result can have a file of this name. No such name leads out of its folder.
bool is_result_file(const std::string& name);

}  // namespace jumpwise

#pragma once

#include <string>
#include <vector>

#include "files/comparison.hpp"
#include "files/result_files.hpp"
#include "files/setting.hpp"
#include "jumpwise/result.hpp"
#include "jumpwise/simulate.hpp"

namespace jumpwise {

/// What a report says beyond the result. All text is the user's own, unescaped.
struct ReportContext {
  std::string title;   ///< The data file's name.
  std::string x_name;  ///< Axis labels.
  std::string value_name;
  std::string command = {};        ///< A command line that repeats the run.
  std::vector<double> truth = {};  ///< The true u at each of the result's nodes or pixels, or empty.

  std::string instrument_file = {};
  std::string noise_file = {};
  /// Otherwise, as with a matrix, the data need have neither the units nor the shape of u.
  bool data_resemble_signal = true;

  Settings prior_options = {};  ///< Those that the prior takes, its scale apart.
  bool has_jumps = true;
  bool is_prior_draw = false;  ///< Of a simulation, in which the prior otherwise plays no part.
  Preparation preparation = {};
};

Report make_report(const Result& result, const ReportContext& context);
Report make_report(const Mode& mode, const ReportContext& context);
Report make_report(const Simulation& simulation, const ReportContext& context);
Report make_report(const Comparison& comparison, const ReportContext& context);
Report make_report(const Study& study, const ReportContext& context);

}  // namespace jumpwise

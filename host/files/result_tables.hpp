#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/study.hpp"
#include "jumpwise/result.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise {

// The CSV files of a result. Each number is the shortest text that reads back as the same double. No cell
// begins with a user's text, so a spreadsheet finds nothing to run.

std::string estimate_csv(const Result& result);
std::string estimate_csv(const Mode& mode);
std::string estimate_csv(const Result& result, const Mode& mode);
std::string jumps_csv(const std::vector<Jump>& jumps);
std::string fit_csv(const Fit& fit);
std::string signal_csv(const Signal& signal, std::string_view value_name);
std::string scores_csv(const ScoreTable& table);
std::string edges_csv(const Study& study);

}  // namespace jumpwise

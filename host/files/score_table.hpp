#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "files/setting.hpp"

namespace jumpwise {

/// One column of a table that a CSV file, the summary, the report and the terminal all show.
struct ScoreColumn {
  enum class Unit { kPlain, kError, kSeconds, kBytes, kShare };

  std::string_view key;
  std::string_view heading;  ///< Empty for a detail that only the files hold.
  Unit unit = Unit::kPlain;
  std::vector<Setting::Value> cells = {};  ///< One a row; empty where the row has no such figure.
};

using ScoreTable = std::vector<ScoreColumn>;

struct Score {
  ScoreColumn column;
  Setting::Value value;
};

/// Every row has the same columns.
inline void add_row(ScoreTable& table, const std::vector<Score>& scores) {
  for (std::size_t k = 0; k < scores.size(); ++k) {
    if (k == table.size()) table.push_back(scores[k].column);
    table[k].cells.push_back(scores[k].value);
  }
}

}  // namespace jumpwise

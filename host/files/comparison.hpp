#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/score_table.hpp"
#include "jumpwise/result.hpp"

namespace jumpwise {

/// One prior's estimates.
struct Contender {
  std::string label;  ///< As --priors takes it, such as "cauchy:order=2".
  std::string stem;   ///< Of its files' names.
  bool has_jumps = true;
  Result cm;
  std::optional<Mode> map;  ///< Missing if the run stopped before it.
  Settings options;         ///< Those of the `sample` command that gives `cm`.
  std::string command;

  bool converged() const { return cm.converged && map && map->converged; }
};

/// Several priors on the same data and nodes.
struct Comparison {
  std::vector<Contender> contenders;  ///< At least one.
  std::vector<std::string> left_out;  ///< The labels of the priors that have no estimates.
  std::vector<double> truth;          ///< The true u at each node, or empty.
  Stop stop = Stop::kConverged;
  std::vector<std::string> warnings;
  double seconds = 0;

  bool converged() const;
};

/// "2-cauchy-order-2" for the label at index 1: safe in a path, and different at each index.
std::string contender_stem(std::size_t index, std::string_view label);

/// A row a contender.
ScoreTable score_table(const Comparison& comparison);

}  // namespace jumpwise

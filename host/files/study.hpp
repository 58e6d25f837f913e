#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "files/score_table.hpp"
#include "files/statistics.hpp"
#include "jumpwise/refinement.hpp"

namespace jumpwise {

/// What one run took.
struct Cost {
  double seconds = 0;
  double cpu_seconds = 0;        ///< Of all threads.
  std::int64_t bytes = 0;        ///< The most that it added to the resident memory.
  std::int64_t chain_bytes = 0;  ///< What the chains held, on their own device.
};

/// One grid's estimate.
struct StudiedGrid {
  int nodes = 0;  ///< Of an image, along its longest side.
  Result estimate;
  Cost cost;
  std::optional<Distance> u_distance;  ///< From the grid before, if there is one.
  std::optional<Distance> v_distance;
  std::vector<EdgeShape> shapes;  ///< One for each of the study's edges.
  std::optional<Width> width;     ///< Their weighted mean.
  std::optional<TruthScore> truth;
  Settings options;  ///< Those of the `sample` command that gives the estimate.
  std::string command;
};

/// One posterior on finer and finer grids.
struct Study {
  Solution settled;  ///< The first grid's model, but for its nodes: those on which it was settled.
  Powers powers;
  RunOptions run;                  ///< As given, with the seed.
  std::vector<StudiedGrid> grids;  ///< At least one.
  std::vector<int> left_out;       ///< The nodes of the grids that have no estimate.
  std::vector<Edge> edges;
  bool has_jumps = true;
  std::vector<double> truth;  ///< The true u at each node of the last grid, or empty.
  bool under_way = false;     ///< It was written between two grids.
  Stop stop = Stop::kConverged;
  std::vector<std::string> warnings;
  double seconds = 0;

  bool converged() const;
  bool has_edge_field() const { return !grids.front().estimate.v.mean.empty(); }
};

/// "64 nodes" for a signal's model, and "64 pixels across" for an image's.
std::string grid_text(const ModelOptions& model, int nodes);

/// One sentence on what was settled where, and what changes from grid to grid.
std::string what_is_held(const Study& study);

/// A row a grid. It is too wide to read, so people see it in two parts: the next two tables.
ScoreTable score_table(const Study& study);

ScoreTable grid_table(const Study& study);

/// A row for each grid but the first.
ScoreTable distance_table(const Study& study);

}  // namespace jumpwise

// The host's copy of kernels::NestedBases, before the gain and the choice of precision.
#pragma once

#include <vector>

#include "jumpwise/kernels/nested_bases.hpp"
#include "model/problem.hpp"
#include "sampling/line_table.hpp"

namespace jumpwise {

struct NestedTables {
  std::vector<kernels::LiftedHat<double>> u_functions;
  LineTable hats;
  LineTable readers;
  LineTable responses;
  LineTable effects;
  LineTable v_functions;  ///< Empty, like the next, unless the prior has an edge field.
  LineTable v_cell_sums;
};

/// Fills `term_rows` too where the moves need the prior's terms. Throws InputError if the grid is too large.
NestedTables make_nested_tables(const Problem& problem, LineTable& term_rows);

/// Each value times `factor`, without those below `share` of the greatest in their line.
LineTable pruned(const LineTable& table, double share, double factor = 1);

}  // namespace jumpwise

// Makes the atoms that kernels::Atoms moves along. docs/sampler.md has the reasoning.
#pragma once

#include <vector>

#include "jumpwise/kernels/workspace.hpp"
#include "model/problem.hpp"
#include "sampling/line_table.hpp"

namespace jumpwise {

struct AtomTables {
  LineTable term_rows;
  LineTable shapes;
  LineTable effects;
};

/// Lists the terms' rows, from which chains recompute them.
void list_terms(const Problem& problem, AtomTables& tables);

/// For each sweep of a short cycle, its blocks of atoms from fine to coarse. Their rows are left to the
/// caller.
using AtomBlocks = std::vector<std::vector<kernels::Block>>;

/// Whether atoms are conjugate across the whole grid. What a dense matrix does not see lies in no short
/// stretch.
bool moves_as_a_whole(const Problem& problem);

/// Atoms at every scale that the data leave to the prior. Those of a block are conjugate under the
/// posterior's precision at this gain, or under its Gaussian likeness, and so move nearly independently.
AtomBlocks make_atoms(const Problem& problem, double gain, AtomTables& tables, std::vector<double>& grams);

/// Single nodes, red then black.
AtomBlocks make_scam_atoms(const Problem& problem, AtomTables& tables, std::vector<double>& grams);

}  // namespace jumpwise

// A prior's energy as the optimiser sees it: a smooth function of linear rows of the unknowns x. Those are u
// in the sampler's units, and then v - 1 if there is an edge field.
#pragma once

#include <memory>

#include "model/problem.hpp"
#include "model/sparse.hpp"

namespace jumpwise {

struct PriorRows {
  Sparse matrix;
  Vector offsets;   ///< The rows are matrix x - offsets.
  Sparse likeness;  ///< Stands in for the matrix in the preconditioner.
};

class PriorEnergy {
 public:
  virtual ~PriorEnergy() = default;

  /// Returns the energy, and sets its derivative in each row.
  virtual double evaluate(const Vector& rows, Vector& slopes) const = 0;
  /// A positive stand-in for the second derivative in each row of the likeness.
  virtual Vector curvatures(const Vector& rows) const = 0;

  virtual bool has_kinks() const { return false; }
  /// Hears of Newton's step, however much of it was taken.
  virtual void follow(const Vector& /*from*/, const Vector& /*to*/) {}

  /// Kinks are rounded off over this distance.
  double rounding = 0;
  /// An energy that is not convex takes its scale to be this many times greater, which smooths away its
  /// modes.
  double relaxation = 1;
};

/// As in PriorRows.
const Sparse& likeness_of(const PriorTerms& terms);
PriorRows term_rows(const Problem& problem, const Parameters& parameters);
std::unique_ptr<PriorEnergy> term_energy(const Problem& problem);

PriorRows edge_rows(const Problem& problem, const Parameters& parameters);
std::unique_ptr<PriorEnergy> edge_energy(const Problem& problem, const EdgeModel& edges);

}  // namespace jumpwise

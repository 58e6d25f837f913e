// Helin's energy. Its rows are each cell's rise of u, sum of v - 1 and rise of v, and last the drift of a
// finite q.
#include "model/prior_terms.hpp"
#include "optimisation/prior_energy.hpp"

namespace jumpwise {
namespace {

class EdgeEnergy final : public PriorEnergy {
 public:
  EdgeEnergy(const Problem& problem, const EdgeModel& edges)
      : cells_(problem.prior.terms->matrix.rows()), least_weight_(kernels::square(edges.epsilon)) {
    // a^2 + a b + b^2 = 3/4 (a + b)^2 + 1/4 (a - b)^2
    const double width = edges.epsilon * problem.grid.reported;
    const double mass = 1 / (12 * width * kernels::square(edges.v_scale));
    sum_precision_ = 0.75 * mass;
    rise_precision_ = 0.25 * mass + width / kernels::square(edges.v_scale);
  }

  double evaluate(const Vector& rows, Vector& slopes) const override {
    const Cells at(*this, rows);
    const auto sums = rows.segment(cells_, cells_).array();
    const auto v_rises = rows.segment(2 * cells_, cells_).array();
    const Eigen::ArrayXd tensions = at.weights * at.rises / relaxation;
    slopes.resize(rows.size());
    slopes << tensions, (at.rises.square() - at.weights.inverse()) * at.means / 2 + sum_precision_ * sums,
        rise_precision_ * v_rises, tensions.sum();
    return (at.weights * at.rises.square() - at.weights.log() + sum_precision_ * sums.square() +
            rise_precision_ * v_rises.square())
               .sum() /
           2;
  }

  Vector curvatures(const Vector& rows) const override {
    const Cells at(*this, rows);
    Vector result(3 * cells_);
    result << at.weights / (relaxation * relaxation),
        (at.rises.square() + at.weights.inverse()) / 4 + sum_precision_,
        Vector::Constant(cells_, rise_precision_);
    return result;
  }

 private:
  struct Cells {
    Cells(const EdgeEnergy& energy, const Vector& rows)
        : rises((rows.head(energy.cells_).array() + rows[3 * energy.cells_]) / energy.relaxation),
          means(1 + rows.segment(energy.cells_, energy.cells_).array() / 2),
          weights(energy.least_weight_ + means.square()) {}

    Eigen::ArrayXd rises, means, weights;
  };

  Eigen::Index cells_;
  double least_weight_;
  double sum_precision_;
  double rise_precision_;
};

}  // namespace

PriorRows edge_rows(const Problem& problem, const Parameters& parameters) {
  const int nodes = problem.grid.size;
  const Sparse& rises = problem.prior.terms->matrix;
  const Sparse of_u = unit_columns(2 * nodes).topRows(nodes);
  const Sparse of_v = unit_columns(2 * nodes, nodes).transpose();
  const Sparse local = stack({rises * of_u, rises.cwiseAbs() * of_v, rises * of_v});
  const double drift = problem.prior.edges.value_or(EdgeModel()).drift / nodes;
  const Sparse mean = Eigen::RowVectorXd::Constant(nodes, drift / nodes).sparseView();

  PriorRows rows{stack({local, mean * of_u}), Vector::Zero(local.rows() + 1), local};
  rows.offsets[local.rows()] = -drift * problem.level / parameters.unit;
  return rows;
}

std::unique_ptr<PriorEnergy> edge_energy(const Problem& problem, const EdgeModel& edges) {
  return std::make_unique<EdgeEnergy>(problem, edges);
}

}  // namespace jumpwise

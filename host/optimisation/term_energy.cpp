#include <algorithm>
#include <cmath>

#include "model/prior_terms.hpp"
#include "optimisation/prior_energy.hpp"

namespace jumpwise {
namespace {

using kernels::Potential;
using kernels::Shape;

class SmoothEnergy final : public PriorEnergy {
 public:
  SmoothEnergy(Potential<double> potential, Eigen::Index likenesses)
      : potential_(potential), likenesses_(likenesses) {}

  double evaluate(const Vector& rows, Vector& slopes) const override {
    const Vector terms = rows / relaxation;
    slopes = terms.unaryExpr([&](double z) { return potential_slope(potential_, z) / relaxation; });
    double sum = 0;
    potential_.with<double>([&](const auto& potential) { sum = terms.unaryExpr(potential).sum(); });
    return sum;
  }

  Vector curvatures(const Vector& rows) const override {
    if (potential_.shape == Shape::kQuadratic) return Vector::Ones(likenesses_);
    // Cauchy's is that of the parabola which touches it from above.
    if (potential_.shape == Shape::kCauchy) return 2 / (relaxation * relaxation + rows.array().square());
    const double p = potential_.p;
    return (p * (p - 1) * rows.array().abs().pow(p - 2)).max(1e-6);
  }

 private:
  Potential<double> potential_;
  Eigen::Index likenesses_;
};

/// |z|^p for p below 2, whose curvature is infinite at 0, as (z^2 + rounding^2)^(p / 2).
class KinkedEnergy final : public PriorEnergy {
 public:
  KinkedEnergy(double p, Eigen::Index terms) : p_(p), signs_(Eigen::ArrayXd::Zero(terms)) {}

  bool has_kinks() const override { return true; }

  double evaluate(const Vector& rows, Vector& slopes) const override {
    const Eigen::ArrayXd sizes = sizes_of(rows);
    const Eigen::ArrayXd powers = power(sizes);
    slopes = p_ * powers * rows.array() / sizes.square();
    return powers.sum();
  }

  /// With the rounded sign z / size as an unknown of its own (Chan, Golub and Mulet, 1999). It lags behind a
  /// term that has just left the kink, where the true curvature would send Newton's step far past it.
  Vector curvatures(const Vector& rows) const override {
    const Eigen::ArrayXd sizes = sizes_of(rows);
    return p_ * power(sizes) / sizes.square() *
           (1 - (2 - p_) * signs_ * rows.array() / sizes).max((rounding / sizes).square() + 1e-14);
  }

  void follow(const Vector& from, const Vector& to) override {
    const Eigen::ArrayXd sizes = sizes_of(from);
    const Eigen::ArrayXd before = from.array() / sizes;
    const Eigen::ArrayXd aim = before + (1 - signs_ * before) * (to - from).array() / sizes;
    signs_ = aim.min((signs_ + 1) / 2).max((signs_ - 1) / 2);  // at most halfway to either end
  }

 private:
  Eigen::ArrayXd sizes_of(const Vector& rows) const {
    return (rows.array().square() + rounding * rounding + 1e-200).sqrt();
  }
  Eigen::ArrayXd power(const Eigen::ArrayXd& sizes) const {
    return p_ == 1 ? sizes : (p_ * sizes.log()).exp();
  }

  double p_;
  Eigen::ArrayXd signs_;
};

}  // namespace

const Sparse& likeness_of(const PriorTerms& terms) {
  return terms.proxy.size() > 0 ? terms.proxy : terms.matrix;
}

PriorRows term_rows(const Problem& problem, const Parameters& parameters) {
  const PriorTerms& terms = *problem.prior.terms;
  return {terms.matrix, view(problem.term_offsets()) / parameters.unit, likeness_of(terms)};
}

std::unique_ptr<PriorEnergy> term_energy(const Problem& problem) {
  const Potential<double> potential = problem.prior.potential;
  const Eigen::Index terms = likeness_of(*problem.prior.terms).rows();
  if (potential.shape == Shape::kAbsolute) return std::make_unique<KinkedEnergy>(1, terms);
  if (potential.shape == Shape::kPower && potential.p < 2)
    return std::make_unique<KinkedEnergy>(potential.p, terms);
  return std::make_unique<SmoothEnergy>(potential, terms);
}

}  // namespace jumpwise

// A Laplace or Cauchy difference is Gaussian given a hidden weight w, its precision:
//
//   |z|           1 / w is exponential with mean 2
//   log(1 + z^2)  w is chi-squared with one degree of freedom
//
// The weights are drawn afresh in each sweep and kept in v, and windows and hats then serve as for Helin's
// prior.
#pragma once

#include "jumpwise/kernels/form.hpp"
#include "jumpwise/kernels/work.hpp"

namespace jumpwise::kernels {

/// Inverse Gaussian with mean 1 / |z| and shape 1 (Michael, Schucany and Haas, 1976), in a form that holds at
/// z = 0.
template <class Lane>
JUMPWISE_INLINE Lane laplace_weight(const Lane& z, const Lane& normal, const Lane& uniform) {
  using Real = RealOf<Lane>;
  const Lane size = abs(z);
  const Lane half = Real(0.5) * square(normal) + Real(1e-12);
  const Lane variance = size + half + sqrt(half * (half + Real(2) * size));
  return select(uniform * (variance + size) > variance, variance / square(size), Real(1) / variance);
}

/// A symmetric step of log w that reaches far enough to give birth to an edge, or to remove one.
template <class Lane>
JUMPWISE_INLINE Lane cauchy_weight_step(const Lane& uniform) {
  using Real = RealOf<Lane>;
  const Lane side = Real(2) * uniform - Real(1);
  return side * (Real(6) + Real(10) * square(side));
}

/// Draws the weight of the cell that starts at each of the block's nodes, given u.
template <class Lane>
JUMPWISE_KERNEL void draw_weights(Work<Lane>& work) {
  using Real = RealOf<Lane>;
  const auto& prior = work.space.prior;
  for (int first = 1; first < work.cells(); first += 2) {
    const Four<Lane> uniform = work.random.uniforms();
    const auto set_both = [&](const auto& draw) {
      JUMPWISE_UNROLL
      for (int j = 0; j < 2; ++j) {
        const int i = first + j;
        if (i == work.cells()) break;
        work.v[work.node(i)] =
            work.is_cut(i) ? Lane(prior.edges.slack.least_weight) : draw(work.difference(i, prior.order), j);
      }
    };
    if (prior.potential.shape == Shape::kCauchy) {
      set_both([&](const Lane& z, int j) { return Real(-2) * log(uniform.at[j]) / (Real(1) + square(z)); });
    } else {
      const NormalPair<Lane> normal(uniform.at[2], uniform.at[3]);
      set_both([&](const Lane& z, int j) {
        return laplace_weight(z, j == 0 ? normal.first : normal.second, uniform.at[j]);
      });
    }
  }
}

/// The weights of one window, moved by Metropolis with u integrated out. Cells past the block's end are
/// padding.
template <class Lane, int Size, int Order>
class WeightField {
  using Real = RealOf<Lane>;

 public:
  static constexpr int kOrder = Order;

  JUMPWISE_INLINE explicit WeightField(Work<Lane>& work) : work_(work) {
    for (int i = 0; i < Size; ++i) weights_[i] = i < work.cells() ? work.weight(i) : Lane(1);
  }

  JUMPWISE_INLINE const Lane* weights() const { return weights_; }

  /// Exchanges the weights of cell `first` and the cell Length further on, which moves an edge, and rescales
  /// one.
  template <int Length>
  JUMPWISE_INLINE void move(const Form<Lane, 2, Order>& form, int first) {
    const int last = first + Length;
    if (last >= work_.cells() || work_.is_cut(first) || work_.is_cut(last)) return;
    const Four<Lane> uniform = work_.random.uniforms();
    Lane a = weights_[first];
    Lane b = weights_[last];
    Evidence<Lane> now = evidence(form, a, b);
    const auto exchange = [&](const Lane& chance) {
      const auto taken = attempts_.replace(chance, now, evidence(form, b, a));
      const Lane old_a = a;
      a = select(taken, b, a);
      b = select(taken, old_a, b);
    };
    exchange(uniform.at[0]);

    // Between them, the pairs of four cells rescale every cell.
    Lane& moved = Length == 2 ? b : a;
    const Rescaling proposal = rescale(moved, uniform.at[1]);
    const Evidence<Lane> next =
        Length == 2 ? evidence(form, a, proposal.weight) : evidence(form, proposal.weight, b);
    moved = select(attempts_.replace(uniform.at[2], now, next, {Lane(1), proposal.prior_exponent}),
                   proposal.weight, moved);

    if (work_.space.prior.vetoes()) exchange(uniform.at[3]);  // a palindrome is reversible
    weights_[first] = a;
    weights_[last] = b;
  }

  JUMPWISE_INLINE void store() const {
    for (int i = 0; i < work_.cells(); ++i) work_.v[work_.node(i)] = weights_[i];
    work_.count_moves(attempts_.accepted, attempts_.proposed);
  }

 private:
  struct Rescaling {
    Lane weight;
    Lane prior_exponent;  ///< Twice the change of the log prior density of log w.
  };

  /// A symmetric step of log w.
  JUMPWISE_INLINE Rescaling rescale(const Lane& weight, const Lane& uniform) const {
    const bool cauchy = work_.space.prior.potential.shape == Shape::kCauchy;
    const Lane step = cauchy ? cauchy_weight_step(uniform) : Real(7) * (uniform - Real(0.5));
    const Lane next = weight * exp(step);
    if (cauchy) return {next, step - (next - weight)};
    return {next, Real(-2) * step - (weight - next) / (weight * next)};
  }

  Work<Lane>& work_;
  Lane weights_[Size];
  Attempts<Lane> attempts_;
};

}  // namespace jumpwise::kernels

// The paper's sampler: single-component adaptive Metropolis, here on nodal values.
//
// A blur couples nodes of one colour through the data. So a block pulls its gradient once, and corrects it
// with its Gram matrix for every move made since; a stale gradient would widen the posterior.
#pragma once

#include "jumpwise/kernels/coupling.hpp"
#include "jumpwise/kernels/metropolis.hpp"

namespace jumpwise::kernels {

inline constexpr int kScamNodes = 16;
inline constexpr int kScamHistory = 4;  ///< Numbers a node: the mean and variance of u, then of v.

/// The paper's proposal, whose variance is 2.4 times that of the component's history, plus a little.
template <class Lane>
class ScamProposal {
  using Real = RealOf<Lane>;

 public:
  JUMPWISE_INLINE explicit ScamProposal(const Work<Lane>& work)
      : work_(work),
        history_(work.space.history, work.chain, kScamHistory * work.space.forward.nodes),
        newest_share_(Real(1) / static_cast<Real>(work.clock.sweep + 1)) {}

  /// Each adds the component's value to its history. During burn-in, 1 / `precision` stands for its variance.
  JUMPWISE_INLINE Lane u_sd(int component, const Lane& value, Real precision) const {
    return sd(kScamHistory * component, value, work_.space.scam.least_u_variance, precision);
  }

  JUMPWISE_INLINE Lane v_sd(int component, const Lane& value, Real precision) const {
    return sd(kScamHistory * component + 2, value, work_.space.scam.least_v_variance, precision);
  }

  /// Where the components are the nodes.
  JUMPWISE_INLINE Lane u_sd(int node, Real precision) const { return u_sd(node, work_.u[node], precision); }
  JUMPWISE_INLINE Lane v_sd(int node, Real precision) const { return v_sd(node, work_.v[node], precision); }

 private:
  JUMPWISE_INLINE Lane sd(int slot, const Lane& value, Real least_variance, Real precision) const {
    Lane& mean = history_[slot];
    Lane& variance = history_[slot + 1];
    const Lane surprise = value - mean;
    mean += newest_share_ * surprise;
    variance += newest_share_ * ((Real(1) - newest_share_) * square(surprise) - variance);
    if (work_.clock.sweep < work_.space.scam.burn_in) return Lane(sqrt(Real(2.4) / precision));
    return sqrt(Real(2.4) * variance + least_variance);
  }

  const Work<Lane>& work_;
  Field<Lane> history_;
  Real newest_share_;
};

/// 1 where the move is taken. sums() is its change of the ring's sums, which only a finite q asks for.
template <class Lane, class Sums>
JUMPWISE_INLINE Lane decide(const Work<Lane>& work, Attempts<Lane>& attempts, const Lane& uniform,
                            Evidence<Lane> ratio, const Sums& sums) {
  if (!work.space.prior.coupled()) return indicator<Lane>(attempts.test(uniform, ratio));
  const Coupling<Lane> coupling(work);
  const RingSums<Lane> change = sums();
  ratio.exponent -= RealOf<Lane>(2) * coupling.energy_change(change);
  const Lane taken = indicator<Lane>(attempts.test(uniform, ratio));
  coupling.store(coupling.sums().plus(taken, change));
  return taken;
}

/// Node i of a work item, between its two cells.
template <class Lane>
struct Site {
  JUMPWISE_INLINE Site(const Work<Lane>& work, int i)
      : left_cell(work.cell(i - 1)),
        right_cell(work.cell(i)),
        left_v(work.v[work.node(i - 1)]),
        v(work.v[work.node(i)]),
        right_v(work.v[work.node(i + 1)]),
        left_rise(work.u[work.node(i)] - work.u[work.node(i - 1)]),
        right_rise(work.u[work.node(i + 1)] - work.u[work.node(i)]),
        left_weight(left_cell.weight(left_v + v)),
        right_weight(right_cell.weight(v + right_v)) {
    left_cell.add_line(v_line, left_v, v, 0, 1);
    right_cell.add_line(v_line, v, right_v, 1, 0);
  }

  /// The change of the prior's energy when u moves by t.
  JUMPWISE_INLINE Lane u_change(const Lane& t) const {
    const Lane half = RealOf<Lane>(0.5) * t;
    return t * (left_weight * (half + left_rise) + right_weight * (half - right_rise));
  }

  /// The ratio of densities when v moves by t.
  JUMPWISE_INLINE Evidence<Lane> v_ratio(const Lane& t) const {
    const Lane left = left_cell.weight(left_v + v + t);
    const Lane right = right_cell.weight(v + t + right_v);
    return {(left / left_weight) * (right / right_weight), (left_weight - left) * square(left_rise) +
                                                               (right_weight - right) * square(right_rise) -
                                                               RealOf<Lane>(2) * v_line.at(t)};
  }

  JUMPWISE_INLINE RingSums<Lane> v_sums(const Lane& t) const {
    const Lane left = left_cell.weight(left_v + v + t) - left_weight;
    const Lane right = right_cell.weight(v + t + right_v) - right_weight;
    return {Lane(0), left + right, left * left_rise + right * right_rise};
  }

  Cell<RealOf<Lane>> left_cell, right_cell;
  Lane left_v, v, right_v;
  Lane left_rise, right_rise;
  Lane left_weight, right_weight;
  Parabola<Lane> v_line;
};

/// For Helin's prior. The others' goes through Atoms.
template <class Lane>
class Scam {
  using Real = RealOf<Lane>;

 public:
  JUMPWISE_INLINE explicit Scam(Work<Lane>& work) : work_(work), proposal_(work) {}

  JUMPWISE_INLINE void run() {
    work_.pull([&](int i, const Lane& value) { gradient_[i] = value; });
    JUMPWISE_NO_UNROLL
    for (int colour = 0; colour < 2; ++colour) {
      JUMPWISE_NO_UNROLL
      for (int i = colour; i < work_.block.nodes.count; i += 2) update(i);
    }
    work_.push([&](int i) { return change_[i]; });
    work_.count_moves(attempts_.accepted, attempts_.proposed);
  }

 private:
  /// One proposal for u and one for v, at the block's node i + 1.
  JUMPWISE_INLINE void update(int i) {
    const int node = work_.node(i + 1);
    const Real* gram = work_.space.grams + work_.block.table + i * kScamNodes;
    const Four<Lane> uniform = work_.random.uniforms();
    const NormalPair<Lane> noise(uniform.at[0], uniform.at[1]);
    Site<Lane> site(work_, i + 1);

    const Lane du = noise.first * proposal_.u_sd(node, gram[i] + Real(2));
    const Lane energy = site.u_change(du) + du * (gradient_[i] + Real(0.5) * gram[i] * du);
    const Lane allowed =
        select(work_.space.prior.bounds.excess(work_.u[node] + du) > Lane(0), Lane(0), Lane(1));
    const auto u_sums = [&] {
      return RingSums<Lane>{du, Lane(0), du * (site.left_weight - site.right_weight)};
    };
    const Lane change = change_[i] =
        du * decide(work_, attempts_, uniform.at[2], {allowed, Real(-2) * energy}, u_sums);
    work_.u[node] += change;
    site.left_rise += change;
    site.right_rise -= change;
    JUMPWISE_UNROLL
    for (int j = 0; j < kScamNodes; ++j) gradient_[j] += gram[j] * change;

    const Lane dv = noise.second * proposal_.v_sd(node, site.v_line.curvature);
    work_.v[node] +=
        dv * decide(work_, attempts_, uniform.at[3], site.v_ratio(dv), [&] { return site.v_sums(dv); });
  }

  Work<Lane>& work_;
  ScamProposal<Lane> proposal_;
  Lane gradient_[kScamNodes] = {};
  Lane change_[kScamNodes];
  Attempts<Lane> attempts_;
};

}  // namespace jumpwise::kernels

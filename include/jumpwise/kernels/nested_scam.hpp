// The paper's sampler in the paper's bases: a sweep updates each coefficient of u, coarse to fine, and then
// each of v. The coarse functions reach every node, so one work item does the whole sweep.
#pragma once

#include "jumpwise/kernels/scam.hpp"

namespace jumpwise::kernels {

template <class Lane>
class NestedScam {
  using Real = RealOf<Lane>;

 public:
  JUMPWISE_INLINE explicit NestedScam(Work<Lane>& work)
      : work_(work),
        bases_(work.space.nested),
        prior_(work.space.prior),
        nodes_(work.space.forward.nodes),
        terms_(work.space.terms, work.chain, prior_.terms),
        scratch_(work.nodal(work.space.step)),
        v_coefficients_(work.nodal(work.space.coefficients)),
        proposal_(work) {}

  JUMPWISE_INLINE void run() {
    sweep_u();
    if (prior_.edge_field) sweep_v();
    work_.count_moves(attempts_.accepted, attempts_.proposed);
  }

 private:
  /// Calls update(function, a normal deviate, a uniform one) along a basis.
  template <class Update>
  JUMPWISE_INLINE void for_each_function(const Update& update) {
    for (int pair = 0; pair < bases_.functions; pair += 2) {
      const Four<Lane> uniform = work_.random.uniforms();
      const NormalPair<Lane> noise(uniform.at[0], uniform.at[1]);
      const int end = least(pair + 2, bases_.functions);
      JUMPWISE_NO_UNROLL
      for (int j = pair; j < end; ++j)
        update(j, j == pair ? noise.first : noise.second, j == pair ? uniform.at[2] : uniform.at[3]);
    }
  }

  JUMPWISE_INLINE int next(int node) const { return wrap(node + 1, nodes_); }
  JUMPWISE_INLINE Lane rise(int cell) const { return work_.u[next(cell)] - work_.u[cell]; }
  JUMPWISE_INLINE Lane v_sum(int cell) const { return work_.v[cell] + work_.v[next(cell)]; }
  JUMPWISE_INLINE Lane weight(const Lane& sum) const { return prior_.edges.ordinary.weight(sum); }

  /// The functions' constants are added up, and reach u and the residual only at the end. So a move costs
  /// only as much as its hat is wide.
  JUMPWISE_INLINE void sweep_u() {
    const int constant = bases_.functions;
    lift_slope_ = bases_.responses.dot(constant, work_.residual);
    for_each_function([&](int j, const Lane& normal, const Lane& uniform) { update_u(j, normal, uniform); });
    bases_.responses.add(constant, lift_, work_.residual);
    // Rounding can end a move just past a bound.
    const Lane lower(prior_.bounds.lower);
    const Lane upper(prior_.bounds.upper);
    for (int node = nodes_ - bases_.functions; node < nodes_; ++node)
      work_.u[node] = fmin(fmax(work_.u[node] + lift_, lower), upper);
  }

  JUMPWISE_INLINE void update_u(int j, const Lane& normal, const Lane& uniform) {
    const LiftedHat<Real> function = bases_.u_functions[j];
    // Only the constant's reader would feel the lift, and it comes first.
    const Lane coefficient = bases_.readers.dot(j, work_.u);
    Lane t = normal * proposal_.u_sd(j, coefficient, function.misfit_curvature + function.prior_curvature);

    const Lane slope =
        bases_.responses.dot(j, work_.residual) + function.hat_overlap * lift_ + function.lift * lift_slope_;
    const Lane energy = t * (slope + Real(0.5) * function.misfit_curvature * t) +
                        (prior_.edge_field ? edge_prior_change(j, t) : prior_change(j, t));
    const Lane allowed = prior_.bounds.active() ? within_bounds(j, t) : Lane(1);
    t *= decide(work_, attempts_, uniform, {allowed, Real(-2) * energy}, [&] {
      RingSums<Lane> sums{function.sum * t};
      bases_.effects.for_each(j,
                              [&](int cell, Real step) { sums.tensions += weight(v_sum(cell)) * step * t; });
      return sums;
    });

    bases_.hats.add(j, t, work_.u);
    bases_.responses.add(j, t, work_.residual);
    if (!prior_.edge_field) bases_.effects.add(j, t, terms_);
    lift_ += function.lift * t;
    lift_slope_ += function.overlap * t;
  }

  JUMPWISE_INLINE Lane edge_prior_change(int j, const Lane& t) const {
    const Lane half = Real(0.5) * t;
    Lane change(0);
    bases_.effects.for_each(
        j, [&](int cell, Real step) { change += step * weight(v_sum(cell)) * (rise(cell) + step * half); });
    return t * change;
  }

  JUMPWISE_INLINE Lane prior_change(int j, const Lane& t) const {
    Lane change(0);
    prior_.potential.template with<Lane>([&](const auto& potential) {
      bases_.effects.for_each(j, [&](int term, Real effect) {
        change += potential(terms_[term] + effect * t) - potential(terms_[term]);
      });
    });
    return change;
  }

  /// 1 where the move keeps every node inside, else 0.
  JUMPWISE_INLINE Lane within_bounds(int j, const Lane& t) const {
    const Lane lift = lift_ + bases_.u_functions[j].lift * t;
    Lane worst(0);
    int node = nodes_ - bases_.functions;
    const auto check = [&](const Lane& change) {
      worst = fmax(worst, prior_.bounds.excess(work_.u[node] + change));
    };
    bases_.hats.for_each(j, [&](int under_hat, Real height) {
      for (; node <= under_hat; ++node) check(node < under_hat ? lift : lift + height * t);
    });
    for (; node < nodes_; ++node) check(lift);
    return select(worst > Lane(0), Lane(0), Lane(1));
  }

  JUMPWISE_INLINE void sweep_v() {
    constexpr int kFreshSweeps = 16;  // for which coefficients are carried along, before rounding builds up
    if (work_.clock.sweep % kFreshSweeps == 0) recompute_v_coefficients();
    for (int cell = 0; cell < nodes_; ++cell)
      scratch_[cell] = prior_.edges.ordinary.gain * square(rise(cell));
    for_each_function([&](int j, const Lane& normal, const Lane& uniform) { update_v(j, normal, uniform); });
  }

  /// The basis is orthonormal under v's prior, so a coefficient is that energy's slope along its function.
  JUMPWISE_INLINE void recompute_v_coefficients() {
    for (int node = 0; node < nodes_; ++node) scratch_[node] = Site<Lane>(work_, next(node)).v_line.slope;
    for (int j = 0; j < bases_.functions; ++j) v_coefficients_[j] = bases_.v_functions.dot(j, scratch_);
  }

  JUMPWISE_INLINE void update_v(int j, const Lane& normal, const Lane& uniform) {
    Lane& coefficient = v_coefficients_[j];
    Lane t = normal * proposal_.v_sd(j, coefficient, Real(1));
    Evidence<Lane> ratio = weights_ratio(j, t);
    ratio.exponent -= t * (Real(2) * coefficient + t);
    t *= decide(work_, attempts_, uniform, ratio, [&] {
      RingSums<Lane> sums;
      bases_.v_cell_sums.for_each(j, [&](int cell, Real step) {
        sums =
            sums.plus(weight(v_sum(cell) + step * t) - weight(v_sum(cell)), {Lane(0), Lane(1), rise(cell)});
      });
      return sums;
    });
    bases_.v_functions.add(j, t, work_.v);
    coefficient += t;
  }

  /// The ratio of u's prior densities when v moves by t along a function: the sweep's main cost. Weights are
  /// multiplied for as long as their products stay in range, so it takes few divisions and fewer logarithms.
  JUMPWISE_INLINE Evidence<Lane> weights_ratio(int j, const Lane& t) const {
    constexpr int kCellsToDivide = 4;
    constexpr int kCellsToLog = 32;
    // The weights are taken over their gain, which saves a product a cell.
    const Real least_weight = prior_.edges.ordinary.least_weight / prior_.edges.ordinary.gain;
    Evidence<Lane> ratio{Lane(1), Lane(0)};
    int cells = 0;
    const auto multiply = [&](int first, const Real* steps, auto count) {
      constexpr int kCount = decltype(count)::value;
      Lane before(1);
      Lane after(1);
      Lane exponent(0);
      JUMPWISE_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const int cell = first + i;
        const Lane sum = work_.v[cell] + work_.v[i + 1 < kCount ? cell + 1 : next(cell)];
        const Lane old_weight = square(sum) + least_weight;
        const Lane new_weight = square(sum + steps[i] * t) + least_weight;
        before *= old_weight;
        after *= new_weight;
        exponent += (old_weight - new_weight) * scratch_[cell];
      }
      ratio = {ratio.factor * (after / before), ratio.exponent + exponent};
      cells += kCount;
      if (cells < kCellsToLog) return;
      ratio = {Lane(1), ratio.exponent + log(bounded(ratio.factor))};
      cells = 0;
    };
    bases_.v_cell_sums.template for_each_group<kCellsToDivide>(j, multiply);
    return {Lane(1), ratio.exponent + log(bounded(ratio.factor))};
  }

  /// A factor that overflows comes of a move that its exponent rules out, and must not outweigh that.
  JUMPWISE_INLINE static Lane bounded(const Lane& factor) {
    constexpr Real kMost = sizeof(Real) == sizeof(float) ? 1e37 : 1e300;
    return fmin(fmax(factor, Lane(1 / kMost)), Lane(kMost));
  }

  Work<Lane>& work_;
  const NestedBases<Real>& bases_;
  const Prior<Real>& prior_;
  int nodes_;
  Field<Lane> terms_;
  Field<Lane> scratch_;  ///< In v's sweep, each cell's squared rise, times the weights' gain.
  Field<Lane> v_coefficients_;
  ScamProposal<Lane> proposal_;
  Attempts<Lane> attempts_;
  Lane lift_{};        ///< What u still lacks at every node.
  Lane lift_slope_{};  ///< The misfit's slope along a constant.
};

}  // namespace jumpwise::kernels

// Moves along atoms: fixed directions, which the host chooses and all chains share. They serve any prior that
// is a potential of linear terms. A block pulls its gradient once, and its Gram matrix keeps that up to date.
#pragma once

#include "jumpwise/kernels/line.hpp"
#include "jumpwise/kernels/scam.hpp"

namespace jumpwise::kernels {

inline constexpr int kBlockAtoms = 32;

template <class Lane>
class Atoms {
  using Real = RealOf<Lane>;

 public:
  JUMPWISE_INLINE explicit Atoms(Work<Lane>& work)
      : work_(work), space_(work.space), terms_(space_.terms, work.chain, space_.prior.terms) {}

  /// Each atom's effects have unit length, or there are none.
  JUMPWISE_INLINE void run() {
    sweep([&](int atom, const LineEnergy<Lane>& misfit, Real /*curvature*/) {
      const bool flat = space_.effects.entries(atom) == 0;
      return flat || space_.prior.potential.shape == Shape::kQuadratic ? draw(atom, misfit, flat)
                                                                       : walk(atom, misfit);
    });
  }

  /// The paper's update. Each atom is one node.
  JUMPWISE_INLINE void run_scam() {
    const ScamProposal<Lane> proposal(work_);
    sweep([&](int atom, const LineEnergy<Lane>& misfit, Real precision) {
      const int node = space_.shapes.stretches[space_.shapes.starts[atom]].first;
      space_.effects.for_each(atom, [&](int /*term*/, Real effect) { precision += square(effect); });
      const Four<Lane> uniform = work_.random.uniforms();
      const Lane t = NormalPair<Lane>(uniform.at[0], uniform.at[1]).first * proposal.u_sd(node, precision);
      const Lane energy =
          prior_change(atom, Lane(0), t) + t * (misfit.slope + Real(0.5) * misfit.curvature * t);
      const Lane allowed = select(space_.prior.bounds.excess(work_.u[node] + t) > Lane(0), Lane(0), Lane(1));
      return select(attempts_.test(uniform.at[2], {allowed, Real(-2) * energy}), t, Lane(0));
    });
  }

 private:
  /// step(atom, the misfit along it, that misfit's curvature) says how far to go.
  template <class Step>
  JUMPWISE_INLINE void sweep(const Step& step) {
    const auto [first, count] = work_.block.lines;
    const Field<Lane> scratch = work_.nodal(space_.step);  // first the gradient, then the old u
    work_.pull([&](int i, const Lane& gradient) { scratch[work_.node(i + 1)] = gradient; });
    for (int a = 0; a < count; ++a) slopes_[a] = space_.shapes.dot(first + a, scratch);
    for_each_place(work_.block.nodes, space_.forward.nodes, [&](int node) { scratch[node] = work_.u[node]; });

    JUMPWISE_NO_UNROLL
    for (int a = 0; a < count; ++a) {
      const Real* gram = space_.grams + work_.block.table + a * count;
      const Real curvature = work_.shares() * gram[a];
      const Lane t = step(first + a, {slopes_[a], Lane(curvature)}, curvature);
      const Lane felt = work_.shares() * t;
      for (int b = a + 1; b < count; ++b) slopes_[b] += gram[b] * felt;
      space_.effects.for_each(first + a, [&](int term, Real effect) { terms_[term] += effect * t; });
      space_.shapes.for_each(first + a, [&](int node, Real height) { work_.u[node] += height * t; });
      if (space_.prior.bounds.active()) undo_overshoot(first + a);
    }
    work_.push([&](int i) { return work_.u[work_.node(i + 1)] - scratch[work_.node(i + 1)]; });
    work_.count_moves(attempts_.accepted, attempts_.proposed);
  }

  JUMPWISE_INLINE void undo_overshoot(int atom) const {
    const Bounds<Real> bounds = space_.prior.bounds;
    space_.shapes.for_each(atom,
                           [&](int node, Real /*height*/) { work_.u[node] = bounds.clamp(work_.u[node]); });
  }

  JUMPWISE_INLINE void confine(int atom, Chord<Lane>& chord) const {
    space_.shapes.for_each(
        atom, [&](int node, Real height) { chord.confine(space_.prior.bounds, work_.u[node], height); });
  }

  /// Where the whole energy along the atom is quadratic.
  JUMPWISE_INLINE Lane draw(int atom, const LineEnergy<Lane>& misfit, bool flat) {
    const LineEnergy<Lane> energy{misfit.slope + space_.effects.dot(atom, terms_),
                                  misfit.curvature + Real(flat ? 0 : 1)};
    attempts_.accepted += Real(1);
    ++attempts_.proposed;
    return draw_on_line(energy, work_.random.uniforms(), space_.prior.bounds.active(),
                        [&](Chord<Lane>& chord) { confine(atom, chord); });
  }

  /// A slice takes care of the data and the bounds, and Metropolis of the prior within it. Where the slice is
  /// short the proposal is uniform on it, and otherwise a step of the prior's own size, or now and then far
  /// more.
  JUMPWISE_INLINE Lane walk(int atom, const LineEnergy<Lane>& misfit) {
    Four<Lane> uniform = work_.random.uniforms();
    Chord<Lane> chord(misfit, uniform.at[0]);
    if (space_.prior.bounds.active()) confine(atom, chord);

    Lane t(0);
    constexpr int kCheap = 6;  // terms, for which a second try costs less than the rest of the move
    for (int tries = space_.effects.entries(atom) <= kCheap ? 2 : 1; tries > 0; --tries) {
      const Lane stride =
          Real(1.8) * space_.prior.potential.spread() * fmax(square(Real(0.1) / uniform.at[1]), Lane(1));
      const Lane side = Real(2) * uniform.at[2] - Real(1);
      const Lane step = t + stride * (side + copysign(Lane(Real(0.4)), side));
      const Lane next = select(chord.high - chord.low < Real(3) * stride, chord.at(uniform.at[2]), step);
      const Lane inside = select(fmax(chord.low - next, next - chord.high) > Lane(0), Lane(0), Lane(1));
      t = select(attempts_.test(uniform.at[3], {inside, Real(-2) * prior_change(atom, t, next)}), next, t);
      if (tries > 1) uniform = work_.random.uniforms();
    }
    return t;
  }

  JUMPWISE_INLINE Lane prior_change(int atom, const Lane& from, const Lane& to) const {
    Lane change(0);
    space_.prior.potential.template with<Lane>([&](const auto& potential) {
      space_.effects.for_each(atom, [&](int term, Real effect) {
        change += potential(terms_[term] + effect * to) - potential(terms_[term] + effect * from);
      });
    });
    return change;
  }

  Work<Lane>& work_;
  const Workspace<Real>& space_;
  Field<Lane> terms_;
  Lane slopes_[kBlockAtoms];
  Attempts<Lane> attempts_;
};

}  // namespace jumpwise::kernels

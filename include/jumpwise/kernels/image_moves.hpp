// Moves of an image along atoms, one after another: single pixels, and splines or wavelets that shift whole
// regions. Each pulls its slope from the residual and pushes its step back, so none sees a stale one.
#pragma once

#include <numbers>

#include "jumpwise/kernels/line.hpp"
#include "jumpwise/kernels/metropolis.hpp"
#include "jumpwise/kernels/work.hpp"

namespace jumpwise::kernels {

template <class Lane>
class ImageMoves {
  using Real = RealOf<Lane>;

 public:
  JUMPWISE_INLINE explicit ImageMoves(Work<Lane>& work)
      : work_(work),
        image_(work.space.image),
        prior_(work.space.prior),
        shapes_(work.space.shapes),
        effects_(work.space.effects),
        terms_(work.space.terms, work.chain, prior_.terms),
        hidden_(work.space.hidden, work.chain, prior_.terms) {}

  /// An exact draw along each atom, given the hidden terms.
  JUMPWISE_INLINE void draw() {
    sweep([&](int atom, const LineEnergy<Lane>& misfit) {
      const LineEnergy<Lane> energy = with_weights(atom, misfit);
      if (!confined()) return (next_normal() * sqrt(energy.curvature) - energy.slope) / energy.curvature;
      const Chord<Lane> chord = slice(atom, energy);
      return chord.at(next_uniform());
    });
    count_all_taken();
  }

  /// Over-relaxation: to the point opposite, which is as likely. A pixel keeps its excess, so a smooth
  /// disturbance travels as a wave where draws would only let it diffuse.
  JUMPWISE_INLINE void mirror() {
    sweep([&](int atom, const LineEnergy<Lane>& misfit) {
      const LineEnergy<Lane> energy = with_weights(atom, misfit);
      if (!confined()) return Real(-2) * energy.slope / energy.curvature;
      const Chord<Lane> chord = slice(atom, energy);
      return chord.low + chord.high;
    });
    count_all_taken();
  }

  /// Under Cauchy's prior a pixel at an edge belongs to one side or the other, and its weights hold it there.
  /// So with those integrated out, it proposes to bring one of its terms to near 0.
  JUMPWISE_INLINE void leap() {
    Attempts<Lane> attempts;
    sweep([&](int atom, const LineEnergy<Lane>& misfit) {
      const Four<Lane> uniform = work_.random.uniforms();
      const Lane angle = std::numbers::pi_v<Real> * (uniform.at[0] - Real(0.5));
      const Lane t = step_to(atom, sin(angle) / cos(angle), uniform.at[1]);
      Evidence<Lane> ratio = leap_ratio(atom, t);
      ratio.exponent -= t * (Real(2) * misfit.slope + misfit.curvature * t);
      ratio.factor = select(prior_.bounds.excess(work_.u[atom] + t) > Lane(0), Lane(0), ratio.factor);
      return select(attempts.test(uniform.at[2], ratio), t, Lane(0));
    });
    work_.count_moves(attempts.accepted, attempts.proposed);
  }

  /// Adds what the block's pixels contribute to the residual.
  JUMPWISE_INLINE void project() const {
    for_each_atom([&](int pixel, const Stencils& responses, int column, const Field<Lane>& residual) {
      responses.add(column, image_.gain * work_.u[pixel], residual);
    });
  }

 private:
  /// Calls visit(atom, a table with its response, its column there, the residual that it meets).
  template <class Visit>
  JUMPWISE_INLINE void for_each_atom(const Visit& visit) const {
    const int pixels = work_.space.forward.nodes;
    const int rows = work_.space.forward.rows;
    const Span strip = work_.block.rows;
    const Field<Lane> lines(work_.space.lines, work_.chain, 2 * rows);
    for (int line = strip.first; line < strip.first + strip.count; ++line) {
      const int place = image_.lines.columns[line].first;
      lines[place] = lines[rows + place] = image_.lines.dot(line, work_.residual);
    }

    const Stencils of_pixels = strip.count > 0 ? image_.pixels_on_lines : image_.pixels;
    const Field<Lane> residual = strip.count > 0 ? lines : work_.residual;
    const auto [first, count] = work_.block.lines;
    JUMPWISE_NO_UNROLL
    for (int turn = first; turn < first + count; ++turn) {
      const int atom = image_.order[turn];
      visit(atom, atom < pixels ? of_pixels : image_.regions, atom < pixels ? atom : atom - pixels, residual);
    }

    for (int line = strip.first; line < strip.first + strip.count; ++line) {
      const int place = image_.lines.columns[line].first;
      image_.lines.add(line, lines[place] - lines[rows + place], work_.residual);
    }
  }

  /// step(atom, the misfit along it) says how far to go.
  template <class Step>
  JUMPWISE_INLINE void sweep(const Step& step) {
    const Field<Lane> u = work_.u;
    const bool bounded = prior_.bounds.active();
    for_each_atom([&](int atom, const Stencils responses, int column, const Field<Lane> residual) {
      const Real curvature = square(image_.gain) * static_cast<Real>(responses.columns[column].squared_norm);
      const Lane t = step(atom, {image_.gain * responses.dot(column, residual), Lane(curvature)});
      responses.add(column, image_.gain * t, residual);
      effects_.for_each(atom, [&](int term, Real effect) { terms_[term] += effect * t; });
      shapes_.for_each(atom, [&](int node, Real height) {
        const Lane moved = u[node] + height * t;
        u[node] = bounded ? prior_.bounds.clamp(moved) : moved;
      });
    });
  }

  JUMPWISE_INLINE bool boxed() const { return prior_.potential.shape == Shape::kPower; }
  JUMPWISE_INLINE bool confined() const { return boxed() || prior_.bounds.active(); }

  JUMPWISE_INLINE LineEnergy<Lane> with_weights(int atom, LineEnergy<Lane> energy) const {
    if (boxed()) return energy;
    const bool weighted = prior_.potential.shape != Shape::kQuadratic;
    effects_.for_each(atom, [&](int term, Real effect) {
      const Lane pull = weighted ? effect * hidden_[term] : Lane(effect);
      energy.slope += pull * terms_[term];
      energy.curvature += pull * effect;
    });
    return energy;
  }

  JUMPWISE_INLINE Chord<Lane> slice(int atom, const LineEnergy<Lane>& energy) {
    Chord<Lane> chord(energy, next_uniform());
    if (prior_.bounds.active())
      shapes_.for_each(atom,
                       [&](int node, Real height) { chord.confine(prior_.bounds, work_.u[node], height); });
    if (boxed())
      effects_.for_each(atom, [&](int term, Real effect) {
        chord.confine(-hidden_[term] - terms_[term], hidden_[term] - terms_[term], effect);
      });
    return chord;
  }

  /// The step that brings a term to `target`. `pick` chooses among those that the atom changes.
  JUMPWISE_INLINE Lane step_to(int atom, const Lane& target, const Lane& pick) const {
    Real choices = 0;
    effects_.for_each(atom, [&](int /*term*/, Real effect) { choices += effect != 0 ? 1 : 0; });
    Lane t(0);
    Real passed = 0;
    effects_.for_each(atom, [&](int term, Real effect) {
      if (effect == 0) return;
      t = select(choices * pick > Lane(passed), (target - terms_[term]) * (1 / effect), t);
      passed += 1;
    });
    return t;
  }

  /// Of the prior, and of the mixture that step_to() draws from. An atom lists both terms of a pair.
  JUMPWISE_INLINE Evidence<Lane> leap_ratio(int atom, const Lane& t) const {
    Lane back(0);
    Lane forth(0);
    Lane exponent(0);
    Lane before(1);
    Lane after(1);
    effects_.for_each(atom, [&](int term, Real effect) {
      const Lane from = square(terms_[term]);
      const Lane to = square(terms_[term] + effect * t);
      back += abs(effect) / (Real(1) + from);
      forth += abs(effect) / (Real(1) + to);
      before += from;
      after += to;
      if (prior_.is_paired(term) && term % 2 == 0) return;
      exponent += Real(2) * prior_.power_of(term) * log(before / after);
      before = after = Lane(1);
    });
    return {square(back / forth), exponent};
  }

  JUMPWISE_INLINE void count_all_taken() const {
    work_.count_moves(Lane(static_cast<Real>(work_.block.lines.count)), work_.block.lines.count);
  }

  /// A block asks for only one of these two kinds.
  JUMPWISE_INLINE Lane next_uniform() {
    if (left_ == 0) restock(work_.random.uniforms());
    return take();
  }

  JUMPWISE_INLINE Lane next_normal() {
    if (left_ == 0) restock(work_.random.normals());
    return take();
  }

  JUMPWISE_INLINE void restock(const Four<Lane>& numbers) {
    stock_ = numbers;
    left_ = 4;
  }

  /// By shifting, since a variable index would put the stock in a GPU's slow memory.
  JUMPWISE_INLINE Lane take() {
    const Lane first = stock_.at[0];
    stock_ = {{stock_.at[1], stock_.at[2], stock_.at[3], first}};
    --left_;
    return first;
  }

  Work<Lane>& work_;
  // Copies, which no store to a lane can be thought to change.
  const ImageAtoms<Real> image_;
  const Prior<Real> prior_;
  const SparseLines<Real> shapes_;
  const SparseLines<Real> effects_;
  Field<Lane> terms_;
  Field<Lane> hidden_;
  Four<Lane> stock_{};
  int left_ = 0;
};

}  // namespace jumpwise::kernels

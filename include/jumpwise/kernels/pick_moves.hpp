// Metropolis on the weights of picked cells, with their differences integrated out. The picks lie far apart,
// so exchanging two weights carries an edge across many cells in one move.
//
// Which cell a run has picked is part of the state. So the density has the odds of that pick as a factor.
#pragma once

#include "jumpwise/kernels/coarse_cell.hpp"
#include "jumpwise/kernels/edge_moves.hpp"
#include "jumpwise/kernels/weight_moves.hpp"

namespace jumpwise::kernels {

/// A pick's weight as a function of one value: the sum of the edge field at its nodes, or under the Cauchy
/// prior the weight itself.
template <class Lane>
class Pick {
  using Real = RealOf<Lane>;
  using State = CoarseState<Lane>;

 public:
  /// Its chance is the proposal's density there, over that at the old value.
  struct Proposal {
    Lane value;
    Lane chance;
  };

  JUMPWISE_INLINE Pick(const Work<Lane>& work, const CoarseCell& cell)
      : prior_(work.space.prior), state_(work, cell) {}

  JUMPWISE_INLINE Lane movable() const { return state_[State::kMovable]; }

  JUMPWISE_INLINE Lane value() const {
    return prior_.edge_field ? state_[State::kSum] + state_[State::kShift] : state_[State::kWeight];
  }

  JUMPWISE_INLINE Lane weight(const Lane& value) const {
    if (!prior_.edge_field) return value;
    return select(movable() > Lane(0), prior_.edges.ordinary.weight(value), state_[State::kWeight]);
  }

  /// All of the density that depends on the value but the pick's own difference. A Cauchy weight's is in its
  /// logarithm.
  JUMPWISE_INLINE Evidence<Lane> density(const Lane& value) const {
    Lane others = state_[State::kOthers];
    Evidence<Lane> result{value, -value};
    if (prior_.edge_field) {
      const Lane shift = value - state_[State::kSum];
      result = {Lane(1), Real(-2) * line().at(shift)};
      for (int side = 0; side < 2; ++side) {
        const Lane beside = prior_.edges.ordinary.weight(state_[State::kSideSums + side] + Real(0.5) * shift);
        others += Real(1) / beside;
        result.factor *= beside;
        result.exponent -= beside * state_[State::kSideSquares + side];
      }
    }
    result.factor = result.factor / square(Real(1) + weight(value) * others);
    return result;
  }

  JUMPWISE_INLINE Proposal propose(const Lane& value, const Lane& uniform) const {
    if (!prior_.edge_field) return {value * exp(cauchy_weight_step(uniform)), Lane(1)};
    const Lane sum = state_[State::kSum];
    const EdgeProposal<Lane> proposal(prior_.edges, line(), -sum, -sum);
    const Lane shift = proposal.draw(uniform);
    return {sum + shift, proposal.density(shift) / proposal.density(value - sum)};
  }

  JUMPWISE_INLINE void store(const Lane& value) const {
    if (prior_.edge_field) state_[State::kShift] = value - state_[State::kSum];
    state_[State::kWeight] = weight(value);
  }

 private:
  JUMPWISE_INLINE Parabola<Lane> line() const {
    const Real flat[4] = {};
    return {state_[State::kSlope], prior_.edges.ordinary.shift_line(flat).curvature};
  }

  const Prior<Real>& prior_;
  State state_;
};

/// The weights of a window of coarse cells. Ramps' do not move. Cells past the block's end are padding.
template <class Lane, int Size, int Order>
class CoarseField {
  using Real = RealOf<Lane>;

 public:
  static constexpr int kOrder = Order;

  JUMPWISE_INLINE explicit CoarseField(Work<Lane>& work)
      : work_(work),
        cells_(work.space.coarse.cells + work.block.lines.first),
        count_(work.block.lines.count) {
    for (int i = 0; i < Size; ++i)
      weights_[i] = i < count_ ? CoarseState<Lane>(work, cells_[i])[CoarseState<Lane>::kWeight] : Lane(1);
    for (int i = 0; i < count_ && cells_->pick; ++i) values_[i] = pick(i).value();
  }

  JUMPWISE_INLINE const Lane* weights() const { return weights_; }

  template <int Length>
  JUMPWISE_INLINE void move(const Form<Lane, 2, Order>& form, int first) {
    // Between them, the pairs of four cells make a proposal for every cell.
    const int last = first + Length;
    if (cells_->pick && last < count_) move(form, Length == 2 ? last : first, Length == 2 ? first : last);
  }

  /// Where the move `stands`.
  JUMPWISE_INLINE void store(const Lane& stands) const {
    for (int i = 0; i < count_ && cells_->pick; ++i)
      pick(i).store(select(stands > Lane(0), values_[i], pick(i).value()));
    work_.count_moves(attempts_.accepted, attempts_.proposed);
  }

 private:
  JUMPWISE_INLINE Pick<Lane> pick(int i) const { return {work_, cells_[i]}; }

  /// Cell `one` gets the proposal.
  JUMPWISE_SHARED void move(const Form<Lane, 2, Order>& form, int one, int other) {
    const Pick<Lane> a = pick(one);
    const Pick<Lane> b = pick(other);
    Lane& of_a = values_[one];
    Lane& of_b = values_[other];
    const auto likelihood = [&](const Lane& for_a, const Lane& for_b) {
      const Lane weights[] = {a.weight(for_a), b.weight(for_b)};
      return evidence(form, weights[one < other ? 0 : 1], weights[one < other ? 1 : 0]);
    };
    Evidence<Lane> now = likelihood(of_a, of_b);
    // The three ratios are formed apart, since their densities' product could underflow.
    const auto attempt = [&](const Lane& for_a, const Lane& for_b, const Lane& allowed, const Lane& chance) {
      Evidence<Lane> own = (a.density(for_a) / a.density(of_a)) * (b.density(for_b) / b.density(of_b));
      own.factor *= allowed;
      const auto taken = attempts_.replace(chance, now, likelihood(for_a, for_b), own);
      const Lane new_b = select(taken, for_b, of_b);
      of_a = select(taken, for_a, of_a);
      of_b = new_b;
    };

    const Four<Lane> uniform = work_.random.uniforms();
    // Exchange, propose, and under a veto exchange again: a palindrome is reversible.
    const int turns = work_.space.prior.vetoes() ? 3 : 2;
    JUMPWISE_NO_UNROLL
    for (int turn = 0; turn < turns; ++turn) {
      if (turn == 1) {
        const auto [value, chance] = a.propose(of_a, uniform.at[3]);
        attempt(value, of_b, a.movable(), chance * uniform.at[turn]);
      } else {
        attempt(of_b, of_a, a.movable() * b.movable(), uniform.at[turn]);
      }
    }
    weights_[one] = a.weight(of_a);
    weights_[other] = b.weight(of_b);
  }

  Work<Lane>& work_;
  const CoarseCell* cells_;
  int count_;
  Lane values_[Size];
  Lane weights_[Size];
  Attempts<Lane> attempts_;
};

}  // namespace jumpwise::kernels

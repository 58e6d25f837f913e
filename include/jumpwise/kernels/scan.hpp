// The heart of a window: it moves the cells' weights with their differences integrated out, and then draws
// the differences afresh.
#pragma once

#include "jumpwise/kernels/form.hpp"
#include "jumpwise/kernels/work.hpp"

namespace jumpwise::kernels {

/// `Weights` is an EdgeField, a WeightField or a CoarseField.
template <class Lane, class Weights>
class Scan {
  static constexpr int kOrder = Weights::kOrder;
  using Tie = Tied<Lane, kOrder>;

 public:
  JUMPWISE_INLINE explicit Scan(Work<Lane>& work) : field(work), work_(work) {}

  /// visit_root(draw) must call visit() on the form of all `size` cells, with nothing spent.
  template <class VisitRoot>
  JUMPWISE_INLINE void run(int size, const VisitRoot& visit_root) {
    JUMPWISE_NO_UNROLL
    for (int i = 0; i < size; i += 4) {
      const Four<Lane> noise = work_.random.normals();
      for (int j = 0; j < 4; ++j) differences[i + j] = noise.at[j];
    }
    // A veto needs a reversible move, and a scan is one when its mirror image goes before it.
    for (int pass = work_.space.prior.vetoes() ? 0 : 1; pass < 2; ++pass) {
      backwards_ = pass == 0;
      visit_root(!backwards_);
    }
  }

  /// Moves the weights in each half of the form's cells, with the other half integrated out afresh. The last
  /// descent holds a factor of the final weights, so with `draw` it also turns the noise into differences,
  /// and returns the force that closes the gap.
  template <int Size, class Matrix>
  JUMPWISE_SHARED Tie visit(const Form<Lane, Size, kOrder, Matrix>& form, int first, bool draw,
                            const Tie& spent) {
    constexpr int kHalf = Size / 2;
    const Lane* weights = field.weights() + first;
    Lane* noise = differences + first;
    Elimination<Lane, kHalf, kHalf, kOrder> elimination;
    Form<Lane, kHalf, kOrder> rest;
    Tie force{};
    if constexpr (Size == 4) {
      move_pairs(form, first);
      if (!draw) return force;
      elimination.reduce(form, weights, [](int e) { return e; }, [](int k) { return kHalf + k; }, rest);
      force = draw_pair(rest, weights + kHalf, elimination.gap_after(spent, noise), noise + kHalf);
    } else {
      JUMPWISE_NO_UNROLL
      for (int turn = 0; turn < Size; turn += kHalf) {
        const int kept = backwards_ ? kHalf - turn : turn;
        const int gone = kHalf - kept;
        elimination.reduce(
            form, weights, [&](int e) { return gone + e; }, [&](int k) { return kept + k; }, rest);
        const bool last = draw && gone == 0;
        force = visit(rest, first + kept, last, last ? elimination.gap_after(spent, noise) : spent);
      }
    }
    if (draw) elimination.draw(noise, noise + kHalf, force);
    return force;
  }

  Weights field;
  Lane differences[kWindowCells];  ///< The caller's scratch before run(), then noise, then the new ones.

 private:
  /// Every pair of four cells: the single nodes red then black, then the longer runs.
  JUMPWISE_INLINE void move_pairs(const Form<Lane, 4, kOrder>& form, int first) {
    JUMPWISE_NO_UNROLL
    for (int turn = 0; turn < 6; ++turn) {
      const int pair = backwards_ ? 5 - turn : turn;
      if (pair == 0) move_pair<0, 1>(form, first);
      if (pair == 1) move_pair<2, 3>(form, first);
      if (pair == 2) move_pair<1, 2>(form, first);
      if (pair == 3) move_pair<0, 2>(form, first);
      if (pair == 4) move_pair<1, 3>(form, first);
      if (pair == 5) move_pair<0, 3>(form, first);
    }
  }

  template <int A, int B>
  JUMPWISE_INLINE void move_pair(const Form<Lane, 4, kOrder>& form, int first) {
    const auto others = [](int e) {
      const int past_a = e + static_cast<int>(e >= A);
      return past_a + static_cast<int>(past_a >= B);
    };
    Elimination<Lane, 2, 2, kOrder> elimination;
    Form<Lane, 2, kOrder> pair;
    elimination.reduce(form, field.weights() + first, others, [](int k) { return k == 0 ? A : B; }, pair);
    field.template move<B - A>(pair, first + A);
  }

  Work<Lane>& work_;
  bool backwards_ = false;
};

}  // namespace jumpwise::kernels

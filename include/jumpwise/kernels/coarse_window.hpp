// A window of coarse cells. Their shapes differ from chain to chain, and so do its Gram matrix and its ties.
//
// A cell's difference changes u from its shape up to the window's end: by a step, or at order 2 by a kink.
// The hinge, one cell for each order, undoes what would arrive there.
#pragma once

#include "jumpwise/kernels/pick_moves.hpp"
#include "jumpwise/kernels/scan.hpp"

namespace jumpwise::kernels {

template <class Lane, int Order>
class CoarseWindow {
  using Real = RealOf<Lane>;
  using State = CoarseState<Lane>;

 public:
  JUMPWISE_INLINE explicit CoarseWindow(Work<Lane>& work)
      : work_(work),
        cells_(work.space.coarse.cells + work.block.lines.first),
        count_(work.block.lines.count),
        hinge_(work.block.pivot),
        scan_(work) {}

  JUMPWISE_INLINE void run() {
    pull();
    scan_.run(kWindowCells, [&](bool draw) { scan_.visit(form_, 0, draw, {}); });
    push();
  }

 private:
  static constexpr int kRowsAtOnce = 4;

  JUMPWISE_INLINE State state(int i) const { return {work_, cells_[i]}; }

  /// What a row of cell i sees of a lift of its nodes, or with `power` 1 of a slope across them.
  JUMPWISE_INLINE Real moment(int i, int power, int depth) const {
    return work_.space.coarse.moments[cells_[i].moments + power * cells_[i].rows.count + depth];
  }

  /// How much of each of the hinge's differences undoes one of cell i's.
  JUMPWISE_INLINE void find_ties() {
    if constexpr (Order == 1) {
      for (int i = 0; i < count_; ++i) form_.tie[i] = {{Lane(1)}};
    } else {
      Lane* places = scan_.differences;
      for (int i = 0, end = 0; i < count_; ++i) {
        end += cells_[i].cells;
        places[i] = static_cast<Real>(end) - state(i)[State::kLever];
      }
      for (int i = 0; i < count_; ++i) {
        const Lane along = (places[i] - places[hinge_]) / (places[hinge_ + 1] - places[hinge_]);
        form_.tie[i] = {{Real(1) - along, along}};
      }
    }
  }

  /// Sets what a row sees of each cell's difference.
  JUMPWISE_INLINE void look(int row, Lane* seen) const {
    Real of_lift = 0;  // of all the nodes after cell i, and of a slope across them
    Real of_slope = 0;
    for (int i = count_ - 1; i >= 0; --i) {
      if constexpr (Order == 1) {
        seen[i] = Lane(of_lift);
      } else {
        seen[i] = of_lift * state(i)[State::kLever] + of_slope;
        of_slope += of_lift * static_cast<Real>(cells_[i].cells);
      }
      const ShapeResponse<Lane> response(work_, cells_[i]);
      const int depth = response.depth(row);
      if (depth >= cells_[i].rows.count) continue;
      seen[i] += response.at(depth);
      of_lift += moment(i, 0, depth);
      if constexpr (Order == 2) of_slope += moment(i, 1, depth);
    }
    Tied<Lane, Order> of_hinge;
    for (int t = 0; t < Order; ++t) of_hinge.at[t] = seen[hinge_ + t];
    for (int i = 0; i < count_; ++i) seen[i] -= form_.tie[i].dot(of_hinge);
  }

  /// Finds the window's form, expanded about differences of zero.
  JUMPWISE_SHARED void pull() {
    find_ties();
    const Span rows = work_.block.rows;
    for (int done = 0; done < rows.count; done += kRowsAtOnce) {
      Lane seen[kRowsAtOnce][kWindowCells];
      Lane residuals[kRowsAtOnce] = {};
      for (int r = 0; r < kRowsAtOnce; ++r) {
        if (done + r < rows.count) {
          const int row = wrap(rows.first + done + r, work_.space.forward.rows);
          look(row, seen[r]);
          residuals[r] = work_.residual[row];
        } else {
          for (int i = 0; i < count_; ++i) seen[r][i] = Lane(0);
        }
      }
      add_rows(seen, residuals);
    }
    for (int i = 0; i < count_; ++i) {
      scan_.differences[i] = state(i)[State::kDifference];
      form_.gap.add(scan_.differences[i], form_.tie[i]);
    }
    form_.expand_about_zero(scan_.differences, count_, kWindowCells);
  }

  JUMPWISE_INLINE void add_rows(const Lane (&seen)[kRowsAtOnce][kWindowCells], const Lane* residuals) {
    for (int p = 0; p < count_; ++p) {
      Lane own[kRowsAtOnce];
      JUMPWISE_UNROLL
      for (int r = 0; r < kRowsAtOnce; ++r) {
        own[r] = work_.shares() * seen[r][p];
        form_.pull[p] += own[r] * residuals[r];
      }
      for (int q = 0; q <= p; ++q) {
        Lane sum = form_.matrix[triangle(p) + q];
        JUMPWISE_UNROLL
        for (int r = 0; r < kRowsAtOnce; ++r) sum += own[r] * seen[r][q];
        form_.matrix[triangle(p) + q] = sum;
      }
    }
  }

  /// Leaves each cell's change for the prolongation, and moves the residual along.
  JUMPWISE_SHARED void push() {
    Lane* changes = scan_.differences;
    Tied<Lane, Order> undone{};
    for (int i = 0; i < count_; ++i) {
      changes[i] -= state(i)[State::kDifference];
      if (i < hinge_ || i >= hinge_ + Order) undone.add(-changes[i], form_.tie[i]);
    }
    for (int t = 0; t < Order; ++t) changes[hinge_ + t] = undone.at[t];
    const Lane stands = Order == 1 && work_.space.prior.bounds.active() ? within_bounds(changes) : Lane(1);
    scan_.field.store(stands);

    Lane lift(0);
    Lane slope(0);
    for (int i = 0; i < count_; ++i) {
      // The last node stays where it is, to the bit.
      const Lane change = Order == 1 && i + 1 == count_ ? -lift : stands * changes[i];
      state(i)[State::kLift] = lift;
      state(i)[State::kTilt] = slope;
      state(i)[State::kChange] = change;
      const ShapeResponse<Lane> response(work_, cells_[i]);
      int depth = 0;
      for_each_place(cells_[i].rows, work_.space.forward.rows, [&](int row) {
        Lane sum = lift * moment(i, 0, depth) + change * response.at(depth);
        if constexpr (Order == 2) sum += slope * moment(i, 1, depth);
        work_.residual[row] += sum;
        ++depth;
      });
      lift += slope * static_cast<Real>(cells_[i].cells) + change * state(i)[State::kLever];
      if constexpr (Order == 2) slope += change;
    }
  }

  /// 1 where picks that change so keep u within its bounds.
  JUMPWISE_INLINE Lane within_bounds(const Lane* changes) const {
    Lane excess(0);
    Lane lift(0);
    for (int i = 0; i < count_; ++i) {
      for (const int room : {State::kLeftRoom, State::kRightRoom}) {
        if (room == State::kRightRoom) lift += changes[i];
        excess = fmax(excess, fmax(lift - state(i)[room], -lift - state(i)[room + 1]));
      }
    }
    return select(excess > Lane(0), Lane(0), Lane(1));
  }

  Work<Lane>& work_;
  const CoarseCell* cells_;
  int count_;
  int hinge_;
  Form<Lane, kWindowCells, Order> form_{};
  Scan<Lane, CoarseField<Lane, kWindowCells, Order>> scan_;
};

}  // namespace jumpwise::kernels

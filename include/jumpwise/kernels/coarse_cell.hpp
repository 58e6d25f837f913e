// Moves on a coarse grid. A coarse cell is a run of cells whose net difference changes along one shape, which
// rises from 0 to 1 across the run and differs from chain to chain:
//
//   a ramp  rises in each cell in proportion to 1 / weight, and so takes up the variance of the whole run;
//   a pick  is a step at one cell, drawn with those odds. That is the run's edge if it has one.
//
// One launch finds the shapes and what the data see of them, windows then move the coarse cells as they do
// the fine ones, and a last launch applies their change to u and v. Only the first and the last visit nodes,
// so the whole costs O(N), and no work item is long.
#pragma once

#include "jumpwise/kernels/metropolis.hpp"
#include "jumpwise/kernels/work.hpp"

namespace jumpwise::kernels {

/// What a chain keeps of a coarse cell between those launches.
template <class Lane>
class CoarseState {
 public:
  enum Entry {
    kDifference,  ///< Of u, along the shape.
    kWeight,      ///< That difference's precision.
    kLever,       ///< How far a change of 1 moves u at the last node.
    kLift,        ///< The change of u at the first node, of its slope there, and of the difference.
    kTilt,
    kChange,
    kMovable,   ///< 1 if the weight may move, which takes a pick. The entries below are only a pick's.
    kOthers,    ///< The summed variance of the run's cells whose weights stay.
    kLeftRoom,  ///< How far u may rise before the pick, and then how far it may fall.
    kLeftRoomBelow,
    kRightRoom,  ///< The same after it.
    kRightRoomBelow,
    kSum,       ///< Of the edge field at the pick's two nodes, as it was.
    kShift,     ///< That sum's change since. The two nodes share it equally.
    kSlope,     ///< Of the field's energy along that shift.
    kSideSums,  ///< kSum of the cell before the pick, and then of the one after.
    kSumAfter,
    kSideSquares,  ///< Likewise, their squared differences.
    kSquareAfter,
    kEntries
  };

  JUMPWISE_INLINE CoarseState(const Work<Lane>& work, const CoarseCell& cell)
      : entries_(Field<Lane>(work.space.coarse_states, work.chain, work.space.coarse.slots * kEntries)
                     .from(cell.slot * kEntries)) {}

  JUMPWISE_INLINE Lane& operator[](int entry) const { return entries_[entry]; }

 private:
  Field<Lane> entries_;
};

/// A times a coarse cell's shape, on the rows of that cell.
template <class Lane>
class ShapeResponse {
 public:
  JUMPWISE_INLINE ShapeResponse(const Work<Lane>& work, const CoarseCell& cell)
      : values_(Field<Lane>(work.space.coarse_responses, work.chain, work.space.coarse.responses)
                    .from(cell.response)),
        rows_(work.space.forward.rows),
        turn_(rows_ - cell.rows.first) {}

  /// A row's place among the cell's, which is past their count if it is not one of them.
  JUMPWISE_INLINE int depth(int row) const { return wrap(row + turn_, rows_); }
  JUMPWISE_INLINE Lane& at(int depth) const { return values_[depth]; }
  JUMPWISE_INLINE Lane& operator[](int row) const { return at(depth(row)); }

 private:
  Field<Lane> values_;
  int rows_;
  int turn_;
};

/// The work item is one coarse cell. Its shape lies in the chain's scratch, each cell's at that cell's second
/// node.
template <class Lane>
class Coarsening {
  using Real = RealOf<Lane>;
  using State = CoarseState<Lane>;

 public:
  JUMPWISE_INLINE explicit Coarsening(Work<Lane>& work)
      : work_(work),
        cell_(work.space.coarse.cells[work.block.lines.first]),
        state_(work, cell_),
        step_(work.nodal(work.space.step)),
        cells_(work.cells()),
        order_(work.space.prior.order) {}

  JUMPWISE_INLINE void coarsen() {
    Lane variance(0);
    for (int i = 0; i < cells_; ++i) shape(i + 1) = variance += Real(1) / work_.weight(i);
    state_[State::kLift] = state_[State::kTilt] = state_[State::kChange] = Lane(0);
    if (cell_.pick)
      pick(variance);
    else
      ramp(variance);

    const ShapeResponse<Lane> response(work_, cell_);
    for (int depth = 0; depth < cell_.rows.count; ++depth) response.at(depth) = Lane(0);
    Lane height(0);
    work_.space.forward.push({work_.node(order_), cells_}, response,
                             [&](int i) { return climb(height, i + 1); });
    state_[State::kLever] = height;
  }

  JUMPWISE_INLINE void prolong() const {
    const Lane lift = state_[State::kLift];
    const Lane tilt = state_[State::kTilt];
    const Lane change = state_[State::kChange];
    Lane height(0);
    for (int i = 1; i <= cells_; ++i)
      work_.u[wrap(work_.node(i) + order_ - 1, work_.space.forward.nodes)] +=
          lift + tilt * static_cast<Real>(i) + change * climb(height, i);
    if (!cell_.pick) return;

    if (work_.space.prior.edge_field) {
      const Lane half = Real(0.5) * state_[State::kShift];
      for (int i = 1; i < cells_; ++i) work_.v[work_.node(i)] += half * (picked(i - 1) + picked(i));
    } else {
      const Lane weight = state_[State::kWeight];
      for (int i = 0; i < cells_; ++i)
        work_.v[work_.node(i)] = select(picked(i) > Lane(0), weight, work_.v[work_.node(i)]);
    }
  }

 private:
  JUMPWISE_INLINE Lane& shape(int i) const { return step_[work_.node(i)]; }

  /// Takes `height` on to how far a change of 1 moves the last node of cell i - 1. At order 2 the shape is
  /// that of u's slope.
  JUMPWISE_INLINE Lane climb(Lane& height, int i) const {
    return height = order_ == 1 ? shape(i) : height + shape(i);
  }

  /// 1 if cell i is the pick, else 0.
  JUMPWISE_INLINE Lane picked(int i) const {
    if (i < 0 || i >= cells_) return Lane(0);
    return i == 0 ? shape(1) : shape(i + 1) - shape(i);
  }

  JUMPWISE_INLINE void ramp(const Lane& variance) const {
    const Lane weight = state_[State::kWeight] = Real(1) / variance;
    for (int i = 1; i < cells_; ++i) shape(i) *= weight;
    shape(cells_) = Lane(1);
    state_[State::kDifference] = order_ == 1 ? work_.u[work_.node(cells_)] - work_.u[work_.node(0)]
                                             : work_.difference(cells_, 1) - work_.difference(0, 1);
  }

  JUMPWISE_INLINE void pick(const Lane& variance) {
    const Lane threshold = variance * work_.random.uniforms().at[0];
    for (int i = 1; i < cells_; ++i) shape(i) = indicator<Lane>(shape(i) > threshold);
    shape(cells_) = Lane(1);

    const bool field = work_.space.prior.edge_field;
    Lane weight(0);
    Lane difference(0);
    Lane others(0);
    for (int i = 0; i < cells_; ++i) {
      weight += picked(i) * work_.weight(i);
      difference += picked(i) * work_.difference(i, order_);
      others += (Real(1) - (field ? picked(i - 1) + picked(i) + picked(i + 1) : picked(i))) / work_.weight(i);
    }
    state_[State::kWeight] = weight;
    state_[State::kDifference] = difference;
    state_[State::kOthers] = others;
    // The field at the run's two ends belongs to its neighbours too.
    const Lane inside = field && cells_ > 1 ? Real(1) - picked(0) - picked(cells_ - 1) : Lane(field ? 0 : 1);
    state_[State::kMovable] = cell_.cut ? Lane(0) : inside;
    if (field) describe_field();
    if (work_.space.prior.bounds.active()) find_room();
  }

  /// The pick's value of of(cell + offset), or 0 if that lies outside the run.
  template <class Of>
  JUMPWISE_INLINE Lane beside_pick(int offset, const Of& of) const {
    Lane sum(0);
    for (int i = 0; i < cells_; ++i) sum += picked(i - offset) * of(i);
    return sum;
  }

  JUMPWISE_INLINE void describe_field() const {
    const auto left = [&](int i) { return work_.v[work_.node(i)]; };
    const auto right = [&](int i) { return work_.v[work_.node(i + 1)]; };
    const Lane v[] = {beside_pick(-1, left), beside_pick(0, left), beside_pick(0, right),
                      beside_pick(1, right)};
    state_[State::kSum] = v[1] + v[2];
    state_[State::kShift] = Lane(0);
    state_[State::kSlope] = work_.space.prior.edges.ordinary.shift_line(v).slope;
    for (int side = 0; side < 2; ++side) {
      state_[State::kSideSums + side] = v[2 * side] + v[2 * side + 1];
      state_[State::kSideSquares + side] =
          square(beside_pick(2 * side - 1, [&](int i) { return work_.difference(i, 1); }));
    }
  }

  JUMPWISE_INLINE void find_room() const {
    const Bounds<Real> bounds = work_.space.prior.bounds;
    for (int entry = State::kLeftRoom; entry < State::kRightRoom + 2; ++entry)
      state_[entry] = Lane(Bounds<Real>::kFar);
    for (int i = 1; i <= cells_; ++i) {
      const Lane u = work_.u[work_.node(i)];
      const Lane room[] = {bounds.upper - u, u - bounds.lower};
      const auto after = shape(i) > Lane(0);
      for (int way = 0; way < 2; ++way) {
        Lane& left = state_[State::kLeftRoom + way];
        Lane& right = state_[State::kRightRoom + way];
        left = select(after, left, fmin(left, room[way]));
        right = select(after, fmin(right, room[way]), right);
      }
    }
  }

  Work<Lane>& work_;
  CoarseCell cell_;
  State state_;
  Field<Lane> step_;
  int cells_;
  int order_;
};

}  // namespace jumpwise::kernels

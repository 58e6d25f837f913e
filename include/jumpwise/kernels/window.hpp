// The main move. Between fixed nodes, u is integrated out while the cells' weights move, and is then drawn
// afresh.
//
// u is written in differences. Cells before the block's hinge lift the nodes from there up to the hinge, and
// cells after it those back down to it; the hinge, which is one cell for each order, takes up what is left.
#pragma once

#include "jumpwise/kernels/edge_moves.hpp"
#include "jumpwise/kernels/scan.hpp"
#include "jumpwise/kernels/veto.hpp"
#include "jumpwise/kernels/weight_moves.hpp"

namespace jumpwise::kernels {

/// A window's cells with their padding.
JUMPWISE_INLINE int window_size(int cells) {
  if (cells <= 4) return 4;
  return cells <= 8 ? 8 : kWindowCells;
}

/// `Weights` is an EdgeField or a WeightField.
template <class Lane, class Weights>
class Window {
  using Real = RealOf<Lane>;
  static constexpr int kOrder = Weights::kOrder;
  using Root = Form<Lane, kWindowCells, kOrder, const Real*>;
  using Tie = Tied<Lane, kOrder>;

 public:
  JUMPWISE_INLINE explicit Window(Work<Lane>& work)
      : work_(work), size_(window_size(work.cells())), scan_(work) {}

  JUMPWISE_INLINE void run() {
    const Veto<Lane> veto(work_);
    Root root;
    pull(root);
    scan_.run(size_, [&](bool draw) {
      if (size_ == kWindowCells)
        scan_.visit(root, 0, draw, {});
      else if (size_ == 8)
        visit_part<8>(root, draw);
      else
        visit_part<4>(root, draw);
    });
    scan_.field.store();
    push(veto);
  }

 private:
  /// In turn: the old ones, noise, the new ones, and the change of u.
  JUMPWISE_INLINE Lane* differences() { return scan_.differences; }

  /// The cell that stands for the block's own node i.
  JUMPWISE_INLINE int cell_of(int i) const { return i < work_.block.pivot ? i : i + kOrder; }

  /// The window's form, expanded about differences of zero.
  JUMPWISE_INLINE void pull(Root& form) {
    const int cells = work_.cells();
    const int hinge = work_.block.pivot;
    form.matrix = work_.space.grams + work_.block.table;
    form.gap = {};
    form.slack = {};
    for (int i = 0; i < size_; ++i) {
      differences()[i] = i < cells ? work_.difference(i, kOrder) : Lane(0);
      form.tie[i] = i < cells ? tie(i - hinge) : Tie{};
      form.pull[i] = Lane(0);
      if constexpr (kOrder == 2) form.gap.add(differences()[i], form.tie[i]);
    }
    if constexpr (kOrder == 1) form.gap = {{work_.u[work_.node(cells)] - work_.u[work_.node(0)]}};

    // Each node's gradient is summed outwards from the hinge, once for each order.
    work_.pull([&](int i, const Lane& gradient) { form.pull[cell_of(i)] = gradient; });
    for (int order = 0; order < kOrder; ++order) {
      for (int i = hinge - 1; i >= 0; --i) form.pull[i] += form.pull[i + 1];
      for (int i = hinge + kOrder; i < cells; ++i) form.pull[i] = form.pull[i - 1] - form.pull[i];
    }

    form.expand_about_zero(differences(), cells, size_);
  }

  /// Of two ties, each vanishes at one of the hinge's cells. A cut's huge variance then stays on the
  /// diagonal.
  JUMPWISE_INLINE static Tie tie([[maybe_unused]] int past_hinge) {
    if constexpr (kOrder == 1)
      return {{Lane(1)}};
    else
      return {{Lane(static_cast<Real>(1 - past_hinge)), Lane(static_cast<Real>(past_hinge))}};
  }

  template <int Size>
  JUMPWISE_INLINE void visit_part(const Root& root, bool draw) {
    Form<Lane, Size, kOrder> form;
    for (int i = 0; i < triangle(Size); ++i) form.matrix[i] = root.matrix[i];
    for (int i = 0; i < Size; ++i) {
      form.rounding[i] = root.rounding[i];
      form.pull[i] = root.pull[i];
      form.tie[i] = root.tie[i];
    }
    form.gap = root.gap;
    form.slack = root.slack;
    scan_.visit(form, 0, draw, {});
  }

  /// Rebuilds u from both ends towards the hinge, and moves the residual along.
  JUMPWISE_INLINE void push(const Veto<Lane>& veto) {
    const auto u = [&](int i) -> Lane& { return work_.u[work_.node(i)]; };
    // Node i follows from the nodes on the side -1 or 1 of it, and from the cell that ends there.
    const auto rebuild = [&](int i, int side, Lane& difference) {
      const Lane rise = kOrder == 1 ? difference * static_cast<Real>(-side)
                                    : difference + (u(i + side) - u(i + kOrder * side));
      const Lane value = u(i + side) + rise;
      difference = value - u(i);
      u(i) = value;
    };
    for (int i = 0; i < work_.block.pivot; ++i) rebuild(i + kOrder, -1, differences()[i]);
    for (int i = work_.cells() - 1; i >= work_.block.pivot + kOrder; --i) rebuild(i, 1, differences()[i]);
    const Lane stands = veto.settle();
    work_.push([&](int i) { return stands * differences()[cell_of(i)]; });
  }

  Work<Lane>& work_;
  int size_;
  Scan<Lane, Weights> scan_;
};

}  // namespace jumpwise::kernels

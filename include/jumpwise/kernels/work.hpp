#pragma once

#include "jumpwise/kernels/workspace.hpp"

namespace jumpwise::kernels {

/// One work item's view of the workspace.
template <class Lane>
struct Work {
  using Real = RealOf<Lane>;

  JUMPWISE_INLINE Work(const Workspace<Real>& workspace, int first_chain, int block_index, const Clock& now,
                       int ends)
      : space(workspace),
        block(space.blocks[block_index]),
        clock(now),
        chain(first_chain),
        reach(ends),
        u(nodal(space.u)),
        v(nodal(space.v)),
        residual(block.shares > 1 ? share(space.shares, block.share)
                                  : Field<Lane>(space.residual, chain, space.forward.rows)),
        random(space.seed, chain, clock.sweep, block_index, Purpose::kMove),
        before_(wrap(block.nodes.first - reach + space.forward.nodes, space.forward.nodes)) {}

  /// The block's nodes are `reach` to cells() - 1, between `reach` fixed ones on each side.
  JUMPWISE_INLINE int node(int i) const { return wrap(before_ + i, space.forward.nodes); }
  JUMPWISE_INLINE int cells() const { return block.nodes.count + reach; }
  JUMPWISE_INLINE bool is_cut(int i) const { return node(i) >= space.prior.first_cut; }
  JUMPWISE_INLINE Cell<Real> cell(int i) const {
    return is_cut(i) ? space.prior.edges.slack : space.prior.edges.ordinary;
  }

  JUMPWISE_INLINE Lane weight(int i) const {
    return space.prior.edge_field ? cell(i).weight(v[node(i)] + v[node(i + 1)]) : v[node(i)];
  }

  /// Cell i's difference of u, of the given order.
  JUMPWISE_INLINE Lane difference(int i, int order) const {
    const int next = wrap(node(i) + 1, space.forward.nodes);
    const Lane rise = u[next] - u[node(i)];
    return order == 1 ? rise : (u[wrap(next + 1, space.forward.nodes)] - u[next]) - rise;
  }

  JUMPWISE_INLINE Field<Lane> nodal(Real* array) const { return {array, chain, space.forward.nodes}; }

  /// In an array with a row for each share of the residual; see shares.hpp.
  JUMPWISE_INLINE Field<Lane> share(Real* array, int index) const {
    return Field<Lane>(array, chain, space.most_shares * space.forward.rows).from(index * space.forward.rows);
  }

  /// How many times the squares of this block's residual count.
  JUMPWISE_INLINE Real shares() const { return static_cast<Real>(block.shares); }

  /// Calls take(i, the misfit's gradient at the block's own node i, counted from 0).
  template <class Take>
  JUMPWISE_INLINE void pull(const Take& take) const {
    if (leaves_products())
      for (int i = 0; i < block.nodes.count; ++i) take(i, nodal(space.step)[node(reach + i)]);
    else
      space.forward.pull(block.nodes, residual, [&](int i, const Lane& sum) { take(i, shares() * sum); });
  }

  /// Moves the residual along with a change(i) of u at those nodes.
  template <class Change>
  JUMPWISE_INLINE void push(const Change& change) const {
    if (leaves_products())
      for (int i = 0; i < block.nodes.count; ++i) nodal(space.step)[node(reach + i)] = change(i);
    else
      space.forward.push(block.nodes, residual, change);
  }

  JUMPWISE_INLINE void count_moves(const Lane& accepted, int proposed) const {
    accumulate_shared(space.tally.accepted + chain, accepted);
    accumulate_shared(space.tally.proposed + chain, Lane(static_cast<Real>(proposed)));
  }

  const Workspace<Real>& space;
  Block block;
  Clock clock;
  int chain;
  int reach;
  Field<Lane> u;
  Field<Lane> v;
  Field<Lane> residual;
  Stream<Lane> random;

 private:
  JUMPWISE_INLINE bool leaves_products() const { return space.outside_products && block.shares == 1; }

  int before_;
};

}  // namespace jumpwise::kernels

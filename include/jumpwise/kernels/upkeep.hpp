// What chains carry along, recomputed from u so that rounding cannot build up, and the energy that the audit
// checks.
#pragma once

#include "jumpwise/kernels/coupling.hpp"

namespace jumpwise::kernels {

template <class Lane>
JUMPWISE_KERNEL void clear_residual(const Work<Lane>& work) {
  const auto& forward = work.space.forward;
  for_each_place(work.block.rows, forward.rows,
                 [&](int row) { work.residual[row] = Lane(-forward.data[row]); });
}

template <class Lane>
JUMPWISE_KERNEL void add_to_residual(const Work<Lane>& work) {
  work.space.forward.push(work.block.nodes, work.residual, [&](int i) { return work.u[work.node(i + 1)]; });
}

template <class Lane>
JUMPWISE_KERNEL void recompute_terms(const Work<Lane>& work) {
  const auto& prior = work.space.prior;
  const Field<Lane> terms(work.space.terms, work.chain, prior.terms);
  for_each_place(work.block.lines, prior.terms,
                 [&](int term) { terms[term] = prior.rows.dot(term, work.u) - prior.offsets[term]; });
}

/// The block is the whole ring, here and below.
template <class Lane>
JUMPWISE_KERNEL void recompute_ring_sums(const Work<Lane>& work) {
  Coupling<Lane>(work).store(block_sums(work));
}

/// Adds up the energy from the terms that the moves use.
template <class Lane>
JUMPWISE_KERNEL void add_energy(const Work<Lane>& work) {
  constexpr RealOf<Lane> kHalf = 0.5;
  const auto& prior = work.space.prior;
  const auto add = [&](const Lane& term) { accumulate(work.space.tally.energy + work.chain, term); };
  for (int row = 0; row < work.space.forward.rows; ++row) add(kHalf * square(work.residual[row]));
  if (prior.coupled()) add(Coupling<Lane>(work).energy(Coupling<Lane>(work).sums()));
  prior.potential.template with<Lane>([&](const auto& potential) {
    const Field<Lane> terms(work.space.terms, work.chain, prior.terms);
    for (int term = 0; prior.is_paired(term); term += 2)
      add(prior.power_of(term) * potential(sqrt(square(terms[term]) + square(terms[term + 1]))));
    for (int term = 2 * prior.pairs; prior.order == 0 && term < prior.terms; ++term)
      add(potential(terms[term]));
    for (int i = 0; prior.order > 0 && i < work.cells(); ++i) {
      if (work.is_cut(i)) continue;
      const Lane z = work.difference(i, prior.order);
      add(prior.edge_field ? kHalf * (work.weight(i) * square(z) - log(work.weight(i))) +
                                 work.cell(i).v_energy(work.v[work.node(i)], work.v[work.node(i + 1)])
                           : potential(z));
    }
  });
}

}  // namespace jumpwise::kernels

// An image's prior, made simple by a hidden variable for each term. A Laplace or Cauchy term, or a pair of
// them, is Gaussian given a weight. Any other power is uniform given a bound on its size.
#pragma once

#include "jumpwise/kernels/weight_moves.hpp"

namespace jumpwise::kernels {

/// Draws them for the block's terms, given u. The block parts no pair.
template <class Lane>
JUMPWISE_KERNEL void draw_hidden_terms(Work<Lane>& work) {
  using Real = RealOf<Lane>;
  const Prior<Real> prior = work.space.prior;
  const Field<Lane> terms(work.space.terms, work.chain, prior.terms);
  const Field<Lane> hidden(work.space.hidden, work.chain, prior.terms);
  const auto draw = [&](const Lane& size, bool pair, const Lane& uniform, const Lane& normal) {
    if (prior.potential.shape == Shape::kAbsolute) return laplace_weight(size, normal, uniform);
    // Chi-squared with two degrees of freedom, or three.
    if (prior.potential.shape == Shape::kCauchy)
      return (Real(-2) * log(uniform) + Real(pair ? 1 : 0) * square(normal)) / (Real(1) + square(size));
    const Real p = prior.potential.p;
    return fmax(exp(log(power(size, p) - log(uniform)) / p), size);
  };

  const int end = work.block.lines.first + work.block.lines.count;
  for (int term = work.block.lines.first; term < end;) {
    const Four<Lane> uniform = work.random.uniforms();
    const NormalPair<Lane> normal(uniform.at[2], uniform.at[3]);
    JUMPWISE_UNROLL
    for (int j = 0; j < 2; ++j) {
      if (term == end) break;
      const bool pair = prior.is_paired(term);
      const Lane size = pair ? sqrt(square(terms[term]) + square(terms[term + 1])) : abs(terms[term]);
      const Lane value = draw(size, pair, uniform.at[j], j == 0 ? normal.first : normal.second);
      hidden[term++] = value;
      if (pair) hidden[term++] = value;
    }
  }
}

}  // namespace jumpwise::kernels

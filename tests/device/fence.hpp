#pragma once

#include <sanitizer/asan_interface.h>

#include "jumpwise/kernels/workspace.hpp"

namespace jumpwise::testing {

/// While it stands, AddressSanitizer stops any access to the nodes and rows of a launch's other blocks. That
/// finds races which no serial order shows, such as adding zero to a row that another thread is changing.
template <class Real>
class Fence {
 public:
  Fence(const kernels::Workspace<Real>& space, const kernels::Launch& launch, int own_block)
      : space_(space), launch_(launch), own_block_(own_block) {
    mark(__asan_poison_memory_region);
  }
  ~Fence() { mark(__asan_unpoison_memory_region); }
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;

 private:
  using Marker = void (*)(const volatile void*, std::size_t);

  void mark(Marker marker) const {
    using kernels::Kernel;
    // These read u beyond their own blocks, or move the nodes between blocks.
    for (const Kernel kernel : {Kernel::kTallyJumps, Kernel::kWeights, Kernel::kCoarsen, Kernel::kProlong})
      if (launch_.kernel == kernel) return;
    for (int other = launch_.first_block; other < launch_.first_block + launch_.blocks; ++other) {
      if (other == own_block_) continue;
      const kernels::Block& block = space_.blocks[other];
      if (launch_.kernel == Kernel::kProjectImage ||
          (launch_.kernel >= Kernel::kImageDraws && launch_.kernel <= Kernel::kImageLeaps)) {
        for (int turn = block.lines.first; turn < block.lines.first + block.lines.count; ++turn)
          mark_atom(marker, space_.image.order[turn]);
        continue;
      }
      for (const Real* array : {space_.u, space_.v, space_.step, space_.old_u})
        mark(marker, array, block.nodes, space_.forward.nodes);
      // With shares, nothing may touch the whole residual.
      mark(marker, space_.residual, block.rows, space_.forward.rows);
      for (const Real* array : {space_.shares, space_.response})
        kernels::for_each_piece(block.rows, space_.forward.rows, [&](int first, int count, int /*done*/) {
          mark(marker, array, {block.share * space_.forward.rows + first, count},
               space_.most_shares * space_.forward.rows);
        });
      if (launch_.kernel != Kernel::kAtoms && launch_.kernel != Kernel::kScamAtoms) continue;
      for (int atom = block.lines.first; atom < block.lines.first + block.lines.count; ++atom)
        space_.effects.for_each(atom, [&](int term, Real /*effect*/) {
          mark(marker, space_.terms, {term, 1}, space_.prior.terms);
        });
    }
  }

  void mark_atom(Marker marker, int atom) const {
    const int nodes = space_.forward.nodes;
    const kernels::Stencils responses = atom < nodes ? space_.image.pixels : space_.image.regions;
    const kernels::Stencil stencil = responses.columns[atom < nodes ? atom : atom - nodes];
    for (int tap = 0; tap < stencil.taps; ++tap)
      mark(marker, space_.residual, {stencil.first + responses.taps[stencil.start + tap].offset, 1},
           space_.forward.rows);
    space_.shapes.for_each(atom,
                           [&](int node, Real /*height*/) { mark(marker, space_.u, {node, 1}, nodes); });
    space_.effects.for_each(
        atom, [&](int term, Real /*effect*/) { mark(marker, space_.terms, {term, 1}, space_.prior.terms); });
  }

  void mark(Marker marker, const Real* array, kernels::Span span, int length) const {
    if (!array) return;
    for (int chain = 0; chain < space_.chains; chain += kernels::kWarp)
      kernels::for_each_piece(span, length, [&](int first, int count, int /*done*/) {
        marker(array + kernels::tiled_index(chain, first, length, kernels::kWarp),
               sizeof(Real) * kernels::kWarp * count);
      });
  }

  const kernels::Workspace<Real>& space_;
  kernels::Launch launch_;
  int own_block_;
};

}  // namespace jumpwise::testing

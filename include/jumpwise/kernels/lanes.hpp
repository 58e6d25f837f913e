// A kernel is written once, over a lane type: one chain's float or double on a GPU, a SIMD pack of chains on
// a CPU. Kernels branch only on what all chains share, and use select() for the rest.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define JUMPWISE_KERNEL __host__ __device__ inline
#define JUMPWISE_INLINE __host__ __device__ __forceinline__
#define JUMPWISE_SHARED __host__ __device__ __noinline__
#elif defined(JUMPWISE_QUICK_TO_COMPILE)
// For the tests' own copies of the kernels: forced inlining and unrolling is most of their time to compile.
#define JUMPWISE_KERNEL inline
#define JUMPWISE_INLINE inline
#define JUMPWISE_SHARED
#else
#define JUMPWISE_KERNEL inline
// Also keeps a copy compiled for one instruction set from being linked into code for another.
#define JUMPWISE_INLINE [[gnu::always_inline]] inline
// For long code with several callers, which would otherwise crowd the instruction cache. All that it calls is
// inlined, since a call spills every vector register.
#define JUMPWISE_SHARED [[gnu::noinline, gnu::flatten]]
#endif

#ifdef __CUDA_ARCH__
#define JUMPWISE_UNROLL _Pragma("unroll")
#define JUMPWISE_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__) || defined(JUMPWISE_QUICK_TO_COMPILE)
#define JUMPWISE_UNROLL
#define JUMPWISE_NO_UNROLL
#else
#define JUMPWISE_UNROLL _Pragma("GCC unroll 32")
#define JUMPWISE_NO_UNROLL _Pragma("GCC unroll 1")
#endif

namespace jumpwise::kernels {

inline constexpr int kWarp = 32;

/// Just within the range of exp.
template <class Real>
inline constexpr Real kLargestExponent = sizeof(Real) == sizeof(float) ? 80 : 700;

/// Per-chain arrays are stored in tiles of kTile chains, with the chain as the fastest index. A SIMD pack is
/// a whole tile.
template <class Lane>
struct LaneTraits {
  using Real = Lane::Real;
  using Word = Lane::Word;  ///< 32 random bits for each chain.
  static constexpr int kWidth = Lane::kWidth;
  static constexpr int kTile = Lane::kWidth;
};

/// Scalar lanes are tiled by the warp, so that its 32 threads read neighbouring addresses.
template <std::floating_point Lane>
struct LaneTraits<Lane> {
  using Real = Lane;
  using Word = std::uint32_t;
  static constexpr int kWidth = 1;
  static constexpr int kTile = kWarp;
};

template <class Lane>
using RealOf = LaneTraits<Lane>::Real;

/// Where one chain's entry `index` lies in an array of `length` entries a chain.
JUMPWISE_INLINE std::size_t tiled_index(int chain, int index, int length, int tile) {
  return (static_cast<std::size_t>(chain / tile) * length + index) * tile + chain % tile;
}

/// A lane's view of a per-chain array.
template <class Lane>
class Field {
 public:
  JUMPWISE_INLINE Field(RealOf<Lane>* array, int chain, int length)
      : base_(reinterpret_cast<Lane*>(array + tiled_index(chain, 0, length, LaneTraits<Lane>::kTile))) {}

  JUMPWISE_INLINE Lane& operator[](int index) const { return base_[std::ptrdiff_t{index} * kStride]; }

  /// The entries from `index` on.
  JUMPWISE_INLINE Field from(int index) const {
    Field rest = *this;
    rest.base_ += std::ptrdiff_t{index} * kStride;
    return rest;
  }

 private:
  static constexpr int kStride = LaneTraits<Lane>::kTile / LaneTraits<Lane>::kWidth;
  Lane* base_;
};

JUMPWISE_INLINE int least(int a, int b) { return a < b ? a : b; }
JUMPWISE_INLINE int greatest(int a, int b) { return a < b ? b : a; }

template <class Lane>
JUMPWISE_INLINE Lane square(const Lane& x) {
  return x * x;
}

// What follows is the vocabulary of a lane beyond arithmetic, for scalars. A pack has the same as friends.

using std::abs;
using std::copysign;
using std::cos;
using std::exp;
using std::fmax;
using std::fmin;
using std::log;
using std::sin;
using std::sqrt;

template <std::floating_point Real>
JUMPWISE_INLINE Real select(bool condition, Real yes, Real no) {
  return condition ? yes : no;
}

/// Adds each chain's x to its own double.
template <std::floating_point Real>
JUMPWISE_INLINE void accumulate(double* sums, Real x) {
  *sums += x;
}

/// The same for a whole number, to a total that other work items of the launch add to as well.
template <std::floating_point Real>
JUMPWISE_INLINE void accumulate_shared(double* totals, Real count) {
#ifdef __CUDA_ARCH__
  atomicAdd(totals, static_cast<double>(count));
#else
  *totals += count;
#endif
}

/// Counts the bin floor(position) for each of the lane's first `chains` chains. Position is not negative.
template <std::floating_point Real>
JUMPWISE_INLINE void count_bin(std::uint32_t* bins, Real position, int /*chains*/) {
#ifdef __CUDA_ARCH__
  atomicAdd(bins + static_cast<int>(position), 1U);
#else
  ++bins[static_cast<int>(position)];
#endif
}

}  // namespace jumpwise::kernels

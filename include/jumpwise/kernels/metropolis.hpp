#pragma once

#include "jumpwise/kernels/lanes.hpp"

namespace jumpwise::kernels {

/// A density, or a ratio of two, as sqrt(factor * exp(exponent)). A test of it needs no root and no log.
template <class Lane>
struct Evidence {
  Lane factor;
  Lane exponent;

  JUMPWISE_INLINE Evidence operator*(const Evidence& other) const {
    return {factor * other.factor, exponent + other.exponent};
  }

  JUMPWISE_INLINE Evidence operator/(const Evidence& other) const {
    return {factor / other.factor, exponent - other.exponent};
  }
};

/// Every Metropolis test goes through here.
template <class Lane>
JUMPWISE_INLINE auto accepts(const Lane& uniform, const Lane& factor, const Lane& exponent) {
  const Lane certain(kLargestExponent<RealOf<Lane>>);
  return square(uniform) < factor * exp(select(exponent > certain, certain, exponent));
}

/// 1 where the condition holds, else 0.
template <class Lane, class Mask>
JUMPWISE_INLINE Lane indicator(const Mask& condition) {
  return select(condition, Lane(1), Lane(0));
}

/// Counts the tests of one work item.
template <class Lane>
struct Attempts {
  Lane accepted{};
  int proposed = 0;

  JUMPWISE_INLINE auto test(const Lane& uniform, const Evidence<Lane>& ratio) {
    const auto taken = accepts(uniform, ratio.factor, ratio.exponent);
    accepted += indicator<Lane>(taken);
    ++proposed;
    return taken;
  }

  /// Where `next` is taken, it replaces `now`. `more` is the rest of the ratio.
  JUMPWISE_INLINE auto replace(const Lane& uniform, Evidence<Lane>& now, const Evidence<Lane>& next,
                               const Evidence<Lane>& more = {Lane(1), Lane(0)}) {
    const auto taken = test(uniform, next / now * more);
    now = {select(taken, next.factor, now.factor), select(taken, next.exponent, now.exponent)};
    return taken;
  }
};

}  // namespace jumpwise::kernels

// Moves of u by t times a direction.
#pragma once

#include "jumpwise/kernels/prior.hpp"
#include "jumpwise/kernels/random.hpp"

namespace jumpwise::kernels {

/// An energy that changes by slope * t + curvature * t^2 / 2.
template <class Lane>
struct LineEnergy {
  Lane slope{};
  Lane curvature{};
};

/// An interval of t around 0.
template <class Lane>
struct Chord {
  using Real = RealOf<Lane>;
  static constexpr Real kTiny = 1 / Bounds<Real>::kFar;

  /// The slice under a uniform share of the density at 0. A uniform draw on any part of it that does not
  /// depend on where 0 lies is an exact move (Neal, 2003).
  JUMPWISE_INLINE Chord(const LineEnergy<Lane>& energy, const Lane& uniform) {
    const Lane depth = Real(-2) * log(uniform);
    const Lane curvature = energy.curvature + kTiny * kTiny;
    const Lane far = energy.slope + copysign(sqrt(square(energy.slope) + curvature * depth), energy.slope);
    span(depth / far, -far / curvature);
  }

  /// Keeps u + t * rate within the bounds. The rate is a lane, or one number for all chains.
  template <class Rate>
  JUMPWISE_INLINE void confine(const Bounds<Real>& bounds, const Lane& u, const Rate& rate) {
    confine(bounds.lower - u, bounds.upper - u, rate);
  }

  /// Keeps t * rate between these.
  template <class Rate>
  JUMPWISE_INLINE void confine(const Lane& least, const Lane& most, const Rate& rate) {
    const Lane before_low = low;
    const Lane before_high = high;
    const Rate inverse = Real(1) / copysign(fmax(abs(rate), Rate(kTiny)), rate);
    span(least * inverse, most * inverse);
    low = fmax(low, before_low);
    high = fmin(high, before_high);
  }

  JUMPWISE_INLINE Lane at(const Lane& share) const { return low + share * (high - low); }

  Lane low;
  Lane high;

 private:
  JUMPWISE_INLINE void span(const Lane& one_end, const Lane& other_end) {
    low = fmin(one_end, other_end);
    high = fmax(one_end, other_end);
  }
};

/// An exact draw of t, or within bounds a slice move. confine(chord) applies them.
template <class Lane, class Confine>
JUMPWISE_INLINE Lane draw_on_line(const LineEnergy<Lane>& energy, const Four<Lane>& uniform, bool bounded,
                                  const Confine& confine) {
  if (bounded) {
    Chord<Lane> chord(energy, uniform.at[0]);
    confine(chord);
    return chord.at(uniform.at[1]);
  }
  const Lane noise = NormalPair<Lane>(uniform.at[0], uniform.at[1]).first;
  return (noise * sqrt(energy.curvature) - energy.slope) / energy.curvature;
}

}  // namespace jumpwise::kernels

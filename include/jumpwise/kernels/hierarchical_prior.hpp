// Helin's prior. With u in units of scale / sqrt(N), the increment of u across a cell is Gaussian, and its
// precision is the cell's weight.
#pragma once

#include "jumpwise/kernels/lanes.hpp"

namespace jumpwise::kernels {

/// The energy of v along a line: slope * t + curvature * t^2 / 2.
template <class Lane>
struct Parabola {
  Lane slope{};
  RealOf<Lane> curvature{};

  JUMPWISE_INLINE Lane at(const Lane& t) const { return t * (slope + RealOf<Lane>(0.5) * curvature * t); }
};

/// One cell's terms, as functions of v at its two nodes.
template <class Real>
struct Cell {
  Real least_weight = 0;  ///< eps^2
  Real gain = 0;          ///< 1/4
  Real stiffness = 0;     ///< eps N / s_v^2
  Real mass = 0;          ///< 1 / (12 eps N s_v^2)

  /// eps^2 + (the mean of v)^2, from the sum of v at the two nodes.
  template <class Lane>
  JUMPWISE_INLINE Lane weight(const Lane& sum) const {
    return least_weight + gain * sum * sum;
  }

  template <class Lane>
  JUMPWISE_INLINE Lane v_energy(const Lane& left, const Lane& right) const {
    const Lane a = left - Real(1);
    const Lane b = right - Real(1);
    return Real(0.5) * (stiffness * square(a - b) + mass * (a * a + a * b + b * b));
  }

  /// Adds the change of v_energy when the left node moves by p t and the right one by q t.
  template <class Lane>
  JUMPWISE_INLINE void add_line(Parabola<Lane>& line, const Lane& left, const Lane& right, Real p,
                                Real q) const {
    line.slope += stiffness * (p - q) * (left - right) + mass * (p + Real(0.5) * q) * (left - Real(1)) +
                  mass * (q + Real(0.5) * p) * (right - Real(1));
    line.curvature += stiffness * (p - q) * (p - q) + mass * (p * p + p * q + q * q);
  }

  /// Of three such cells, with v at their four nodes, when the middle two nodes each move by t / 2.
  template <class Lane>
  JUMPWISE_INLINE Parabola<Lane> shift_line(const Lane* v) const {
    Parabola<Lane> line;
    for (int i = 0; i < 3; ++i)
      add_line(line, v[i], v[i + 1], Real(i == 0 ? 0 : 0.5), Real(i == 2 ? 0 : 0.5));
    return line;
  }
};

template <class Real>
struct HierarchicalPrior {
  Real epsilon = 0;
  Real log_range = 0;  ///< log(1 + 1 / eps)
  Cell<Real> ordinary;
  Cell<Real> slack;  ///< For a cut cell: its weight is next to nothing, and v does not feel it.
  /// With a finite q, every increment is shifted by drift_gain * (the sum of u + drift_origin).
  Real drift_gain = 0;
  Real drift_origin = 0;
};

}  // namespace jumpwise::kernels

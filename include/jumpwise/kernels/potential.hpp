// Most priors are a sum of one potential over linear terms z = L u, such as differences or wavelet
// coefficients.
#pragma once

#include "jumpwise/kernels/lanes.hpp"

namespace jumpwise::kernels {

enum class Shape {
  kQuadratic,  ///< z^2 / 2
  kAbsolute,   ///< |z|
  kPower,      ///< |z|^p
  kCauchy      ///< log(1 + z^2)
};

/// |z|^p, kept within the range of the scalar.
template <class Lane>
JUMPWISE_INLINE Lane power(const Lane& z, RealOf<Lane> p) {
  using Real = RealOf<Lane>;
  return exp(fmin(p * log(abs(z) + Real(1e-30)), Lane(kLargestExponent<Real>)));
}

template <class Real>
struct Potential {
  Shape shape = Shape::kQuadratic;
  Real p = 2;

  /// Calls visit(potential as a function of a lane), so that loops over terms hold no branch.
  template <class Lane, class Visit>
  JUMPWISE_INLINE void with(const Visit& visit) const {
    if (shape == Shape::kQuadratic)
      visit([](const Lane& z) { return Real(0.5) * z * z; });
    else if (shape == Shape::kAbsolute)
      visit([](const Lane& z) { return abs(z); });
    else if (shape == Shape::kCauchy)
      visit([](const Lane& z) { return log(Real(1) + z * z); });
    else
      visit([this](const Lane& z) { return power(z, p); });
  }

  /// An isotropic prior takes a pixel's two differences as a pair. Their energy is this times the potential
  /// of their length.
  JUMPWISE_INLINE Real pair_factor() const { return shape == Shape::kCauchy ? Real(1.5) : Real(1); }

  /// The width of the bulk of one term's density.
  JUMPWISE_INLINE Real spread() const {
    if (shape == Shape::kQuadratic) return 1;
    return shape == Shape::kPower ? Real(0.5) + Real(0.9) / (p * p) : Real(1.4);
  }
};

}  // namespace jumpwise::kernels

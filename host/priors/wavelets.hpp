// Periodised orthonormal Daubechies wavelets, on a grid whose size is a power of two.
#pragma once

#include <vector>

#include "model/prior_terms.hpp"

namespace jumpwise {

inline constexpr int kMostVanishingMoments = 19;

/// The scaling filter, of unit length. One vanishing moment is Haar's.
std::vector<double> daubechies_filter(int vanishing_moments);

/// Column 0 is the constant, and the rest run from level 0, the coarsest, to the finest. For a signal, column
/// 2^j + k is wavelet k of level j.
struct WaveletBasis {
  Sparse columns;
  std::vector<int> levels;
};

/// A signal is one row. An image has three kinds of wavelet at each level (Mallat's square ones), and where
/// its shorter side has run out of levels, one.
WaveletBasis wavelet_basis(int rows, int columns, const std::vector<double>& filter);

/// Wavelets that lie near each other in place and level, as groups. The groups' borders differ between
/// groupings.
std::vector<std::vector<AtomGroup>> wavelet_groupings(int size);

}  // namespace jumpwise

// What is read from a sinogram. docs/tomography.md states each rule.
#pragma once

#include <optional>
#include <span>

#include "imaging/beam.hpp"
#include "imaging/sinogram.hpp"

namespace jumpwise {

/// What a ray through nothing reads: 0 unless the detector's ends clearly show another level. Throws
/// InputError for values that cannot be a minus-log sinogram.
double find_air(const Sinogram& sinogram);

// The rest take a sinogram that reads 0 in air, the ends of its shadow, and a beam with its angles.

/// The column onto which the axis projects, if the data show that it is not the beam's.
std::optional<double> find_axis(const Sinogram& sinogram, std::span<const ShadowEnd> ends, Beam beam);

/// About how many pixels the object reaches beyond an image.
double find_overhang(const Sinogram& sinogram, std::span<const ShadowEnd> ends, const Beam& beam,
                     ImageSize shape, double pixel);

struct Disc {
  double x = 0;
  double y = 0;
  double radius = 0;
};

/// The disc that fits the shadow, widened to hold it if it is not round. Throws InputError if there is no
/// shadow, or if it runs off the detector.
Disc find_disc(std::span<const ShadowEnd> ends, const Beam& beam);

}  // namespace jumpwise

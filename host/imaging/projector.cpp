#include "imaging/projector.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/setting.hpp"

namespace jumpwise {
namespace {

/// Against a ray's distance from a pixel's centre, its length inside is a trapezium.
class Chord {
 public:
  /// No ray is nearer than this angle to a pixel's side, so one along a border gives half to each neighbour.
  static constexpr double kGrazing = 0x1p-20;

  Chord(Direction normal, double pixel) {
    const double major = std::max(std::abs(normal.cos), std::abs(normal.sin));
    const double minor = std::max(std::min(std::abs(normal.cos), std::abs(normal.sin)), kGrazing);
    foot_ = 0.5 * pixel * (major + minor);
    ramp_ = pixel * minor;
    slope_ = 1 / (major * minor);
  }

  /// Negative if the ray misses.
  double at(double distance) const { return std::min(foot_ - std::abs(distance), ramp_) * slope_; }

 private:
  double foot_;
  double ramp_;
  double slope_;
};

class Projector {
 public:
  Projector(Beam beam, const View& view)
      : beam_(std::move(beam)), shape_(view.shape), margin_(view.margin), pixel_(view.pixel) {
    for (int cell = 0; cell < beam_.cells; ++cell) rays_.push_back(beam_.ray(cell));
    double steepest = 0;
    for (const Ray& ray : {rays_.front(), rays_.back()})
      steepest = std::max(steepest, std::abs(ray.tilt.sin / ray.tilt.cos));
    for (const Direction direction : beam_.views) {
      chords_.emplace_back(direction, pixel_);
      shadows_.push_back((std::abs(direction.cos) + std::abs(direction.sin)) * pixel_ / beam_.pitch *
                         (1 + steepest + 2 * Chord::kGrazing));
    }
  }

  void see(int row, int column, std::vector<Sighting>& sightings) const {
    if (!covers(shape_, margin_, row, column)) return;
    const double x = (column - 0.5 * (shape_.columns - 1)) * pixel_;
    const double y = (0.5 * (shape_.rows - 1) - row) * pixel_;
    if (beam_.convergence > 0)
      trace<true>(x, y, sightings);
    else
      trace<false>(x, y, sightings);
  }

 private:
  /// Tries as many cells as the pixel's shadow could cover, and keeps the hits. No branch depends on where
  /// the shadow falls among the cells, since that cannot be predicted.
  template <bool kFan>
  void trace(double x, double y, std::vector<Sighting>& sightings) const {
    const double least = 1e-10 * pixel_;  // Rounding must not give an entry to a ray that touches a corner.
    const double per_pitch = 1 / beam_.pitch;
    const int cells = beam_.cells;
    const double last = cells - 1;
    std::size_t size = sightings.size();
    for (int view = 0; const Direction direction : beam_.views) {
      const double along = x * direction.cos + y * direction.sin;
      const Spot spot = kFan ? beam_.locate(direction, x, y) : Spot{along * per_pitch};
      const double shadow = shadows_[view] * spot.magnification;
      const int count = static_cast<int>(std::min(shadow, last)) + 1;
      const int first = std::min(
          static_cast<int>(std::min(std::max(beam_.centre + spot.cells - 0.5 * shadow + 1, 0.0), last)),
          cells - count);
      if (size + count > sightings.size()) sightings.resize(size + count + beam_.views.size() - view);
      for (int cell = first; cell < first + count; ++cell) {
        const Ray& ray = rays_[cell];
        const Direction normal = direction.less(ray.tilt);
        const double length = kFan ? Chord(normal, pixel_).at(x * normal.cos + y * normal.sin - ray.offset)
                                   : chords_[view].at(along - ray.offset);
        sightings[size] = {view * cells + cell, length};
        size += length > least;
      }
      ++view;
    }
    sightings.resize(size);
  }

  Beam beam_;
  ImageSize shape_;
  int margin_;
  double pixel_;
  std::vector<Ray> rays_;
  std::vector<Chord> chords_;    ///< For each view, of its ray through the axis.
  std::vector<double> shadows_;  ///< For each view, a bound on the cells that a pixel on the axis shades.
};

}  // namespace

decltype(View::see) ray_lengths(Beam beam, const View& view) {
  return shared_sight(Projector(std::move(beam), view));
}

}  // namespace jumpwise

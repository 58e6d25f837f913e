#include "simulation/phantoms.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace jumpwise {
namespace {

/// An ellipse or a rectangle, which adds its level.
class Patch {
 public:
  struct Pair {
    double x = 0;
    double y = 0;
  };

  Patch(double level, Pair centre, Pair half_size, double degrees = 0)
      : level_(level),
        centre_(centre),
        half_size_(half_size),
        cos_(std::cos(degrees * std::numbers::pi / 180)),
        sin_(std::sin(degrees * std::numbers::pi / 180)) {}

  double ellipse(double x, double y) const {
    const Pair own = local(x, y);
    return own.x * own.x + own.y * own.y <= 1 ? level_ : 0;
  }
  double rectangle(double x, double y) const {
    const Pair own = local(x, y);
    return std::max(std::abs(own.x), std::abs(own.y)) <= 1 ? level_ : 0;
  }

 private:
  Pair local(double x, double y) const {
    x -= centre_.x;
    y -= centre_.y;
    return {(x * cos_ + y * sin_) / half_size_.x, (y * cos_ - x * sin_) / half_size_.y};
  }

  double level_;
  Pair centre_;
  Pair half_size_;
  double cos_;
  double sin_;
};

double sum_of(std::span<const Patch> patches, double (Patch::*shape)(double, double) const, double x,
              double y) {
  double sum = 0;
  for (const Patch& patch : patches) sum += (patch.*shape)(x, y);
  return std::max(sum, 0.0);  // Levels that cancel leave a rounding error.
}

/// With Toft's higher contrasts.
double shepp_logan(double x, double y) {
  static const auto ellipses = std::to_array<Patch>({{1, {0, 0}, {0.69, 0.92}},
                                                     {-0.8, {0, -0.0184}, {0.6624, 0.874}},
                                                     {-0.2, {0.22, 0}, {0.11, 0.31}, -18},
                                                     {-0.2, {-0.22, 0}, {0.16, 0.41}, 18},
                                                     {0.1, {0, 0.35}, {0.21, 0.25}},
                                                     {0.1, {0, 0.1}, {0.046, 0.046}},
                                                     {0.1, {0, -0.1}, {0.046, 0.046}},
                                                     {0.1, {-0.08, -0.605}, {0.046, 0.023}},
                                                     {0.1, {0, -0.606}, {0.023, 0.023}},
                                                     {0.1, {0.06, -0.605}, {0.023, 0.046}}});
  return sum_of(ellipses, &Patch::ellipse, x, y);
}

double disc_with_holes(double x, double y) {
  static const auto ellipses = std::to_array<Patch>({{1, {0.02, -0.01}, {0.88, 0.88}},
                                                     {-1, {-0.35, 0.35}, {0.24, 0.24}},
                                                     {-1, {0.35, 0.3}, {0.3, 0.12}, 60},
                                                     {-1, {-0.2, -0.4}, {0.34, 0.1}, -20},
                                                     {-1, {0.45, -0.35}, {0.11, 0.11}},
                                                     {-1, {0.03, 0}, {0.05, 0.05}}});
  return sum_of(ellipses, &Patch::ellipse, x, y);
}

double blocks(double x, double y) {
  static const auto rectangles = std::to_array<Patch>({{0.6, {-0.3, 0.3}, {0.33, 0.27}},
                                                       {0.4, {-0.35, 0.25}, {0.11, 0.11}},
                                                       {0.8, {0.45, 0.3}, {0.2, 0.2}, 30},
                                                       {0.3, {-0.1, -0.42}, {0.48, 0.17}},
                                                       {1, {0.55, -0.35}, {0.03, 0.27}}});
  return sum_of(rectangles, &Patch::rectangle, x, y);
}

double edges_and_bump(double x, double y) {
  static const Patch block(0.9, {-0.4, 0.3}, {0.25, 0.3});
  static const Patch disc(0.5, {-0.25, -0.45}, {0.24, 0.24});
  const double bump = std::max(0.0, 1 - (std::pow(x - 0.45, 2) + std::pow(y - 0.05, 2)) / (0.5 * 0.5));
  return block.rectangle(x, y) + disc.ellipse(x, y) + bump * bump * bump;
}

constexpr auto kPhantoms = std::to_array<Phantom>({{"shepp-logan", shepp_logan},
                                                   {"disc-with-holes", disc_with_holes},
                                                   {"blocks", blocks},
                                                   {"edges-and-bump", edges_and_bump}});

}  // namespace

std::span<const Phantom> phantoms() { return kPhantoms; }

}  // namespace jumpwise

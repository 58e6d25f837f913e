// A Gaussian blur, integrated over each pixel and read at the centres of the data's pixels.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <ranges>

#include "imaging/axis_links.hpp"
#include "imaging/setting.hpp"
#include "model/require.hpp"

namespace jumpwise {
namespace {

/// In standard deviations: where the Gaussian falls to kNegligibleTail of its peak.
double tail_radius() { return std::sqrt(-2 * std::log(kNegligibleTail)); }

/// The Gaussian's mass beyond a distance. Without a width, a point on a border counts half to each side.
double mass_beyond(double distance, double sd) {
  return distance == 0 ? 0.5 : 0.5 * std::erfc(distance / (std::numbers::sqrt2 * std::max(sd, 1e-100)));
}

/// The blur along one direction. Data that lie alike among the pixels have the same phase, which is their
/// links' key.
struct AxisBlur {
  AxisLinks links;
  std::vector<std::vector<double>> phases = {};  ///< The weights of a datum of each phase, falling.
  double peak = 0;
};

AxisBlur blur_along(const PictureAxis& axis, double sd) {
  const int repeats = std::gcd(axis.data, axis.pixels);
  const int period = axis.data / repeats;
  const double density = static_cast<double>(axis.pixels) / axis.data;
  const double reach = tail_radius() * sd * density + 1;
  AxisBlur blur{AxisLinks(axis)};
  for (int phase = 0; phase < period; ++phase) {
    const auto border = [&](std::int64_t pixel) {
      return static_cast<double>(2 * pixel * axis.data - (2 * phase + 1LL) * axis.pixels) / (2 * axis.pixels);
    };
    const auto first = static_cast<int>(std::floor((phase + 0.5) * density - reach));
    const int count = static_cast<int>(std::ceil((phase + 0.5) * density + reach)) - first;
    std::vector<double> weights(axis.wraps ? std::min(count, axis.pixels) : count);
    for (int i = 0; i < count; ++i) {
      const double from = border(first + i);
      const double to = border(first + i + 1);
      // Mirrored pixels get the same bits.
      weights[i % weights.size()] += from + to < 0 ? mass_beyond(-to, sd) - mass_beyond(-from, sd)
                                                   : mass_beyond(from, sd) - mass_beyond(to, sd);
    }
    for (int repeat = 0; repeat < repeats; ++repeat)
      for (int pixel = first + repeat * (axis.pixels / repeats); const double weight : weights)
        blur.links.add(pixel++, {phase + repeat * period, phase, weight});
    std::ranges::sort(weights, std::greater{});
    blur.peak = std::max(blur.peak, weights.front());
    blur.phases.push_back(std::move(weights));
  }
  blur.links.sort();
  return blur;
}

/// The product of the two directions' blurs, cut to a disc, with each datum's weights summing to 1.
class PictureBlur {
 public:
  PictureBlur(const PictureAxis& down, const PictureAxis& across, double sd)
      : down_(blur_along(down, sd)),
        across_(blur_along(across, sd)),
        data_columns_(across.data),
        least_(kNegligibleTail * down_.peak * across_.peak) {
    for (const std::vector<double>& ys : down_.phases)
      for (const std::vector<double>& xs : across_.phases) gains_.push_back(1 / kept_mass(ys, xs));
  }

  void see(int row, int column, std::vector<Sighting>& sightings) const {
    const std::span<const Link> columns = across_.links.of(column);
    const double least = least_;
    for (const Link y : down_.links.of(row)) {
      const double* gains = &gains_[y.key * across_.phases.size()];
      const int first = y.datum * data_columns_;
      for (const Link& x : columns)
        if (const double weight = y.weight * x.weight; weight >= least)
          sightings.emplace_back(first + x.datum, weight * gains[x.key]);
    }
  }

 private:
  double kept_mass(std::span<const double> ys, std::span<const double> xs) const {
    double mass = 0;
    double row_mass = 0;
    auto x = xs.begin();
    for (const double y : std::views::reverse(ys)) {
      while (x != xs.end() && y * *x >= least_) row_mass += *x++;
      mass += y * row_mass;
    }
    return mass;
  }

  AxisBlur down_;
  AxisBlur across_;
  int data_columns_;
  double least_;
  std::vector<double> gains_;  ///< For each pair of phases.
};

}  // namespace

View picture_blur(const ImageSetting& setting) {
  const double sd = setting.options.blur;
  require(sd <= longest_side(setting.data),
          "--blur {} is wider than the whole picture, {}; it is in the data's pixels", sd,
          longest_side(setting.data));
  View view = setting.picture_view(5 * sd, [&](double pixel) {
    // The pixel, widened by the blur's disc. Its mean over the pixel falls off a little sooner than its
    // border.
    const double radius = tail_radius() * sd;
    const double width = pixel * pixel / (pixel + 2 * sd);
    return width * width + 4 * width * radius + std::numbers::pi * radius * radius;
  });
  view.see = shared_sight(PictureBlur(setting.down(view), setting.across(view), sd));
  return view;
}

}  // namespace jumpwise

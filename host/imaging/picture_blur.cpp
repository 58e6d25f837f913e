// A Gaussian blur, integrated over each pixel and read at the centres of the data's pixels.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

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

/// The blur along one direction, with each datum's weights summing to 1. Data that lie alike among the pixels
/// have the same phase.
AxisLinks blur_along(const PictureAxis& axis, double sd) {
  const int repeats = std::gcd(axis.data, axis.pixels);
  const int period = axis.data / repeats;
  const double density = static_cast<double>(axis.pixels) / axis.data;
  const double reach = tail_radius() * sd * density + 1;
  AxisLinks links(axis);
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
    const double least = kNegligibleTail * std::ranges::max(weights);
    std::ranges::replace_if(weights, [&](double weight) { return weight < least; }, 0);
    const double mass = std::reduce(weights.begin(), weights.end());
    for (int repeat = 0; repeat < repeats; ++repeat)
      for (int i = 0; i < std::ssize(weights); ++i)
        if (weights[i] > 0)
          links.add(first + repeat * (axis.pixels / repeats) + i,
                    {phase + repeat * period, 0, weights[i] / mass});
  }
  links.sort();
  return links;
}

}  // namespace

View picture_blur(const ImageSetting& setting) {
  const double sd = setting.options.blur;
  require(sd <= longest_side(setting.data),
          "--blur {} is wider than the whole picture, {}; it is in the data's pixels", sd,
          longest_side(setting.data));
  View view = setting.picture_view(5 * sd, [&](double pixel) {
    // The pixel, widened by the blur. Its mean over the pixel falls off a little sooner than its border.
    const double side = pixel * pixel / (pixel + 2 * sd) + 2 * tail_radius() * sd;
    return side * side;
  });
  view.axes = std::make_shared<SeparableAxes>(SeparableAxes{
      blur_along(setting.down(view), sd), blur_along(setting.across(view), sd), setting.data.columns});
  view.see = [axes = view.axes](int row, int column, std::vector<Sighting>& sightings) {
    const std::span<const Link> columns = axes->across.of(column);
    for (const Link y : axes->down.of(row))
      for (const Link& x : columns)
        sightings.emplace_back(y.datum * axes->data_columns + x.datum, y.weight * x.weight);
  };
  return view;
}

}  // namespace jumpwise

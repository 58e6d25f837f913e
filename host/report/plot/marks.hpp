#pragma once

#include <string>

#include "report/plot/decimate.hpp"
#include "report/plot/plot.hpp"

namespace jumpwise {

/// A rectangle of pixels; y grows downwards.
struct Rect {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

/// How far markers rise above the area.
inline constexpr double kMarkerHeight = 8;

/// SVG elements for the layer, where `frame` maps its values into `area`.
std::string draw_layer(const Layer& layer, const Frame& frame, const Rect& area);

/// A sample of the layer's look for the legend, filling `box`.
std::string draw_swatch(const Layer& layer, const Rect& box);

}  // namespace jumpwise

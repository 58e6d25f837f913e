#pragma once

#include <string>
#include <string_view>

#include "report/plot/image_plot.hpp"
#include "report/plot/marks.hpp"

// Values as the colours of an embedded PNG.
namespace jumpwise {

/// Okabe and Ito's yellow, which is on none of the scales that data are drawn in.
inline constexpr std::string_view kUnmeasuredColour = "#f0e442";

/// An SVG element that fills `box`. The scale's range must not be empty or a point.
std::string draw_raster(Values values, ImageSize size, const ColourScale& scale, const Rect& box);

/// All the colours in turn, from left to right.
std::string draw_colours(Colours colours, const Rect& box);

}  // namespace jumpwise

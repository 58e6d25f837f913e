#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/plot/axis.hpp"

namespace jumpwise {

/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
namespace palette {
inline constexpr std::string_view kBlue = "#0072b2";
inline constexpr std::string_view kVermilion = "#d55e00";
inline constexpr std::string_view kGreen = "#009e73";
inline constexpr std::string_view kPurple = "#cc79a7";
inline constexpr std::string_view kOrange = "#e69f00";
inline constexpr std::string_view kSkyBlue = "#56b4e9";
inline constexpr std::string_view kBlack = "#1c2128";
inline constexpr std::string_view kGrey = "#8b949e";
inline constexpr std::string_view kLightGrey = "#bfc6cd";
/// For several of a kind.
inline constexpr std::array kSeries = {kBlue, kOrange, kGreen, kPurple, kSkyBlue, kVermilion};
}  // namespace palette

enum class Dash { kSolid, kDashed, kDotted };

// The marks only view their values, which must outlive the plot. x rises, and NaN leaves a gap.

struct Line {
  Values x;
  Values y;
  Dash dash = Dash::kSolid;
};

struct Band {
  Values x;
  Values lo;
  Values hi;
};

struct Points {
  Values x;
  Values y;
};

/// On a log scale, one that reaches 0 runs to the foot of the plot.
struct ErrorBars : Band {};

/// Places on the x axis, flagged above the plot.
struct Markers {
  Values x;
};

struct HorizontalRule {
  double y = 0;
  Dash dash = Dash::kDashed;
};

struct VerticalRule {
  double x = 0;
  Dash dash = Dash::kDotted;
};

using Mark = std::variant<Line, Band, Points, ErrorBars, Markers, HorizontalRule, VerticalRule>;

struct Layer {
  std::string label;  ///< For the legend; empty to stay out of it.
  std::string_view colour;
  Mark mark;
};

struct AxisOptions {
  std::string name;
  Scale scale = Scale::kLinear;
  Range at_least = {};  ///< Shown even where no layer reaches.
  Values ticks = {};    ///< Whole numbers that rise, to mark on an x axis in place of round ones.
};

/// All text is plain, and is escaped when drawn.
struct Plot {
  std::string description;  ///< For readers who cannot see it.
  std::string title = {};   ///< Leads the legend.
  std::string alert = {};   ///< Stands out in the legend, so that it travels with the picture.
  AxisOptions x;
  AxisOptions y;
  std::vector<Layer> layers = {};  ///< From back to front.
};

/// In pixels.
struct PlotSize {
  double width = 0;        ///< Of the whole picture.
  double area_height = 0;  ///< Of the area within the axes; the legend and the labels add to it.
};

/// An SVG document that also serves inline, as it has no ids and no style sheet. Its size in bytes is
/// bounded by its size in pixels, however long the series.
std::string render_svg(const Plot& plot, PlotSize size);

/// The same for titled plots that share their axes' names, row by row under one legend. There is at least
/// one.
std::string render_grid(std::span<const Plot> plots, std::size_t columns, PlotSize size);

/// The values that the y axis must reach.
Range y_extent(const Plot& plot);

/// Widens each plot's axes to hold all of the plots.
void share_axes(std::span<Plot> plots);

}  // namespace jumpwise

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "jumpwise/options.hpp"
#include "report/plot/axis.hpp"

namespace jumpwise {

/// Black to white; viridis; and blue through white to red.
enum class Colours { kGrey, kSequential, kDiverging };

struct ColourScale {
  std::string name;  ///< Of the colour bar; empty for none.
  Colours colours = Colours::kGrey;
  Range range = {};  ///< Values beyond it take the colours of its ends.
};

struct ImageAxis {
  std::string name = {};  ///< Empty for no axis.
  double first = 0;       ///< The outer edges of the first pixel and of the last.
  double last = 1;
};

/// All text is plain, and is escaped when drawn.
struct ImagePlot {
  std::string title;
  std::string alert = {};  ///< As in Plot.
  std::string note = {};   ///< Follows the title.
  /// By rows, from the top; NaN is marked as not measured. They must outlive the plot.
  Values values;
  ImageSize size;
  ColourScale scale;
  ImageAxis x = {};
  ImageAxis y = {};
  std::optional<double> aspect = {};  ///< Width over height; by default that of square pixels.
  std::optional<int> marked_row = {};
  std::optional<int> marked_column = {};
};

/// SVG documents, which also serve inline. The pixels are embedded as PNG and are never smoothed. Those of an
/// image much finer than its drawing are averaged in blocks, which bounds the size in bytes.
struct ImageGrid {
  std::vector<std::string> panels;  ///< Each plot alone.
  std::string whole;                ///< All of them, row by row. A plot without values leaves a gap.
};

/// `width` is the whole's, in pixels.
ImageGrid render_images(std::span<const ImagePlot> plots, std::size_t columns, double width);

/// Of the finite values.
Range range_of(Values values);

}  // namespace jumpwise

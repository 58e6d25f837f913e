#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "report/plot/image_plot.hpp"
#include "report/plot/plot.hpp"
#include "report/report.hpp"

namespace jumpwise {

/// In pixels.
inline constexpr double kWideFigure = 840;

/// A plot laid out twice, because text that shrinks with a picture cannot be read on a phone.
struct Drawing {
  std::string name;  ///< A file name's stem.
  std::string wide;
  std::string narrow;
};

/// `area_height` is for the wide layout, in pixels.
Drawing draw(std::string_view name, const Plot& plot, double area_height);

/// Titled plots in two columns, or in one where it is narrow.
Drawing draw_panels(std::string_view name, std::span<const Plot> plots, double area_height);

/// Builds a report from top to bottom. Parameters named `html` are trusted; all others are escaped.
class Page {
 public:
  explicit Page(std::string_view title);

  void add(std::string_view html);
  void add_heading(std::string_view text);

  /// Shows the drawing, and hands it out as a figure of its own.
  void add_figure(Drawing drawing, std::string_view caption_html = {});

  /// The same for images, in so many columns, or in one on a phone.
  void add_images(std::string_view name, std::span<const ImagePlot> plots, std::size_t columns,
                  std::string_view caption_html);

  /// Hands out a figure that the page does not show.
  void attach(Figure figure);

  /// The footer points to the `tables` that lie beside the page.
  Report finish(std::initializer_list<std::string_view> tables) &&;

 private:
  void add_figure_element(std::string_view name, std::string_view html, std::string_view caption_html);

  Report report_;
};

}  // namespace jumpwise

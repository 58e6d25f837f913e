#pragma once

#include <string>

#include "report/plot/image_plot.hpp"
#include "report/report.hpp"

// What the pictures of an image and of its data have in common. The values must outlive the plots.
namespace jumpwise {

/// Plots on the grid of an unknown image.
class ImageFrame {
 public:
  /// The model has a shape. `pixel` is as in Solution.
  ImageFrame(const ModelOptions& model, double pixel, bool converged = true);
  explicit ImageFrame(const Solution& solution);

  /// In grey.
  ImagePlot image(std::string title, Values values, Range range) const;

  /// From 0 to `most`.
  ImagePlot spread(std::string title, Values sd, double most) const;

  /// About 0.
  ImagePlot difference(std::string title, Values values) const;

  /// The units of u.
  const std::string& value_name() const { return blank_.scale.name; }
  ImageSize size() const { return blank_.size; }
  const ImageAxis& x() const { return blank_.x; }
  const ImageAxis& y() const { return blank_.y; }

 private:
  ImagePlot blank_;
};

/// A picture or a sinogram, with the axes of its file. The scale is grey, over the values' range.
ImagePlot data_plot(std::string title, Values values, int columns, const ModelOptions& model,
                    const ReportContext& context);

/// For a grid in which all plots have the same axes.
ImagePlot without_axes(ImagePlot plot);

/// `most`, or one where the images are much wider than high.
std::size_t columns_for(const ImagePlot& plot, std::size_t most);

}  // namespace jumpwise

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/image_plots.hpp"
#include "report/sections.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

/// Without the highest and the lowest 0.5%, so that one prior's spike does not dim all the others.
Range bulk_of(std::vector<double> image) {
  std::erase_if(image, [](double value) { return std::isnan(value); });
  const std::ptrdiff_t tail = std::ssize(image) / 200;
  std::ranges::sort(image);
  return range_of(Values(image).subspan(tail, image.size() - 2 * tail));
}

/// Several estimates of one image, a row each, in the same colours.
class Gallery {
 public:
  explicit Gallery(Values truth) : greys_(range_of(truth)) {}

  void include(const Result& result) {
    greys_.include(bulk_of(result.u.mean));
    most_sd_ = std::max(most_sd_, bulk_of(result.u.sd).hi);
  }

  void include(const Mode& mode) { greys_.include(bulk_of(mode.u)); }

  void add_image(std::string title, const Solution& solution, Values image, std::optional<double> error) {
    plots_.push_back(without_axes(ImageFrame(solution).image(std::move(title), image, greys_)));
    if (error) plots_.back().note = "error " + format_number(*error);
  }

  void add_sd(std::string title, const Result& result) {
    plots_.push_back(without_axes(ImageFrame(result).spread(std::move(title), result.u.sd, most_sd_)));
  }

  void add_gap() { plots_.emplace_back(); }

  /// A row for the truth and the data, of those that can be drawn.
  void add_references(const Solution& solution, const ReportContext& context, std::size_t columns) {
    if (!context.truth.empty()) {
      add_image("Truth", solution, context.truth, std::nullopt);
      plots_.back().alert.clear();
    }
    if (const Fit& fit = solution.fit; fit.columns > 0) {
      ImagePlot& data = plots_.emplace_back(
          without_axes(data_plot("Data", fit.data, fit.columns, solution.model, context)));
      if (!solution.model.scan) data.scale.range = greys_;
      if (data.aspect) data.aspect = 1;
    }
    while (plots_.size() % columns != 0) add_gap();
  }

  void show(Page& page, std::string_view name, std::size_t columns, std::string_view caption_html) {
    columns = columns_for(plots_.front(), columns);
    if (columns == 1) std::erase_if(plots_, [](const ImagePlot& plot) { return plot.values.empty(); });
    page.add_images(name, plots_, columns, caption_html);
  }

 private:
  Range greys_;
  double most_sd_ = 0;
  std::vector<ImagePlot> plots_;
};

template <typename Estimate>
std::optional<double> error_of(const Estimate& estimate, Values truth) {
  return truth.empty() ? std::nullopt : std::optional(score_against(truth, estimate).rms_error);
}

}  // namespace

void add_images(Page& page, const Comparison& comparison, const ReportContext& context) {
  constexpr std::size_t kColumns = 3;
  Gallery gallery(context.truth);
  for (const Contender& contender : comparison.contenders) {
    gallery.include(contender.cm);
    if (contender.map) gallery.include(*contender.map);
  }
  gallery.add_references(comparison.contenders.front().cm, context, kColumns);
  for (const Contender& contender : comparison.contenders) {
    const Result& cm = contender.cm;
    gallery.add_image("CM, " + contender.label, cm, cm.u.mean, error_of(cm, context.truth));
    gallery.add_sd("sd, " + contender.label, cm);
    if (const auto& map = contender.map) {
      gallery.add_image("MAP, " + contender.label, *map, map->u, error_of(*map, context.truth));
    } else {
      gallery.add_gap();
    }
  }
  page.add_heading("Each prior");
  gallery.show(
      page, "priors", kColumns,
      fmt::format("The conditional mean (CM) averages all the images that the data allow, and sd is "
                  "their standard deviation. The maximum a posteriori (MAP) estimate is the single most "
                  "probable one. All priors have the same colours.{}",
                  context.truth.empty() ? "" : " Errors are rms distances from the truth."));
}

void add_images(Page& page, const Study& study, const ReportContext& context) {
  constexpr std::size_t kColumns = 2;
  Gallery gallery(context.truth);
  for (const StudiedGrid& grid : study.grids) gallery.include(grid.estimate);
  gallery.add_references(study.grids.back().estimate, context, kColumns);
  for (const StudiedGrid& grid : study.grids) {
    const Result& estimate = grid.estimate;
    const std::string size = format_size(ImageFrame(estimate).size());
    gallery.add_image("Mean, " + size, estimate, estimate.u.mean,
                      grid.truth ? std::optional(grid.truth->rms_error) : std::nullopt);
    gallery.add_sd("sd, " + size, estimate);
  }
  page.add_heading("The estimates");
  gallery.show(
      page, "estimates", kColumns,
      "The posterior mean and standard deviation of the image <i>u</i> on each grid, over one field of "
      "view and in the same colours.");
}

}  // namespace jumpwise

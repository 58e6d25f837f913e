#include "imaging/scan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "imaging/findings.hpp"
#include "imaging/projector.hpp"
#include "imaging/setting.hpp"
#include "model/require.hpp"

namespace jumpwise {
namespace {

using std::numbers::pi;

void validate_scan(const Scan& scan, ImageSize data) {
  const auto angles = std::ssize(scan.angles);
  require(std::ranges::all_of(scan.angles, [](double angle) { return std::isfinite(angle); }),
          "--angles must be finite");
  const auto [least, most] = std::ranges::minmax(scan.angles);
  require(least == most || most - least > 2 * pi + 0.1 || std::max(most, -least) > 4 * pi,
          "--angles run from {:.4g} to {:.4g}, which looks like radians; give degrees, 57.2958 times as "
          "much. If the "
          "scan is really so narrow, add 360 to them",
          least, most);
  require(data.columns > 0, "--angles needs a sinogram, with a row an angle and a column a detector cell");
  require(data.rows == angles || data.columns != angles,
          "the sinogram has {} rows and {} columns for {} angles, so it seems stored as (cell, angle); "
          "transpose it, "
          "to have a row an angle",
          data.rows, data.columns, angles);
  require(data.rows == angles,
          "--angles has {} angles, but the sinogram has {} rows (and {} columns); it needs a row an angle",
          angles, data.rows, data.columns);
  require(data.columns >= 2, "a sinogram needs at least 2 detector cells");
  require_positive("--cell", scan.cell);
  require_positive("--pixel", scan.pixel);
  require_finite("--centre", scan.centre);
  require_finite("the reading in air", scan.air);
  if (!scan.fan) return;
  require_positive("--fan's distance to the axis", scan.fan->to_axis);
  require_positive("--fan's distance to the detector", scan.fan->to_detector);
  require(
      scan.fan->to_detector >= scan.fan->to_axis,
      "--fan {},{} puts the detector before the axis; both distances are from the source, the axis's first",
      scan.fan->to_axis, scan.fan->to_detector);
}

/// The widest margin, in pixels, that the source would not pass through; negative if there is none.
double room_for_margin(const Beam& beam, ImageSize shape, double pixel) {
  const double diagonal = 2 / (beam.convergence * pixel);
  const double excess = shape.rows - shape.columns;
  return (std::sqrt(std::max(2 * diagonal * diagonal - excess * excess, 0.0)) - shape.rows - shape.columns) /
         4;
}

/// A view that lacks `see`.
View empty_view(const Beam& beam, ImageSize shape, double pixel, double margin) {
  View view = view_that_fits(shape, [&](ImageSize size) {
    const double fineness = static_cast<double>(longest_side(size)) / longest_side(shape);
    const double rays = std::min<double>(4 / pi * pixel / fineness / beam.pitch, beam.cells);
    const double lengthening = 1 + 2 * margin / longest_side(shape);
    return Footprint{std::ceil(margin * fineness),
                     static_cast<double>(beam.views.size()) * rays * lengthening};
  });
  view.pixel = pixel;
  return view;
}

/// The pixels of which about 40% or more is inside. More, or fewer, reconstruct real discs less well.
std::vector<bool> pixels_in(const Disc& disc, const View& view) {
  const auto [rows, columns] = view.shape;
  std::vector<bool> inside;
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      inside.push_back(std::hypot(column - 0.5 * (columns - 1) - disc.x / view.pixel,
                                  0.5 * (rows - 1) - row - disc.y / view.pixel) <
                       disc.radius / view.pixel + 0.1);
  require(std::ranges::count(inside, true) > 0,
          "the disc that fits the shadow, of radius {:.3g} around ({:.3g}, {:.3g}), covers no pixel; check "
          "--pixel and --centre",
          disc.radius, disc.x, disc.y);
  return inside;
}

std::string overhang_warning(const View& view, bool cut) {
  return fmt::format(
      "the object reaches beyond the image{}, {}",
      cut ? " and its shadow runs off the detector (if the ends see air, give their reading as --air)" : "",
      view.margin > 0 ? fmt::format("so {} more pixels on each side are estimated but not reported{}",
                                    view.margin, cut ? "; the image's overall level is uncertain" : "")
                      : "so its border may come out too bright; enlarge --shape or --pixel");
}

}  // namespace

View scan_view(ImageSize size, const Signal& data, Scan& scan, ModelOptions& options) {
  validate_scan(scan, size);
  Beam beam(scan, size.columns);
  const ImageSize shape = resolve(options.shape, ImageSize{size.columns, size.columns});
  const double pixel = resolve(scan.pixel, beam.field() / longest_side(shape));
  const double room = room_for_margin(beam, shape, pixel);
  require(
      room > 0,
      "the source, {:g} from the axis, would pass through the image, whose corners are {:g} from it; --fan, "
      "--cell and --pixel take the same unit",
      1 / beam.convergence, 0.5 * pixel * std::hypot(shape.rows, shape.columns));

  const double nearest = beam.ray(std::clamp(beam.centre, 0.0, beam.cells - 1.0)).offset;
  require(
      std::abs(nearest) < 0.5 * pixel * longest_side(shape),
      "with --centre {} the rays miss the image; it is a column of the detector, whose {} cells count from 0",
      beam.centre, beam.cells);

  Sinogram sinogram(data, data.values.empty() ? std::span<const double>() : scan.angles);
  if (!scan.air) scan.air = find_air(sinogram);
  sinogram.subtract(*scan.air);
  const std::vector<ShadowEnd> ends = shadow_ends(sinogram);
  const std::optional<double> axis =
      scan.centre ? std::nullopt : find_axis(sinogram, ends, beam.at(sinogram.angles()));
  beam.centre = resolve(scan.centre, axis.value_or(beam.middle()));
  const Beam measured = beam.at(sinogram.angles());

  const double overhang = find_overhang(sinogram, ends, measured, shape, pixel);
  const bool open = options.boundary == Boundary::kFree && !options.support;
  View view = empty_view(beam, shape, pixel, open ? std::floor(std::min(overhang, 0.9 * room)) : 0);
  view.offset = *scan.air;
  view.centre_from_data = axis.has_value();
  if (overhang > 0) view.warnings.push_back(overhang_warning(view, runs_off(ends)));
  if (options.support && std::holds_alternative<ShadowDisc>(*options.support))
    view.support = pixels_in(find_disc(ends, measured), view);
  view.see = ray_lengths(std::move(beam), view);
  return view;
}

}  // namespace jumpwise

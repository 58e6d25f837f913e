#include "imaging/back_projection.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <unsupported/Eigen/FFT>

#include "imaging/beam.hpp"
#include "imaging/sinogram.hpp"
#include "imaging/sweep.hpp"

namespace jumpwise {
namespace {

using std::numbers::pi;

/// Of a box's spectrum.
double main_lobe(double phase) {
  if (phase >= pi) return 0;
  return phase > 0 ? std::sin(phase) / phase : 1;
}

/// The ramp, cut off at the cells' Nyquist frequency. Pixels that are wider than cells get their mean.
class RampFilter {
 public:
  RampFilter(int size, double pitch, double pixel) : gains_(size / 2 + 1) {
    fft_.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    // From the kernel and not from the ramp's samples, which would lose the level.
    std::vector<double> kernel(size);
    kernel[0] = 0.25 / pitch;
    for (int lag = 1; lag < size / 2; lag += 2)
      kernel[lag] = kernel[size - lag] = -1 / (pitch * std::pow(pi * lag, 2));
    fft_.fwd(spectrum_, kernel);
    const double box = std::sqrt(std::max(std::pow(pixel / pitch, 2) - 1, 0.0));
    for (std::size_t k = 0; k < gains_.size(); ++k) {
      const double phase = pi * box * static_cast<double>(k) / size;
      gains_[k] = spectrum_[k].real() * main_lobe(phase);
    }
  }

  void apply(std::vector<double>& row) {
    fft_.fwd(spectrum_, row);
    std::ranges::transform(spectrum_, gains_, spectrum_.begin(), std::multiplies{});
    fft_.inv(row, spectrum_);
  }

 private:
  Eigen::FFT<double> fft_;
  std::vector<std::complex<double>> spectrum_;
  std::vector<double> gains_;
};

/// The angle that each ray stands for. Those through the axis add up to half a turn, which keeps the level
/// where a wedge is missing.
class RayWeights {
 public:
  RayWeights(std::span<const double> angles, bool fan)
      : angles_(angles),
        sweep_(angles, fan ? 360 : 180),
        shares_(sweep_.shares()),
        parker_(fan && !sweep_.closed()) {
    double sum = 0;
    for (std::size_t view = 0; view < angles.size(); ++view) sum += at(static_cast<int>(view), 0);
    for (double& share : shares_) share *= pi / sum;
  }

  /// Short of a full turn, a fan measures some rays twice. The two share the weight smoothly, as in Parker's
  /// rule.
  double at(int view, double tilt) const {
    if (!parker_ || sweep_.step() == 0) return shares_[view];
    const double own = presence(angles_[view]);
    return shares_[view] * own / (own + presence(angles_[view] + 180 - 2 * tilt));
  }

 private:
  /// Rises from 0 at the sweep's ends.
  double presence(double angle) const {
    constexpr double kTaper = 30;
    const double from_first = sweep_.nearest_turn(angle) - sweep_.stops().front().angle;
    const double depth = std::min(from_first, sweep_.span() - from_first) + sweep_.step() / 2;
    const double rise = std::clamp(depth / kTaper, 0.0, 1.0);
    return rise * rise * (3 - 2 * rise);
  }

  std::span<const double> angles_;
  Sweep sweep_;
  std::vector<double> shares_;
  bool parker_;
};

/// Adds a filtered view, whose cell `centre` is on the axis, to each pixel of the image.
void smear(std::span<const double> filtered, double centre, const Beam& beam, Direction direction,
           const View& view, std::span<double> image) {
  const int columns = view.shape.columns + 2 * view.margin;
  const int rows = view.shape.rows + 2 * view.margin;
  const double last = static_cast<double>(filtered.size()) - 2;
  for (int row = 0; row < rows; ++row) {
    const double y = (0.5 * (rows - 1) - row) * view.pixel;
    for (int column = 0; column < columns; ++column) {
      const auto [cells, magnification] =
          beam.locate(direction, (column - 0.5 * (columns - 1)) * view.pixel, y);
      const double place = std::clamp(centre + cells, 0.0, last);
      const auto cell = static_cast<int>(place);
      image[row * columns + column] +=
          magnification * magnification *
          (filtered[cell] + (place - cell) * (filtered[cell + 1] - filtered[cell]));
    }
  }
}

}  // namespace

std::vector<double> back_project(const Signal& data, const Scan& scan, const View& view) {
  std::vector<double> image(static_cast<std::size_t>(view.shape.rows + 2 * view.margin) *
                            (view.shape.columns + 2 * view.margin));
  Sinogram sinogram(data, scan.angles);
  if (sinogram.views() == 0) return image;
  sinogram.subtract(view.offset);
  const std::vector<ShadowEnd> ends = shadow_ends(sinogram);
  const Beam beam = Beam(scan, data.columns).at(sinogram.angles());
  const RayWeights weights(sinogram.angles(), scan.fan.has_value());
  const int cells = beam.cells;
  const int size = static_cast<int>(std::bit_ceil(4U * cells));
  const int first = (size - cells) / 2;
  RampFilter filter(size, beam.pitch, view.pixel);
  std::vector<Direction> tilts(cells);
  for (int cell = 0; cell < cells; ++cell) tilts[cell] = beam.ray(cell).tilt;
  std::vector<double> degrees(cells);
  std::ranges::transform(tilts, degrees.begin(), &Direction::degrees);

  auto end = ends.begin();
  for (int i = 0; i < sinogram.views(); ++i) {
    std::vector<double> row(size);
    for (int cell = 0; cell < cells; ++cell)
      row[first + cell] = sinogram.row(i)[cell] * tilts[cell].cos * weights.at(i, degrees[cell]);
    // A shadow that is cut off fades out, since a step would leave a bright ring.
    for (; end != ends.end() && end->view == i; ++end) {
      const int outermost = first + static_cast<int>(end->column);
      const int fade = end->cut ? cells / 4 : 0;
      for (int step = 1; step < fade; ++step)
        row[outermost + end->side * step] = row[outermost] * std::pow(std::cos(0.5 * pi * step / fade), 2);
    }
    filter.apply(row);
    smear(row, first + beam.centre, beam, beam.views[i], view, image);
  }
  return image;
}

}  // namespace jumpwise

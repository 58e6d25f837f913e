#pragma once

#include "jumpwise/options.hpp"
#include "jumpwise/result.hpp"

namespace jumpwise {

/// Averages neighbouring data: a signal's samples, a sinogram's cells, or squares of a picture's pixels.
/// Users speak of the file and the library of the bins, so it also translates models between the two.
class Binning {
 public:
  Binning() = default;

  /// Bins of `factor` along each such axis. Data that fill no whole bin are dropped: at both edges of a
  /// detector, so that it keeps its middle, and otherwise at the end. Throws InputError if none is left.
  Binning(const Signal& data, bool is_sinogram, int factor);

  /// A bin is the mean of what is measured in it, if that is at least half.
  Signal of(Signal data) const;

  /// The posterior for the bins. The blur takes in the width of a bin, and the noise falls as that of a mean.
  ModelOptions of(ModelOptions model) const;

  /// Puts an answer for the bins of the model `given` into the file's terms. Its fit stays that of the bins.
  void restate(Solution& solution, const ModelOptions& given) const;

  int factor() const { return step_.columns; }

  /// The file's column at the middle of a bin's, which may be fractional.
  double file_column(double column) const { return first_column_ + (column + 0.5) * factor() - 0.5; }

 private:
  bool is_picture() const { return step_.rows > 1; }
  double noise_ratio() const;
  Matrix kernel_of(const Matrix& kernel) const;

  ImageSize step_ = {1, 1};
  int first_column_ = 0;
  double spacing_ = 1;  ///< Of the file's data, in the blur's units.
};

}  // namespace jumpwise

#pragma once

#include <Eigen/Core>
#include <vector>

namespace jumpwise {

/// Convolutions of real images on a torus, by kernels that are symmetric about their origin.
class Fourier {
 public:
  using Plane = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  /// The torus is the least that has these sides and is quick.
  Fourier(int rows, int columns);

  /// What the methods below work on. It starts as zeros.
  Plane& image() { return image_; }
  /// The factor for each frequency, of the symmetric part of the image as a kernel. The image is lost.
  Plane spectrum();
  /// Multiplies each frequency of the image.
  void filter(const Plane& factors);

 private:
  /// Transforms all columns of a complex plane at once, so that the loops run along its rows.
  struct Axis {
    explicit Axis(int size);
    void transform(Plane& real, Plane& imaginary, Plane& spare_real, Plane& spare_imaginary) const;

    std::vector<double> cosines;
    std::vector<double> sines;
  };
  struct Planes {
    Plane real;
    Plane imaginary;
    Plane spare_real;
    Plane spare_imaginary;
  };

  void forward();
  void backward();

  Plane image_;
  Axis down_;
  Axis across_;
  Planes halves_;  ///< The image's left half, plus i times its right.
  Planes waves_;   ///< A row for each frequency across, and a column for each from 0 up down the image.
};

}  // namespace jumpwise

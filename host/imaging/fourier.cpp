#include "imaging/fourier.hpp"

#include <cmath>
#include <numbers>

#include "cpu/wide_loops.hpp"

namespace jumpwise {
namespace {

/// Even, with no factors but 2 and 3.
int quick_size(int least) {
  for (int size = least + least % 2;; size += 2) {
    int rest = size;
    for (const int factor : {2, 3})
      while (rest % factor == 0) rest /= factor;
    if (rest == 1) return size;
  }
}

struct Complex {
  double real;
  double imaginary;

  Complex operator+(Complex other) const { return {real + other.real, imaginary + other.imaginary}; }
  Complex operator-(Complex other) const { return {real - other.real, imaginary - other.imaginary}; }
  Complex operator*(double factor) const { return {real * factor, imaginary * factor}; }
  Complex operator*(Complex other) const {
    return {real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real};
  }
  Complex over_i() const { return {imaginary, -real}; }
};

struct Split {
  double* real;
  double* imaginary;
};

/// Butterflies of Stockham's transform. The inputs are blocks `gap` apart, and the outputs adjacent ones.
template <int kRadix>
[[gnu::always_inline]] inline void butterflies(Split from, Split to, std::ptrdiff_t block, std::ptrdiff_t gap,
                                               Complex turn) {
  const Complex twice = turn * turn;
  const Complex thrice = twice * turn;
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (std::ptrdiff_t i = 0; i < block; ++i) {
    const auto in = [&](int k) { return Complex{from.real[k * gap + i], from.imaginary[k * gap + i]}; };
    const auto out = [&](int k, Complex value) {
      to.real[k * block + i] = value.real;
      to.imaginary[k * block + i] = value.imaginary;
    };
    const Complex a = in(0);
    const Complex b = in(1);
    if constexpr (kRadix == 2) {
      out(0, a + b);
      out(1, (a - b) * turn);
    } else if constexpr (kRadix == 3) {
      const Complex c = in(2);
      const Complex middle = a - (b + c) * 0.5;
      const Complex side = (b - c).over_i() * (std::numbers::sqrt3 / 2);
      out(0, a + (b + c));
      out(1, (middle + side) * turn);
      out(2, (middle - side) * twice);
    } else {
      const Complex c = in(2);
      const Complex d = in(3);
      out(0, (a + c) + (b + d));
      out(1, ((a - c) + (b - d).over_i()) * turn);
      out(2, ((a + c) - (b + d)) * twice);
      out(3, ((a - c) - (b - d).over_i()) * thrice);
    }
  }
}

JUMPWISE_WIDE_LOOPS void butterflies(int radix, Split from, Split to, std::ptrdiff_t block,
                                     std::ptrdiff_t gap, Complex turn) {
  if (radix == 4)
    butterflies<4>(from, to, block, gap, turn);
  else if (radix == 3)
    butterflies<3>(from, to, block, gap, turn);
  else
    butterflies<2>(from, to, block, gap, turn);
}

}  // namespace

Fourier::Axis::Axis(int size) {
  for (int k = 0; k < size; ++k) {
    cosines.push_back(std::cos(2 * std::numbers::pi * k / size));
    sines.push_back(std::sin(2 * std::numbers::pi * k / size));
  }
}

void Fourier::Axis::transform(Plane& real, Plane& imaginary, Plane& spare_real,
                              Plane& spare_imaginary) const {
  for (Eigen::Index left = real.rows(), done = 1; left > 1;) {
    const int radix = left % 4 == 0 ? 4 : 3 - static_cast<int>(left % 3 != 0);
    left /= radix;
    const Eigen::Index block = done * real.cols();
    for (Eigen::Index k = 0; k < left; ++k)
      butterflies(radix, {&real(k * block), &imaginary(k * block)},
                  {&spare_real(radix * k * block), &spare_imaginary(radix * k * block)}, block, left * block,
                  {cosines[k * done], -sines[k * done]});
    done *= radix;
    real.swap(spare_real);
    imaginary.swap(spare_imaginary);
  }
}

Fourier::Fourier(int rows, int columns)
    : image_(Plane::Zero(quick_size(rows), quick_size(columns))),
      down_(static_cast<int>(image_.rows())),
      across_(static_cast<int>(image_.cols())) {
  const Plane half = Plane::Zero(image_.rows(), image_.cols() / 2);
  const Plane waves = Plane::Zero(image_.cols(), image_.rows() / 2 + 1);
  halves_ = {half, half, half, half};
  waves_ = {waves, waves, waves, waves};
}

void Fourier::forward() {
  auto& [real, imaginary, spare_real, spare_imaginary] = halves_;
  const Eigen::Index half = real.cols();
  real = image_.leftCols(half);
  imaginary = image_.rightCols(half);
  down_.transform(real, imaginary, spare_real, spare_imaginary);
  // A real column's transform is its own conjugate, mirrored. That tells the two halves apart.
  for (Eigen::Index k = 0; k < waves_.real.cols(); ++k) {
    const Eigen::Index mirror = k == 0 ? 0 : real.rows() - k;
    for (Eigen::Index j = 0; j < half; ++j) {
      waves_.real(j, k) = (real(k, j) + real(mirror, j)) / 2;
      waves_.imaginary(j, k) = (imaginary(k, j) - imaginary(mirror, j)) / 2;
      waves_.real(half + j, k) = (imaginary(k, j) + imaginary(mirror, j)) / 2;
      waves_.imaginary(half + j, k) = (real(mirror, j) - real(k, j)) / 2;
    }
  }
  across_.transform(waves_.real, waves_.imaginary, waves_.spare_real, waves_.spare_imaginary);
}

/// With the real and imaginary parts swapped, a transform is its inverse but for a factor.
void Fourier::backward() {
  auto& [real, imaginary, spare_real, spare_imaginary] = halves_;
  const Eigen::Index half = real.cols();
  across_.transform(waves_.imaginary, waves_.real, waves_.spare_real, waves_.spare_imaginary);
  for (Eigen::Index k = 0; k < waves_.real.cols(); ++k) {
    const Eigen::Index mirror = k == 0 ? 0 : real.rows() - k;
    for (Eigen::Index j = 0; j < half; ++j) {
      const Complex left{waves_.real(j, k), waves_.imaginary(j, k)};
      const Complex right{waves_.real(half + j, k), waves_.imaginary(half + j, k)};
      real(k, j) = left.real - right.imaginary;
      imaginary(k, j) = right.real + left.imaginary;
      real(mirror, j) = left.real + right.imaginary;
      imaginary(mirror, j) = right.real - left.imaginary;
    }
  }
  down_.transform(imaginary, real, spare_real, spare_imaginary);
  const double factor = 1 / static_cast<double>(image_.size());
  image_.leftCols(half) = factor * real;
  image_.rightCols(half) = factor * imaginary;
}

Fourier::Plane Fourier::spectrum() {
  forward();
  return waves_.real;
}

void Fourier::filter(const Plane& factors) {
  forward();
  waves_.real *= factors;
  waves_.imaginary *= factors;
  backward();
}

}  // namespace jumpwise

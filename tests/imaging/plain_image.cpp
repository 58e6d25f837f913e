#include "imaging/plain_image.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <optional>
#include <random>

namespace jumpwise::testing {
namespace {

class Picture {
 public:
  Picture(const ModelOptions& model, const std::vector<double>& u)
      : rows(model.shape.value_or(ImageSize()).rows),
        columns(model.shape.value_or(ImageSize()).columns),
        boundary_(model.boundary),
        u_(u) {}

  /// Nothing beyond free borders.
  std::optional<double> at(int row, int column) const {
    const bool inside = row >= 0 && row < rows && column >= 0 && column < columns;
    if (inside || boundary_ == Boundary::kPeriodic)
      return u_[(row + rows) % rows * columns + (column + columns) % columns];
    return boundary_ == Boundary::kZero ? std::optional(0.0) : std::nullopt;
  }

  /// Of the first or the second order, from this pixel on, if it exists.
  std::optional<double> difference(int row, int column, int down, int order) const {
    const auto first = at(row, column);
    const auto second = at(row + down, column + 1 - down);
    const auto last = at(row + order * down, column + order * (1 - down));
    if (!first || !second || !last) return std::nullopt;
    return order == 1 ? *second - *first : *last - 2 * *second + *first;
  }

  /// Of energy(across, down), over each pixel that has a difference that counts.
  template <class Energy>
  double sum(int order, const Energy& energy) const {
    const int first = boundary_ == Boundary::kZero ? -order : 0;
    double total = 0;
    for (int row = first; row < rows; ++row)
      for (int column = first; column < columns; ++column)
        total += energy(difference(row, column, 0, order), difference(row, column, 1, order));
    return total;
  }

  int rows;
  int columns;

 private:
  Boundary boundary_;
  const std::vector<double>& u_;
};

double matern_energy(const ModelOptions& model, const Picture& u, double h) {
  const double l = model.length.value_or(0) * h;
  double sum = 0;
  for (int row = 0; row < u.rows; ++row) {
    for (int column = 0; column < u.columns; ++column) {
      const double own = u.at(row, column).value_or(0);
      double laplacian = 0;
      for (const auto& [down, right] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
        laplacian += own - u.at(row + down, column + right).value_or(own);
      sum += std::pow(own - model.mean.value_or(0) + l * l / (h * h) * laplacian, 2);
    }
  }
  return h * h * sum / (8 * std::numbers::pi * std::pow(l * model.scale.value_or(0), 2));
}

/// Takes sums and differences of neighbours along each side that is longer than 1, level by level.
double haar_energy(const ModelOptions& model, std::vector<double> u, int rows, int columns, double h) {
  const double p = model.p.value_or(0);
  double energy = 0;
  for (int level = static_cast<int>(std::log2(std::max(rows, columns))) - 1; level >= 0; --level) {
    const double weight =
        std::exp2(level * (model.smoothness.value_or(0) + 1 - 2 / p)) * h / model.scale.value_or(0);
    const int tall = std::min(rows, 2);
    const int wide = std::min(columns, 2);
    std::vector<double> coarser(u.size() / tall / wide);
    for (int block = 0; block < std::ssize(coarser); ++block) {
      const int corner = block / (columns / wide) * tall * columns + block % (columns / wide) * wide;
      for (int kind = 0; kind < tall * wide; ++kind) {
        double coefficient = 0;
        for (int i = 0; i < tall * wide; ++i)
          coefficient += u[corner + i / wide * columns + i % wide] *
                         (std::popcount(static_cast<unsigned>(i & kind)) == 1 ? -1 : 1) /
                         std::sqrt(tall * wide);
        if (kind == 0)
          coarser[block] = coefficient;
        else
          energy += std::pow(weight * std::abs(coefficient), p);
      }
    }
    u = coarser;
    rows /= tall;
    columns /= wide;
  }
  return energy;
}

double whole_energy(const ModelOptions& model, const Matrix& matrix, std::vector<double> residuals,
                    const std::vector<double>& u) {
  for (const auto& [row, column, value] : matrix.entries) residuals[row] -= value * u[column];
  double sum = plain_prior_energy(model, u);
  for (const double residual : residuals) sum += 0.5 * std::pow(residual / model.noise.value_or(0), 2);
  return sum;
}

std::vector<int> moving_pixels(const ModelOptions& model, int pixels) {
  std::vector<int> moving;
  if (model.support)
    for (const auto& entry : std::get<Matrix>(*model.support).entries)
      moving.push_back(entry.row * std::get<Matrix>(*model.support).columns + entry.column);
  for (int pixel = 0; pixel < pixels && !model.support; ++pixel) moving.push_back(pixel);
  return moving;
}

}  // namespace

double plain_prior_energy(const ModelOptions& model, const std::vector<double>& u) {
  const Picture picture(model, u);
  const double h = 1.0 / std::max(picture.rows, picture.columns);
  const double s = model.scale.value_or(0);
  if (model.prior == "matern") return matern_energy(model, picture, h);
  if (model.prior == "besov") return haar_energy(model, u, picture.rows, picture.columns, h);

  const auto order = static_cast<int>(model.order.value_or(1));
  const double unit = s * std::pow(h, order);
  const bool isotropic = model.isotropic.value_or(false);
  const char prior = model.prior.front();
  return picture.sum(order, [&](std::optional<double> across, std::optional<double> down) {
    const double a = across.value_or(0);
    const double b = down.value_or(0);
    if (prior == 'g') return h * h * (a * a + b * b) / (2 * unit * unit);
    if (prior == 't') return h * (isotropic ? std::sqrt(a * a + b * b) : std::abs(a) + std::abs(b)) / s;
    if (!isotropic) return std::log((1 + a * a / (unit * unit)) * (1 + b * b / (unit * unit)));
    return (across && down ? 1.5 : 1) * std::log(1 + (a * a + b * b) / (unit * unit));
  });
}

PlainMoments plain_moments(const ModelOptions& model, const std::vector<double>& data, int sweeps) {
  constexpr int kBatches = 40;
  const Matrix matrix = model.instrument.value_or(Instrument()).array;
  const auto energy = [&](const std::vector<double>& u) { return whole_energy(model, matrix, data, u); };
  const std::vector<int> moving = moving_pixels(model, matrix.columns);

  std::mt19937_64 random(sweeps);
  std::uniform_real_distribution<double> uniform;
  std::vector<double> u(matrix.columns);
  for (const int pixel : moving) u[pixel] = 0.5;
  double now = energy(u);
  const auto sweep = [&] {
    for (const int pixel : moving) {
      const double before = u[pixel];
      u[pixel] += (uniform(random) - 0.5) * (uniform(random) < 0.5 ? 0.5 : 2);
      const bool allowed = u[pixel] >= model.min.value_or(-1e9) && u[pixel] <= model.max.value_or(1e9);
      if (const double next = allowed ? energy(u) : 1e99; std::log(uniform(random)) < now - next)
        now = next;
      else
        u[pixel] = before;
    }
  };

  const int length = sweeps / kBatches;
  for (int i = 0; i < length; ++i) sweep();
  PlainMoments sums{std::vector(u.size(), 0.0), std::vector(u.size(), 0.0), std::vector(u.size(), 0.0)};
  for (int batch = 0; batch < kBatches; ++batch) {
    std::vector<double> means(u.size());
    for (int i = 0; i < length; ++i) {
      sweep();
      for (const int pixel : moving) {
        means[pixel] += u[pixel] / length;
        sums.sd[pixel] += u[pixel] * u[pixel] / length / kBatches;
      }
    }
    for (const int pixel : moving) {
      sums.mean[pixel] += means[pixel] / kBatches;
      sums.mcse[pixel] += means[pixel] * means[pixel] / kBatches;
    }
  }
  for (const int pixel : moving) {
    sums.sd[pixel] = std::sqrt(sums.sd[pixel] - sums.mean[pixel] * sums.mean[pixel]);
    sums.mcse[pixel] = std::sqrt((sums.mcse[pixel] - sums.mean[pixel] * sums.mean[pixel]) / (kBatches - 1));
  }
  return sums;
}

}  // namespace jumpwise::testing

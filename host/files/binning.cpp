#include "files/binning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "jumpwise/errors.hpp"

namespace jumpwise {
namespace {

/// A signal is one row.
ImageSize size_of(const Signal& data) {
  if (data.columns > 0) return {data.rows(), data.columns};
  return {1, static_cast<int>(data.values.size())};
}

struct Bin {
  double mean = 0;
  double noise = 0;  ///< NaN if that of any member is not positive.
};

/// Of the block of data whose top left is at index `first`.
Bin average(const Signal& data, int first, ImageSize block) {
  const int members = block.rows * block.columns;
  int measured = 0;
  Bin sums;
  for (int member = 0; member < members; ++member) {
    const int i = first + member / block.columns * data.columns + member % block.columns;
    if (std::isnan(data.values[i])) continue;
    ++measured;
    sums.mean += data.values[i];
    if (!data.noise.empty()) sums.noise = data.noise[i] > 0 ? std::hypot(sums.noise, data.noise[i]) : NAN;
  }
  return {2 * measured >= members ? sums.mean / measured : NAN, sums.noise / measured};
}

/// One axis of a kernel whose origin is at `size / 2`. Between bins, a tap is shared by the two nearest.
struct KernelAxis {
  int size;
  int step;

  int reach() const { return size == 1 ? 0 : size / 2 / step + 1; }
  int binned_size() const { return 2 * reach() + 1; }

  std::vector<std::pair<int, double>> shares(int index) const {
    const int place = index - size / 2 + reach() * step;
    const double beyond = static_cast<double>(place % step) / step;
    if (beyond == 0) return {{place / step, 1}};
    return {{place / step, 1 - beyond}, {place / step + 1, beyond}};
  }
};

}  // namespace

Binning::Binning(const Signal& data, bool is_sinogram, int factor)
    : step_{data.columns > 0 && !is_sinogram ? factor : 1, factor} {
  const auto [rows, columns] = size_of(data);
  const int most = is_picture() ? std::min(rows, columns) : columns;
  if (factor < 1 || factor > most)
    throw InputError(fmt::format("--bin must be from 1 to {} for these data, not {}", most, factor));
  if (is_sinogram) first_column_ = columns % factor / 2;
  if (data.x.size() > 1) spacing_ = std::abs(data.x.back() - data.x.front()) / (columns - 1);
}

Signal Binning::of(Signal data) const {
  if (factor() == 1) return data;
  const auto [rows, columns] = size_of(data);
  Signal bins{.x = {}, .values = {}, .columns = data.columns / factor()};
  for (int top = 0; top + step_.rows <= rows; top += step_.rows) {
    for (int left = first_column_; left + factor() <= columns; left += factor()) {
      const auto [mean, noise] = average(data, top * columns + left, step_);
      bins.values.push_back(mean);
      if (!data.noise.empty()) bins.noise.push_back(noise);
      if (data.x.empty()) continue;
      bins.x.push_back(std::reduce(data.x.begin() + left, data.x.begin() + left + factor()) / factor());
    }
  }
  return bins;
}

ModelOptions Binning::of(ModelOptions model) const {
  if (factor() == 1) return model;
  const double unit = is_picture() ? factor() : 1;
  const double bin_sd = spacing_ * std::sqrt((1.0 * factor() * factor() - 1) / 12);
  if (model.blur > 0) model.blur = std::hypot(model.blur, bin_sd) / unit;
  if (model.length) *model.length /= unit;
  if (model.noise) *model.noise /= noise_ratio();
  if (model.instrument) model.instrument->array = kernel_of(model.instrument->array);
  if (auto& scan = model.scan) {
    scan->cell *= factor();
    if (scan->centre) scan->centre = (*scan->centre - file_column(0)) / factor();
  }
  return model;
}

void Binning::restate(Solution& solution, const ModelOptions& given) const {
  if (factor() == 1) return;
  const double unit = is_picture() ? factor() : 1;
  ModelOptions& model = solution.model;
  solution.pixel *= unit;
  model.blur = given.blur;
  if (model.length) model.length = given.length.value_or(*model.length * unit);
  if (model.noise) model.noise = given.noise.value_or(*model.noise * noise_ratio());
  if (model.scan && given.scan) {
    model.scan->cell = given.scan->cell;
    if (auto& centre = model.scan->centre) centre = given.scan->centre.value_or(file_column(*centre));
  }
}

double Binning::noise_ratio() const { return std::sqrt(step_.rows * step_.columns); }

Matrix Binning::kernel_of(const Matrix& kernel) const {
  const KernelAxis down{kernel.rows, factor()};
  const KernelAxis across{kernel.columns, factor()};
  Matrix binned{.rows = down.binned_size(), .columns = across.binned_size(), .entries = {}};
  for (const Matrix::Entry& tap : kernel.entries) {
    for (const auto& [row, row_share] : down.shares(tap.row)) {
      for (const auto& [column, share] : across.shares(tap.column))
        binned.entries.push_back({row, column, tap.value * row_share * share});
    }
  }
  return binned;
}

}  // namespace jumpwise

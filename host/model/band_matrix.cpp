#include "model/band_matrix.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace jumpwise {

void BandMatrix::add_column(int first_row, std::span<const double> values) {
  const int count = std::min(static_cast<int>(values.size()), rows_);
  const std::size_t offset = values_.size();
  spans_.push_back({count == 0 ? 0 : modulo(first_row, rows_), count});
  offsets_.push_back(offset);
  values_.insert(values_.end(), values.begin(), values.begin() + count);
  for (std::size_t i = count; i < values.size(); ++i) values_[offset + i % rows_] += values[i];
}

template <class Visit>
void BandMatrix::for_each_piece(const Visit& visit) const {
  for (int column = 0; column < columns(); ++column)
    kernels::for_each_piece(spans_[column], rows_, [&](int first, int count, int done) {
      visit(column, first, Eigen::VectorXd::Map(values_.data() + offsets_[column] + done, count));
    });
}

std::vector<double> BandMatrix::operator*(std::span<const double> x) const {
  std::vector<double> product(rows_);
  for_each_piece([&](int column, int row, const auto& values) {
    Eigen::VectorXd::Map(product.data() + row, values.size()) += x[column] * values;
  });
  return product;
}

BandMatrix BandMatrix::operator*(const BandMatrix& right) const {
  BandMatrix product(rows_);
  for (int column = 0; column < right.columns(); ++column) {
    std::vector<kernels::Span> spans;
    right.for_each_entry(column, [&](int inner, double /*factor*/) { spans.push_back(spans_[inner]); });
    const kernels::Span rows = cover(std::move(spans), rows_);
    std::vector<double> sums(std::size_t{2} * rows.count);  // a cover of the whole ring may wrap
    right.for_each_entry(column, [&](int inner, double factor) {
      double* sum =
          sums.data() + (spans_[inner].count == 0 ? 0 : modulo(spans_[inner].first - rows.first, rows_));
      for (const double value : values(inner)) *sum++ += factor * value;
    });
    product.add_column(rows.first, std::span(sums).first(rows.count < rows_ ? rows.count : sums.size()));
  }
  return product;
}

std::vector<double> BandMatrix::transposed_times(std::span<const double> y) const {
  std::vector<double> product(columns());
  for_each_piece([&](int column, int row, const auto& values) {
    product[column] += values.dot(Eigen::VectorXd::Map(y.data() + row, values.size()));
  });
  return product;
}

BandMatrix BandMatrix::scaled_rows(std::span<const double> factors) const {
  std::vector<int> kept_before{0};
  for (const double factor : factors)
    kept_before.push_back(kept_before.back() + (std::isnan(factor) ? 0 : 1));
  BandMatrix result(kept_before.back());
  result.values_.reserve(values_.size());
  std::vector<double> values;
  for (int column = 0; column < columns(); ++column) {
    values.clear();
    for_each_entry(column, [&](int row, double value) {
      if (!std::isnan(factors[row])) values.push_back(factors[row] * value);
    });
    result.add_column(kept_before[spans_[column].first], values);
  }
  return result;
}

double BandMatrix::squared_norm() const {
  return std::inner_product(values_.begin(), values_.end(), values_.begin(), 0.0);
}

kernels::Span cover(std::vector<kernels::Span> spans, int ring_size) {
  std::erase_if(spans, [](kernels::Span span) { return span.count == 0; });
  if (spans.empty()) return {};
  std::ranges::sort(spans, {}, &kernels::Span::first);

  // The cover is what the widest gap leaves. Before the first span, the ring is covered up to the last end.
  int covered_to = -ring_size;
  for (const kernels::Span span : spans)
    covered_to = std::max(covered_to, span.first + span.count - ring_size);
  kernels::Span best{0, ring_size};
  for (const kernels::Span span : spans) {
    const int count = ring_size - (span.first - covered_to);
    if (count < best.count) best = {span.first, count};
    covered_to = std::max(covered_to, span.first + span.count);
  }
  return best;
}

}  // namespace jumpwise

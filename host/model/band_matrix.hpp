#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "jumpwise/kernels/ring.hpp"

namespace jumpwise {

/// A matrix in which each column is one run of rows, which may wrap around from the last row to the first.
class BandMatrix {
 public:
  explicit BandMatrix(int rows = 0) : rows_(rows) {}

  /// Appends a column that starts at any row, negative too. Entries that land on one row are added up.
  void add_column(int first_row, std::span<const double> values);

  int rows() const { return rows_; }
  int columns() const { return static_cast<int>(spans_.size()); }
  /// That are stored, zeros within a column included.
  double entries() const { return static_cast<double>(values_.size()); }
  kernels::Span span(int column) const { return spans_[column]; }
  std::span<const double> values(int column) const {
    return std::span(values_).subspan(offsets_[column], spans_[column].count);
  }

  /// Calls visit(row, value) down a column.
  template <class Visit>
  void for_each_entry(int column, const Visit& visit) const {
    const double* value = values_.data() + offsets_[column];
    kernels::for_each_place(spans_[column], rows_, [&](int row) { visit(row, *value++); });
  }

  std::vector<double> operator*(std::span<const double> x) const;
  BandMatrix operator*(const BandMatrix& right) const;
  std::vector<double> transposed_times(std::span<const double> y) const;

  /// Each row times its factor. Rows whose factor is NaN are left out.
  BandMatrix scaled_rows(std::span<const double> factors) const;
  /// Of all entries.
  double squared_norm() const;

 private:
  /// Calls visit(column, first row, values) for the pieces of columns that do not wrap.
  template <class Visit>
  void for_each_piece(const Visit& visit) const;

  int rows_;
  std::vector<kernels::Span> spans_;
  std::vector<std::size_t> offsets_;
  std::vector<double> values_;
};

/// The shortest span on a ring that holds all the given ones.
kernels::Span cover(std::vector<kernels::Span> spans, int ring_size);

/// The remainder that is never negative.
inline int modulo(int index, int size) { return (index % size + size) % size; }

}  // namespace jumpwise

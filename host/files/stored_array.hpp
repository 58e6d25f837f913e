#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jumpwise/errors.hpp"
#include "jumpwise/matrix.hpp"

namespace jumpwise {

/// Lengths as a file claims them.
using Sides = std::vector<std::uint64_t>;

/// A part of an array: `count[axis]` indices from `start[axis]` on.
struct Box {
  std::vector<int> start;
  std::vector<int> count;

  std::size_t size() const;
};

/// One array in an open file. Each format's reader is one of these.
class StoredArray {
 public:
  StoredArray(const StoredArray&) = delete;
  StoredArray& operator=(const StoredArray&) = delete;
  virtual ~StoredArray() = default;

  /// What messages call the array.
  const std::string& name() const { return name_; }
  const std::vector<int>& shape() const { return shape_; }
  bool integers() const { return integers_; }
  Box whole() const { return {std::vector<int>(shape_.size()), shape_}; }

  // A file may be a pipe, so only one of these two may be called, once.

  /// The last index runs fastest.
  std::vector<double> values(const Box& box);
  /// A 1-D array is one column.
  Matrix matrix();

 protected:
  explicit StoredArray(std::string name) : name_(std::move(name)) {}

  /// Every reader's constructor calls it. Throws InputError if a side is zero or too long.
  void describe(const Sides& shape, bool integers);

  /// What read_entries() does unless it is overridden.
  Matrix entries_of_values(int rows, int columns);

  InputError damaged(std::string_view why) const;

 private:
  /// The box is inside the array, and no larger than the limit.
  virtual std::vector<double> read_values(const Box& box) = 0;
  /// A reader overrides it to list the entries without holding the zeros.
  virtual Matrix read_entries(int rows, int columns) { return entries_of_values(rows, columns); }

  std::string name_;
  std::vector<int> shape_;
  bool integers_ = false;
};

/// An array that is already in memory.
std::unique_ptr<StoredArray> hold(std::string name, Matrix matrix);

/// The values in a box of a 2-D array.
std::vector<double> dense_values(const Matrix& matrix, const Box& box);

/// Reorders values whose first index runs fastest.
std::vector<double> from_column_major(std::span<const double> values, const std::vector<int>& shape);

/// The luma of ITU-R BT.601, in a form that leaves a grey pixel's value exact.
constexpr double grey(double red, double green, double blue) {
  return (299 * red + 587 * green + 114 * blue) / 1000;
}

InputError damaged_file(std::string_view name, std::string_view why);

/// An array of numbers in a file that can hold several.
struct Listed {
  std::string name;
  Sides shape;
};

/// The position of the wanted array in the list, or of the only one. The error lists them.
std::size_t choose_array(std::string_view file, std::span<const Listed> arrays,
                         const std::optional<std::string>& wanted);

}  // namespace jumpwise

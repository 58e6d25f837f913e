#include "files/stored_array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

#include "files/array_builder.hpp"
#include "files/text.hpp"

namespace jumpwise {
namespace {

class HeldMatrix final : public StoredArray {
 public:
  HeldMatrix(std::string name, Matrix matrix) : StoredArray(std::move(name)), matrix_(std::move(matrix)) {
    describe({static_cast<std::uint64_t>(matrix_.rows), static_cast<std::uint64_t>(matrix_.columns)}, false);
  }

 private:
  std::vector<double> read_values(const Box& box) override { return dense_values(matrix_, box); }
  Matrix read_entries(int /*rows*/, int /*columns*/) override { return std::move(matrix_); }

  Matrix matrix_;
};

}  // namespace

std::size_t Box::size() const {
  return std::accumulate(count.begin(), count.end(), std::size_t{1}, std::multiplies());
}

void StoredArray::describe(const Sides& shape, bool integers) {
  // Of an array that can be sliced, so that no offset in it overflows.
  constexpr std::uint64_t kMostValues = std::uint64_t{1} << 56U;
  if (shape.empty()) throw InputError(name_ + " holds a 0-D array; save one of at least 1-D");
  std::uint64_t room = kMostValues;
  for (const std::uint64_t side : shape) {
    if (side == 0)
      throw InputError(fmt::format("{}: an array of {} is empty", name_, fmt::join(shape, " x ")));
    room /= side;
    if (side > std::numeric_limits<int>::max() || (room == 0 && shape.size() > 2))
      throw InputError(fmt::format("{}: an array of {} is too large", name_, fmt::join(shape, " x ")));
    shape_.push_back(static_cast<int>(side));
  }
  integers_ = integers;
}

std::vector<double> StoredArray::values(const Box& box) {
  if (box.size() > kMostEntries) {
    throw InputError(fmt::format("{}: an array of {} is too large; the limit is {} values", name_,
                                 fmt::join(box.count, " x "), kMostEntries));
  }
  return read_values(box);
}

Matrix StoredArray::matrix() {
  if (shape_.size() > 2) {
    throw InputError(fmt::format("{} holds a {}-D array of {}; save a 1-D or 2-D one", name_, shape_.size(),
                                 fmt::join(shape_, " x ")));
  }
  return read_entries(shape_[0], shape_.size() == 2 ? shape_[1] : 1);
}

Matrix StoredArray::entries_of_values(int rows, int columns) {
  ArrayBuilder array(name_, rows, columns);
  const std::vector<double> all = values(whole());
  array.reserve(all.size() - std::ranges::count(all, 0.0));
  auto value = all.begin();
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column) array.add(row, column, *value++);
  return std::move(array).finish();
}

InputError StoredArray::damaged(std::string_view why) const { return damaged_file(name_, why); }

InputError damaged_file(std::string_view name, std::string_view why) {
  return InputError{
      fmt::format("{} is damaged or cut short ({}); copy or save it again", name, printable(trimmed(why)))};
}

std::unique_ptr<StoredArray> hold(std::string name, Matrix matrix) {
  return std::make_unique<HeldMatrix>(std::move(name), std::move(matrix));
}

std::vector<double> dense_values(const Matrix& matrix, const Box& box) {
  std::vector<double> values(box.size());
  for (const Matrix::Entry& entry : matrix.entries) {
    const std::int64_t row = entry.row - box.start[0];
    const std::int64_t column = entry.column - box.start[1];
    if (row >= 0 && row < box.count[0] && column >= 0 && column < box.count[1])
      values[row * box.count[1] + column] += entry.value;
  }
  return values;
}

std::vector<double> from_column_major(std::span<const double> values, const std::vector<int>& shape) {
  std::vector<std::size_t> strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), std::size_t{1}, std::multiplies());
  std::vector<double> result(values.size());
  std::vector<int> index(shape.size());
  std::size_t place = 0;
  for (const double value : values) {
    result[place] = value;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      place += strides[axis];
      if (++index[axis] < shape[axis]) break;
      place -= strides[axis] * shape[axis];
      index[axis] = 0;
    }
  }
  return result;
}

std::size_t choose_array(std::string_view file, std::span<const Listed> arrays,
                         const std::optional<std::string>& wanted) {
  constexpr std::size_t kMostShown = 24;
  if (arrays.empty()) throw InputError(fmt::format("{} holds no array of numbers", file));
  if (!wanted && arrays.size() == 1) return 0;
  const auto found = std::ranges::find(arrays, wanted.value_or(""), &Listed::name);
  if (found != arrays.end()) return found - arrays.begin();

  // Scans come with dozens of settings, and the large arrays are the ones that are looked for.
  std::vector<Listed> shown(arrays.begin(), arrays.end());
  std::ranges::sort(shown, {}, [](const Listed& array) {
    const auto times = [](double product, std::uint64_t side) { return product * static_cast<double>(side); };
    return std::pair(-std::accumulate(array.shape.begin(), array.shape.end(), 1.0, times), array.name);
  });
  shown.resize(std::min(shown.size(), kMostShown));
  std::string list;
  for (const Listed& array : shown)
    list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", printable(array.name),
                        fmt::join(array.shape, " x "));
  if (arrays.size() > shown.size()) list += fmt::format(" and {} more", arrays.size() - shown.size());
  throw InputError(fmt::format(
      "{} {}; give FILE:NAME with one of {}", file,
      wanted ? "has no array of numbers named " + cite(*wanted) : "holds " + counted(arrays.size(), "array"),
      list));
}

}  // namespace jumpwise

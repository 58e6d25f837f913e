#include "files/npy_array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "files/array_builder.hpp"
#include "files/npy_header.hpp"
#include "files/number_type.hpp"
#include "files/text.hpp"

namespace jumpwise {
namespace {

const NumberType& number_type(const std::string& name, std::string_view type) {
  const std::string_view code = type.substr(type.find_first_of("<>|=") == 0 ? 1 : 0);
  if (const NumberType* known = find_number_type(code)) return *known;
  if (code.starts_with('c'))
    throw InputError(name + " holds complex numbers; save real ones, such as a.real");
  throw InputError(fmt::format("{} holds {}; save plain numbers, such as a.astype(float)", name,
                               code.starts_with('O') ? "Python objects" : "values of type " + cite(type)));
}

class NpyArray final : public StoredArray {
 public:
  NpyArray(SourceReader& reader, const NpyHeader& header)
      : StoredArray(reader.name()),
        reader_(reader),
        type_(number_type(name(), header.type)),
        swap_(header.type.starts_with(std::endian::native == std::endian::little ? '>' : '<')),
        fortran_order_(header.fortran_order) {
    describe(header.shape, type_.is_integer());
    count_ = whole().size();
  }

 private:
  std::vector<double> read_values(const Box& box) override {
    std::vector<double> values;
    if (fits_the_file()) values.reserve(box.size());
    const auto append = [&](std::span<const double> more) {
      values.insert(values.end(), more.begin(), more.end());
    };
    const Box stored{in_stored_order(box.start), in_stored_order(box.count)};
    const std::vector<int> sides = in_stored_order(shape());
    const int run = stored.count.back();
    for (std::size_t line = 0; line < box.size() / run; ++line) {
      std::uint64_t first = stored.start.back();
      std::uint64_t stride = sides.back();
      for (std::size_t axis = sides.size() - 1, rest = line; axis-- > 0; rest /= stored.count[axis]) {
        first += stride * (stored.start[axis] + rest % stored.count[axis]);
        stride *= sides[axis];
      }
      read_run(first, run, append);
    }
    require_end();
    if (fortran_order_) return from_column_major(values, box.count);
    return values;
  }

  Matrix read_entries(int rows, int columns) override {
    ArrayBuilder array(name(), rows, columns);
    if (fits_the_file()) array.reserve(count_);
    int row = 0;
    int column = 0;
    int& fast = fortran_order_ ? row : column;
    int& slow = fortran_order_ ? column : row;
    const int fast_end = fortran_order_ ? rows : columns;
    read_run(0, count_, [&](std::span<const double> values) {
      for (const double value : values) {
        array.add(row, column, value);
        if (++fast < fast_end) continue;
        fast = 0;
        ++slow;
      }
    });
    require_end();
    return std::move(array).finish();
  }

  bool fits_the_file() const { return count_ * type_.size <= reader_.known_size(); }

  /// From the slowest axis to the fastest.
  std::vector<int> in_stored_order(std::vector<int> axes) const {
    if (fortran_order_) std::ranges::reverse(axes);
    return axes;
  }

  /// Hands on, in blocks, `count` values from the file's `first` on. Runs must come in the file's order.
  template <typename Take>
  void read_run(std::uint64_t first, std::uint64_t count, const Take& take) {
    skip_to(first);
    while (next_ < first + count) {
      const std::span values(block_.data(), std::min<std::uint64_t>(block_.size(), first + count - next_));
      const std::string_view bytes = reader_.read(values.size() * type_.size);
      advance(bytes.size(), values.size());
      type_.decode(bytes, swap_, values);
      take(values);
    }
  }

  void skip_to(std::uint64_t place) { advance(reader_.skip((place - next_) * type_.size), place - next_); }

  void advance(std::uint64_t bytes_found, std::uint64_t values_wanted) {
    next_ += bytes_found / type_.size;
    if (bytes_found == values_wanted * type_.size) return;
    throw InputError(fmt::format("{} is cut short: it holds {} of its {}; copy or save it again", name(),
                                 next_, counted(count_, "value")));
  }

  void require_end() {
    skip_to(count_);
    if (reader_.peek(1).empty()) return;
    throw InputError(
        fmt::format("{} goes on after its {}; save one array to a file", name(), counted(count_, "value")));
  }

  SourceReader& reader_;
  const NumberType& type_;
  bool swap_;
  bool fortran_order_;
  std::uint64_t count_ = 0;
  std::uint64_t next_ = 0;
  std::array<double, 2048> block_{};
};

}  // namespace

bool starts_as_npy(std::string_view head) { return head.starts_with(kNpyMagic); }

std::unique_ptr<StoredArray> open_npy(SourceReader& reader) {
  reader.require_no_name();
  return std::make_unique<NpyArray>(reader, read_npy_header(reader));
}

}  // namespace jumpwise

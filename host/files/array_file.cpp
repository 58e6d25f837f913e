#include "files/array_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "files/array_builder.hpp"
#include "files/csv_table.hpp"
#include "files/hdf5_array.hpp"
#include "files/mat_array.hpp"
#include "files/mat_framing.hpp"
#include "files/matrix_market.hpp"
#include "files/npy_array.hpp"
#include "files/png_array.hpp"
#include "files/table_array.hpp"
#include "files/tiff_array.hpp"

namespace jumpwise {
namespace {

std::unique_ptr<StoredArray> open_matrix_market(SourceReader& reader) {
  reader.require_no_name();
  return hold(reader.name(), read_matrix_market(reader));
}

/// A format that its first bytes give away. Whatever has none of these is delimited text.
struct Format {
  bool (*recognises)(std::string_view head);
  std::unique_ptr<StoredArray> (*open)(SourceReader& reader);
  bool picture = false;
};

// MAT comes before HDF5, in which its version 7.3 is stored.
constexpr std::array kFormats = {
    Format{starts_as_npy, open_npy},         Format{starts_as_png, open_png, true},
    Format{starts_as_tiff, open_tiff, true}, Format{starts_as_mat, open_mat},
    Format{starts_as_hdf5, open_hdf5},       Format{starts_as_matrix_market, open_matrix_market}};

/// A format that users may well try, and that has no reader.
struct Refusal {
  std::string_view magic;
  std::string_view message;
};

constexpr std::array kRefusals = {
    Refusal{"PK\3\4",
            "a zip archive, such as .npz or .xlsx; save one array with numpy.save or scipy.io.mmwrite, or as "
            "CSV"},
    Refusal{"\x1f\x8b", "compressed; unpack it with gunzip"},
    Refusal{"\xff\xd8\xff", "a JPEG picture; save it as PNG or TIFF"}};

/// Null for delimited text.
const Format* find_format(SourceReader& reader) {
  constexpr std::size_t kHeadSize = 1024;
  const std::string_view head = reader.peek(kHeadSize);
  for (const Refusal& refusal : kRefusals) {
    if (head.starts_with(refusal.magic))
      throw InputError(fmt::format("{} is {}", reader.name(), refusal.message));
  }
  for (const Format& format : kFormats) {
    if (format.recognises(head)) return &format;
  }
  return nullptr;
}

/// `format` is null for delimited text.
std::unique_ptr<StoredArray> open_array(SourceReader& reader, const Format* format, Gaps gaps = Gaps::kKept) {
  if (format) return format->open(reader);
  reader.require_no_name();
  // Named, so that the text is freed before the entries are made.
  const Table table = parse_csv_table(reader.read_text(), reader.name(), TableUse::kMatrix);
  return hold(reader.name(), table_matrix(table, gaps));
}

Array read_box(StoredArray& stored, const Box& box) {
  std::vector<double> values = stored.values(box);
  // The grey of a colour is seldom whole.
  const bool integers = stored.integers() &&
                        std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
  return {box.count, std::move(values), integers};
}

InputError bad_entry(const StoredArray& stored, const Matrix::Entry& entry, std::string_view remedy) {
  return InputError{fmt::format("{} has {} in row {}, column {} (counted from 1); {}", stored.name(),
                                std::isnan(entry.value) ? "NaN" : "an infinite value", entry.row + 1,
                                entry.column + 1, remedy)};
}

}  // namespace

bool is_array_file(const Source& source) {
  SourceReader reader(source, SourceReader::Use::kGlance);
  return find_format(reader) != nullptr;
}

ArrayInfo array_info(const Source& source) {
  SourceReader reader(source, SourceReader::Use::kGlance);
  const Format* format = find_format(reader);
  return {open_array(reader, format)->shape(), format != nullptr && format->picture};
}

Array read_array(const Source& source) {
  SourceReader reader(source);
  const auto stored = open_array(reader, find_format(reader));
  return read_box(*stored, stored->whole());
}

Array read_slice(const Source& source, int axis, int index) {
  SourceReader reader(source);
  const auto stored = open_array(reader, find_format(reader));
  Box box = stored->whole();
  if (box.count.size() != 3 || index < 0 || index >= box.count.at(axis)) {
    throw InputError(
        fmt::format("{} holds an array of {}, which has no slice {} along axis {} (counted from 0)",
                    stored->name(), fmt::join(box.count, " x "), index, axis));
  }
  box.start[axis] = index;
  box.count[axis] = 1;
  Array slice = read_box(*stored, box);
  slice.shape.erase(slice.shape.begin() + axis);
  return slice;
}

Matrix read_matrix(const Source& source) {
  SourceReader reader(source);
  const auto stored = open_array(reader, find_format(reader), Gaps::kRefused);
  Matrix matrix = stored->matrix();
  for (const Matrix::Entry& entry : matrix.entries) {
    if (!std::isfinite(entry.value))
      throw bad_entry(*stored, entry, "a matrix needs a number in every place");
  }
  return matrix;
}

std::vector<double> read_vector(const Source& source, std::string_view option) {
  SourceReader reader(source);
  const Format* format = find_format(reader);
  if (!format) return table_vector(parse_csv_table(reader.read_text(), reader.name()), source.column, option);

  const auto stored = format->open(reader);
  const Matrix matrix = stored->matrix();
  const auto length = static_cast<std::size_t>(std::max(matrix.rows, matrix.columns));
  if (std::min(matrix.rows, matrix.columns) > 1 || length > kMostEntries) {
    throw InputError(fmt::format("{} holds an array of {} x {}, but {} takes one row or one column{}",
                                 stored->name(), matrix.rows, matrix.columns, option,
                                 length > kMostEntries ? fmt::format(" of at most {}", kMostEntries) : ""));
  }
  std::vector<double> values(length);
  for (const Matrix::Entry& entry : matrix.entries) {
    double& value = values[entry.row + entry.column];
    value += entry.value;
    if (std::isinf(value)) {
      throw bad_entry(*stored, {entry.row, entry.column, value}, fmt::format("{} takes finite ones", option));
    }
  }
  return values;
}

}  // namespace jumpwise

#include "files/mat_array.hpp"

#include <fmt/core.h>
#include <matio.h>

#include <algorithm>
#include <array>
#include <utility>

#include "files/array_builder.hpp"
#include "files/hdf5_array.hpp"
#include "files/mat_framing.hpp"
#include "files/number_type.hpp"
#include "files/text.hpp"

namespace jumpwise {
namespace {

using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

/// matio's first message since it was cleared. Many of its failures show only in its log.
thread_local std::string complaint;

/// NumPy's codes, in the order of matio's enumerations.
constexpr std::array<std::string_view, 16> kClassCodes = {"",   "",   "",   "",   "",   "f8", "f8", "f4",
                                                          "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"};
constexpr std::array<std::string_view, 14> kTypeCodes = {"",   "i1", "u1", "i2", "u2", "i4", "u4",
                                                         "f4", "",   "f8", "",   "",   "i8", "u8"};

const NumberType* number_type(std::span<const std::string_view> codes, std::size_t index) {
  return index < codes.size() ? find_number_type(codes[index]) : nullptr;
}

std::vector<double> decoded(const NumberType& type, const void* data, std::size_t count) {
  std::vector<double> values(count);
  type.decode({static_cast<const char*>(data), count * type.size}, false, values);
  return values;
}

/// Calls visit(name, array) for each array of numbers in a variable.
template <typename Visit>
void for_each_array(matvar_t& variable, const Visit& visit) {
  std::vector<std::pair<std::string, matvar_t*>> open = {{variable.name, &variable}};
  for (std::size_t next = 0; next < open.size(); ++next) {
    const auto [name, part] = open[next];
    if (!part || !part->dims) continue;
    if (number_type(kClassCodes, part->class_type)) visit(name, *part);

    const bool cells = part->class_type == MAT_C_CELL;
    if ((!cells && part->class_type != MAT_C_STRUCT) || !part->data) continue;
    const std::span children(static_cast<matvar_t**>(part->data), part->nbytes / sizeof(matvar_t*));
    const std::span fields(Mat_VarGetStructFieldnames(part), Mat_VarGetNumberOfFields(part));
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (cells) {
        open.emplace_back(fmt::format("{}{{{}}}", name, i + 1), children[i]);
      } else if (!fields.empty() && fields.data()) {
        const std::string element =
            children.size() > fields.size() ? fmt::format("({})", i / fields.size() + 1) : "";
        open.emplace_back(fmt::format("{}{}.{}", name, element, fields[i % fields.size()]), children[i]);
      }
    }
  }
}

/// An open file, and the array in it that the source names.
class Choice {
 public:
  explicit Choice(SourceReader& reader) {
    const std::filesystem::path path = reader.seekable_path("MAT");
    check_mat_lengths(reader);
    silence_hdf5();
    Mat_LogInitFunc("jumpwise", [](int /*level*/, char* message) {  // NOLINT(*-non-const-parameter): matio's
      if (complaint.empty()) complaint = message;
    });
    complaint.clear();
    file.reset(Mat_Open(path.c_str(), MAT_ACC_RDONLY));
    if (!file) throw damaged_file(reader.name(), complaint.empty() ? "matio cannot open it" : complaint);
    choose(reader);
  }

  std::unique_ptr<mat_t, int (*)(mat_t*)> file{nullptr, Mat_Close};
  Variable variable{nullptr, Mat_VarFree};  ///< Without its values.
  int position = 0;                         ///< The variable's, in the file.
  matvar_t* array = nullptr;                ///< The variable, or a part. Null if only HDF5 can find it.
  std::string name;

 private:
  void choose(const SourceReader& reader) {
    std::vector<Variable> variables;
    std::vector<Listed> listed;
    std::vector<std::pair<int, matvar_t*>> places;
    while (matvar_t* next = Mat_VarReadNextInfo(file.get())) {
      variables.emplace_back(next, Mat_VarFree);
      if (!next->name || *next->name == 0) continue;  // MATLAB's own store of objects
      // Version 4 gives a sparse matrix's shape after its entries.
      if (Mat_GetVersion(file.get()) == MAT_FT_MAT4 && next->class_type == MAT_C_SPARSE)
        Mat_VarReadDataAll(file.get(), next);
      for_each_array(*next, [&](const std::string& path, matvar_t& found) {
        listed.push_back({path, Sides(found.dims, found.dims + found.rank)});
        places.emplace_back(variables.size() - 1, &found);
      });
    }
    const std::optional<std::string>& wanted = reader.source().column;
    if (!complaint.empty() && std::ranges::count(listed, wanted.value_or(""), &Listed::name) == 0) {
      if (Mat_GetVersion(file.get()) == MAT_FT_MAT73) return;
      if (wanted || listed.size() < 2) throw damaged_file(reader.name(), complaint);
    }
    const std::size_t chosen = choose_array(reader.name(), listed, wanted);
    name = listed[chosen].name;
    std::tie(position, array) = places[chosen];
    variable = std::move(variables[position]);
  }
};

class MatArray final : public StoredArray {
 public:
  MatArray(const SourceReader& reader, Choice choice)
      : StoredArray(reader.name() + ":" + printable(choice.name)),
        source_(reader.source()),
        choice_(std::move(choice)),
        type_(*number_type(kClassCodes, choice_.array->class_type)) {
    const matvar_t& array = *choice_.array;
    if (array.isComplex != 0)
      throw InputError(name() + " holds complex numbers; save real ones, such as real(A)");
    describe(Sides(array.dims, array.dims + array.rank), type_.is_integer() || array.isLogical != 0);
    if (array.rank < 2 || (is_sparse() && array.rank > 2)) throw damaged("its number of axes is impossible");
  }

 private:
  bool is_sparse() const { return choice_.array->class_type == MAT_C_SPARSE; }

  void begin_reading() const {
    SourceReader reader(source_);
    const std::uint64_t room = check_mat_variable(reader, choice_.position);
    if (!is_sparse() && whole().size() > room) throw damaged("its shape claims more values than it holds");
    complaint.clear();
  }

  void check(bool success) const {
    if (!success || !complaint.empty()) throw damaged(complaint.empty() ? "matio cannot read it" : complaint);
  }

  std::vector<double> read_values(const Box& box) override {
    if (is_sparse()) return dense_values(read_sparse(), box);
    begin_reading();
    Box part = box;  // matio takes no constants
    std::vector<int> stride(shape().size(), 1);
    const auto data = std::make_unique_for_overwrite<char[]>(box.size() * type_.size);
    check(Mat_VarReadData(choice_.file.get(), choice_.array, data.get(), part.start.data(), stride.data(),
                          part.count.data()) == 0);
    return from_column_major(decoded(type_, data.get(), box.size()), box.count);
  }

  Matrix read_entries(int rows, int columns) override {
    return is_sparse() ? read_sparse() : entries_of_values(rows, columns);
  }

  Matrix read_sparse() const {
    begin_reading();
    const Variable variable(Mat_VarRead(choice_.file.get(), choice_.variable->name), Mat_VarFree);
    check(variable != nullptr);
    const matvar_t* array = nullptr;
    for_each_array(*variable, [&](const std::string& path, const matvar_t& found) {
      if (path == choice_.name && found.class_type == MAT_C_SPARSE) array = &found;
    });
    check(array != nullptr && array->data != nullptr);
    const auto& sparse = *static_cast<const mat_sparse_t*>(array->data);
    const NumberType* type = number_type(kTypeCodes, array->data_type);
    const std::span starts(sparse.jc, sparse.njc);
    const auto rows = static_cast<std::uint32_t>(shape()[0]);
    if (!type || std::ssize(starts) - 1 != shape()[1] || !std::ranges::is_sorted(starts) ||
        starts.back() > std::min(sparse.nir, sparse.ndata) ||
        std::any_of(sparse.ir, sparse.ir + starts.back(), [&](std::uint32_t row) { return row >= rows; }))
      throw damaged("the indices of its entries are impossible");

    ArrayBuilder matrix(name(), rows, shape()[1], starts.back());
    const std::vector<double> values = decoded(*type, sparse.data, starts.back());
    matrix.reserve(values.size());
    for (int column = 0; column < matrix.columns(); ++column) {
      for (std::size_t i = starts[column]; i < starts[column + 1]; ++i)
        matrix.add(static_cast<int>(sparse.ir[i]), column, values[i]);
    }
    return std::move(matrix).finish();
  }

  Source source_;
  Choice choice_;
  const NumberType& type_;
};

}  // namespace

std::unique_ptr<StoredArray> open_mat(SourceReader& reader) {
  Choice choice(reader);
  if (choice.array) return std::make_unique<MatArray>(reader, std::move(choice));
  // matio gives up on a file of version 7.3 at the first variable whose class it does not know.
  choice.file.reset();
  return open_hdf5_as_mat(reader);
}

}  // namespace jumpwise

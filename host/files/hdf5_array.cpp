#include "files/hdf5_array.hpp"

#include <fmt/core.h>
#include <hdf5.h>

#include <algorithm>

#include "files/text.hpp"

namespace jumpwise {
namespace {

/// Owns an identifier of any kind. It is false where the call that gave it has failed.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (*this) H5Idec_ref(id_);
  }

  explicit operator bool() const { return id_ >= 0; }
  hid_t operator*() const { return id_; }

 private:
  hid_t id_;
};

/// Why the latest call failed: the innermost cause, or the want of a filter.
InputError failure(const std::string& name) {
  std::vector<std::string> causes;
  H5Ewalk2(
      H5E_DEFAULT, H5E_WALK_UPWARD,
      [](unsigned, const H5E_error2_t* error, void* list) {
        if (error->desc) static_cast<std::vector<std::string>*>(list)->emplace_back(error->desc);
        return 0;
      },
      &causes);
  for (const std::string& cause : causes) {
    if (!cause.starts_with("required filter")) continue;
    return InputError{
        fmt::format("{} cannot be unpacked: {}; save it with gzip compression", name, printable(cause))};
  }
  return damaged_file(name, causes.empty() ? "HDF5 cannot read it" : causes[0]);
}

H5T_class_t class_of(const Handle& dataset) { return H5Tget_class(*Handle(H5Dget_type(*dataset))); }

/// h5py stores booleans as an enumeration.
bool holds_numbers(const Handle& dataset) {
  const H5T_class_t kind = dataset ? class_of(dataset) : H5T_NO_CLASS;
  return kind == H5T_FLOAT || kind == H5T_INTEGER || kind == H5T_ENUM;
}

/// Of a scalar, one value.
Sides sides_of(const Handle& dataset) {
  const Handle space(H5Dget_space(*dataset));
  std::vector<hsize_t> sides(std::max(H5Sget_simple_extent_ndims(*space), 1),
                             H5Sget_simple_extent_type(*space) == H5S_SCALAR ? 1 : 0);
  H5Sget_simple_extent_dims(*space, sides.data(), nullptr);
  return {sides.begin(), sides.end()};
}

hid_t open_file(const SourceReader& reader) {
  silence_hdf5();
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_file_locking(*access, false, true);  // locks fail on network disks, and while a viewer has the file
  const hid_t file = H5Fopen(reader.seekable_path("HDF5").c_str(), H5F_ACC_RDONLY, *access);
  if (file < 0) throw failure(reader.name());
  return file;
}

std::vector<Listed> list_arrays(const Handle& file, const std::string& name) {
  const auto visit = [](hid_t root, const char* path, const H5L_info_t* link, void* list) {
    const Handle dataset(link->type == H5L_TYPE_HARD ? H5Dopen2(root, path, H5P_DEFAULT) : H5I_INVALID_HID);
    if (holds_numbers(dataset))
      static_cast<std::vector<Listed>*>(list)->push_back({fmt::format("/{}", path), sides_of(dataset)});
    return 0;
  };
  std::vector<Listed> arrays;
  if (H5Lvisit(*file, H5_INDEX_NAME, H5_ITER_INC, visit, &arrays) < 0) throw failure(name);
  return arrays;
}

/// A path that is given may lead through links, and spares the walk through the whole file.
std::string choose_path(const Handle& file, const SourceReader& reader) {
  const std::optional<std::string>& wanted = reader.source().column;
  if (wanted && holds_numbers(Handle(H5Dopen2(*file, wanted->c_str(), H5P_DEFAULT)))) return *wanted;
  const std::vector<Listed> arrays = list_arrays(file, reader.name());
  return arrays[choose_array(reader.name(), arrays, wanted)].name;
}

/// MATLAB stores text, objects and empty arrays as numbers too, but marks them.
bool is_matlab_array(const Handle& file, const std::string& path) {
  const auto has = [&](const char* mark) {
    return H5Aexists_by_name(*file, path.c_str(), mark, H5P_DEFAULT) > 0;
  };
  if (path.starts_with("/#") || !has("MATLAB_class") || has("MATLAB_empty") || has("MATLAB_object_decode"))
    return false;
  if (!has("MATLAB_int_decode")) return true;
  constexpr int kLogical = 1;  // text has 2
  const Handle mark(H5Aopen_by_name(*file, path.c_str(), "MATLAB_int_decode", H5P_DEFAULT, H5P_DEFAULT));
  int meaning = 0;
  if (H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*mark))) == 1)
    H5Aread(*mark, H5T_NATIVE_INT, &meaning);
  return meaning == kLogical;
}

enum class Axes { kAsStored, kReversed };

class Hdf5Array final : public StoredArray {
 public:
  /// The file stays open for as long as one of its datasets is.
  Hdf5Array(std::string name, const Handle& file, const std::string& path, Axes axes)
      : StoredArray(std::move(name)), dataset_(H5Dopen2(*file, path.c_str(), H5P_DEFAULT)), axes_(axes) {
    describe(turned(sides_of(dataset_)), class_of(dataset_) != H5T_FLOAT);
  }

 private:
  template <typename Length>
  std::vector<Length> turned(std::vector<Length> lengths) const {
    if (axes_ == Axes::kReversed) std::ranges::reverse(lengths);
    return lengths;
  }

  std::vector<double> read_values(const Box& box) override {
    const auto start = turned<hsize_t>({box.start.begin(), box.start.end()});
    const auto count = turned<hsize_t>({box.count.begin(), box.count.end()});
    const Handle stored(H5Dget_space(*dataset_));
    if (box.count != shape())
      H5Sselect_hyperslab(*stored, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
    const Handle wanted(H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr));
    std::vector<double> values(box.size());
    if (H5Dread(*dataset_, H5T_NATIVE_DOUBLE, *wanted, *stored, H5P_DEFAULT, values.data()) < 0)
      throw failure(name());
    if (axes_ == Axes::kReversed) return from_column_major(values, box.count);
    return values;
  }

  Handle dataset_;
  Axes axes_;
};

}  // namespace

bool starts_as_hdf5(std::string_view head) {
  // A block of the user's, 512 bytes or a doubling of that, may come first.
  for (std::size_t at = 0; at < head.size(); at = std::max<std::size_t>(2 * at, 512)) {
    if (head.substr(at).starts_with("\x89HDF\r\n\x1a\n")) return true;
  }
  return false;
}

std::unique_ptr<StoredArray> open_hdf5(SourceReader& reader) {
  const Handle file(open_file(reader));
  const std::string path = choose_path(file, reader);
  return std::make_unique<Hdf5Array>(reader.name() + ":" + printable(path), file, path, Axes::kAsStored);
}

std::unique_ptr<StoredArray> open_hdf5_as_mat(SourceReader& reader) {
  const Handle file(open_file(reader));
  std::vector<Listed> stored = list_arrays(file, reader.name());
  std::erase_if(stored, [&](const Listed& array) { return !is_matlab_array(file, array.name); });
  std::vector<Listed> shown = stored;
  for (Listed& array : shown) {
    std::ranges::replace(array.name.erase(0, 1), '/', '.');
    std::ranges::reverse(array.shape);
  }
  const std::size_t chosen = choose_array(reader.name(), shown, reader.source().column);
  return std::make_unique<Hdf5Array>(reader.name() + ":" + printable(shown[chosen].name), file,
                                     stored[chosen].name, Axes::kReversed);
}

void silence_hdf5() {
  H5dont_atexit();  // after a damaged file, it would complain of what is still open
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

}  // namespace jumpwise

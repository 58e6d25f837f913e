#pragma once

#include <memory>
#include <string_view>

#include "files/source_reader.hpp"
#include "files/stored_array.hpp"

namespace jumpwise {

bool starts_as_hdf5(std::string_view head);

/// FILE:NAME is the path of a dataset.
std::unique_ptr<StoredArray> open_hdf5(SourceReader& reader);

/// A dense array of a MAT file of version 7.3, with the name and the axes that MATLAB shows.
std::unique_ptr<StoredArray> open_hdf5_as_mat(SourceReader& reader);

/// Keeps the library from printing, also where matio calls it.
void silence_hdf5();

}  // namespace jumpwise

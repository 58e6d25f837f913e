#pragma once

#include <memory>
#include <string_view>

#include "files/source_reader.hpp"
#include "files/stored_array.hpp"

namespace jumpwise {

bool starts_as_npy(std::string_view head);

/// The reader must outlive the array.
/// xtensor's reader will not do: it refuses big-endian files, and returns stray memory for truncated ones.
std::unique_ptr<StoredArray> open_npy(SourceReader& reader);

}  // namespace jumpwise

#pragma once

#include <memory>
#include <string_view>

#include "files/source_reader.hpp"
#include "files/stored_array.hpp"

namespace jumpwise {

bool starts_as_tiff(std::string_view head);

/// Grey values, of one page or of a stack of them.
std::unique_ptr<StoredArray> open_tiff(SourceReader& reader);

}  // namespace jumpwise

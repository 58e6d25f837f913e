#pragma once

#include <memory>
#include <string_view>

#include "files/source_reader.hpp"
#include "files/stored_array.hpp"

namespace jumpwise {

bool starts_as_png(std::string_view head);

/// Grey values, or with FILE:rgb the three colours, or with FILE:index the places in the palette. The reader
/// must outlive the array.
std::unique_ptr<StoredArray> open_png(SourceReader& reader);

}  // namespace jumpwise

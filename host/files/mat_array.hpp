#pragma once

#include <memory>

#include "files/source_reader.hpp"
#include "files/stored_array.hpp"

namespace jumpwise {

/// FILE:NAME is a variable, or a part of one as MATLAB writes it: Data.scans(2).views{1}.
std::unique_ptr<StoredArray> open_mat(SourceReader& reader);

}  // namespace jumpwise

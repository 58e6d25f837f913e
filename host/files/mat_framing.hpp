#pragma once

#include <string_view>

#include "files/source_reader.hpp"

// The outer layer of MAT files, which matio does not check: it returns stray memory for a file that is cut
// short, and stops unpacking before the checksum.
namespace jumpwise {

bool starts_as_mat(std::string_view head);

/// Throws InputError unless every variable is there in full. The reader must be at the file's start.
void check_mat_lengths(SourceReader& reader);

/// The same, and unpacks the variable at this position, from 0, to test its checksum. Returns the most values
/// that it has room for.
std::uint64_t check_mat_variable(SourceReader& reader, int position);

}  // namespace jumpwise

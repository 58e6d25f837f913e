#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "files/table.hpp"

namespace jumpwise {

/// A file that the user named, and perhaps one column of it.
struct Source {
  std::string file;  ///< "-" is standard input.
  std::optional<std::string> column;

  bool is_standard_input() const { return file == "-"; }
  std::filesystem::path path() const { return is_standard_input() ? "/dev/stdin" : file; }
};

/// Splits FILE:NAME. A colon that belongs to an existing file's name stays in it.
Source parse_source(const std::string& argument);

/// The most samples that a command can use, and what to do about more.
struct RowLimit {
  std::size_t rows = 0;
  std::string remedy;
};

/// A table that is clearly past the limit is refused before it is parsed. Throws InputError, or MachineError
/// if the disk fails.
Table read_table(const Source& source, const std::optional<RowLimit>& limit = {});

}  // namespace jumpwise

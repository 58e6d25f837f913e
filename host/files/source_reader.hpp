#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "files/source.hpp"
#include "files/stdio_file.hpp"

namespace jumpwise {

/// Reads a file once from start to end, so that pipes work too, and can look ahead. Throws InputError, or
/// MachineError if the disk fails. The bytes that it returns are valid until the next call.
class SourceReader {
 public:
  explicit SourceReader(const Source& source);

  /// What messages call the file.
  const std::string& name() const { return name_; }

  /// The file's length in bytes, or 0 where that cannot be known, as for a pipe.
  std::uint64_t known_size() const { return known_size_; }

  /// The next `count` bytes, or all that are left. They stay unread.
  std::string_view peek(std::size_t count);
  std::string_view read(std::size_t count);

  /// Without its LF or CRLF. Nothing at the end of the file.
  std::optional<std::string_view> read_line();

  /// All that is left, which must be text. It gives up on a table that is clearly past the limit.
  std::string read_text(const std::optional<RowLimit>& limit = {});

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(position_); }
  bool fetch_more();
  void require_text(std::string_view bytes) const;

  std::string name_;
  StdioFile owned_;
  std::FILE* file_ = stdin;
  std::uint64_t known_size_ = 0;
  std::string buffer_;
  std::size_t position_ = 0;
};

}  // namespace jumpwise

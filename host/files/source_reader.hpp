#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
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
  /// A glance at a pipe leaves all that it has read to the next reader of the same source.
  enum class Use { kRead, kGlance };

  explicit SourceReader(const Source& source, Use use = Use::kRead);
  SourceReader(const SourceReader&) = delete;
  SourceReader& operator=(const SourceReader&) = delete;
  ~SourceReader();

  const Source& source() const { return source_; }

  /// For a format that holds one array: throws InputError if the source is FILE:NAME.
  void require_no_name() const;

  /// For a library that jumps about in the file: throws InputError for a pipe.
  std::filesystem::path seekable_path(std::string_view format) const;

  /// What messages call the file.
  const std::string& name() const { return name_; }

  /// The file's length in bytes, or 0 where that cannot be known, as for a pipe.
  std::uint64_t known_size() const { return known_size_; }

  /// The next `count` bytes, or all that are left. They stay unread.
  std::string_view peek(std::size_t count);
  std::string_view read(std::size_t count);

  /// Returns how many of the bytes there were.
  std::uint64_t skip(std::uint64_t count);

  /// Without its LF or CRLF. Nothing at the end of the file.
  std::optional<std::string_view> read_line();

  /// All that is left, which must be text. It gives up on a table that is clearly past the limit.
  std::string read_text(const std::optional<RowLimit>& limit = {});

 private:
  struct Stream {
    StdioFile owned;     ///< Null for standard input.
    std::string buffer;  ///< The latest bytes from it.
  };

  /// What glances have left, by the name of the file.
  static std::map<std::string, Stream>& glanced();

  std::FILE* file() const { return stream_.owned ? stream_.owned.get() : stdin; }
  std::string_view unread() const { return std::string_view(stream_.buffer).substr(position_); }
  bool fetch_more();
  void require_text(std::string_view bytes) const;

  Source source_;
  std::string name_;
  Stream stream_;
  Stream* left_ = nullptr;  ///< Where a glance at a pipe leaves the stream.
  std::uint64_t known_size_ = 0;
  std::size_t position_ = 0;
};

}  // namespace jumpwise

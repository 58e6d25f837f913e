#include "files/source_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace jumpwise {
namespace {

constexpr std::size_t kChunk = 1 << 16;

/// Counts the lines that hold a digit, in text that comes in pieces.
class NumberedLines {
 public:
  std::size_t count(std::string_view more) {
    for (const char c : more) {
      const bool digit = c >= '0' && c <= '9';
      lines_ += digit && !counted_ ? 1 : 0;
      counted_ = (counted_ || digit) && c != '\n' && c != '\r';
    }
    return lines_;
  }

 private:
  std::size_t lines_ = 0;
  bool counted_ = false;
};

}  // namespace

SourceReader::SourceReader(const Source& source)
    : name_(source.is_standard_input() ? "standard input" : source.file) {
  if (source.is_standard_input()) return;
  owned_.reset(std::fopen(source.file.c_str(), "rb"));
  if (!owned_) throw InputError(fmt::format("cannot open {}: {}", name_, last_error().message()));
  file_ = owned_.get();
  std::error_code error;
  if (const auto size = std::filesystem::file_size(source.file, error); !error) known_size_ = size;
}

std::string_view SourceReader::peek(std::size_t count) {
  while (unread().size() < count && fetch_more()) {
  }
  return unread().substr(0, count);
}

std::string_view SourceReader::read(std::size_t count) {
  const std::string_view bytes = peek(count);
  position_ += bytes.size();
  return bytes;
}

std::optional<std::string_view> SourceReader::read_line() {
  std::size_t end = unread().find('\n');
  while (end == std::string_view::npos) {
    const std::size_t searched = unread().size();
    end = fetch_more() ? unread().find('\n', searched) : searched;
    require_text(unread().substr(searched));
  }
  std::string_view line = read(end + 1);
  if (line.empty()) return std::nullopt;
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string SourceReader::read_text(const std::optional<RowLimit>& limit) {
  constexpr std::size_t kOtherLines = 1000;  // a heading, and comments
  NumberedLines rows;
  require_text(peek(kChunk));
  std::string text;
  // Growing step by step would copy a large file several times. The cap is for a file that is no text after
  // all.
  text.reserve(std::min<std::uint64_t>(known_size_, 1U << 30U));
  for (std::string_view chunk = read(kChunk); !chunk.empty(); chunk = read(kChunk)) {
    require_text(chunk);
    text += chunk;
    if (limit && rows.count(chunk) > limit->rows + kOtherLines)
      throw InputError(
          fmt::format("{} has more than the limit of {} samples; {}", name_, limit->rows, limit->remedy));
  }
  return text;
}

bool SourceReader::fetch_more() {
  if (std::feof(file_) != 0) return false;
  buffer_.erase(0, position_);
  position_ = 0;
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + kChunk);
  buffer_.resize(kept + std::fread(&buffer_[kept], 1, kChunk, file_));
  if (std::ferror(file_) != 0) {
    const std::error_code error = last_error();
    if (error == std::errc::is_a_directory) throw InputError(name_ + " is a folder; name a file in it");
    throw MachineError(fmt::format("cannot read {}: {}", name_, error.message()));
  }
  return buffer_.size() > kept;
}

void SourceReader::require_text(std::string_view bytes) const {
  if (bytes.find('\0') == std::string_view::npos) return;
  throw InputError(name_ + " is a binary or UTF-16 file; save it as CSV in UTF-8");
}

}  // namespace jumpwise

#include "files/source_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "files/text.hpp"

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

SourceReader::SourceReader(const Source& source, Use use)
    : source_(source), name_(source.is_standard_input() ? "standard input" : source.file) {
  if (auto left = glanced().extract(source.file)) {
    stream_ = std::move(left.mapped());
  } else if (!source.is_standard_input()) {
    stream_.owned.reset(std::fopen(source.file.c_str(), "rb"));
    if (!stream_.owned) throw InputError(fmt::format("cannot open {}: {}", name_, last_error().message()));
  }
  std::error_code error;
  const auto size = std::filesystem::file_size(source.file, error);
  if (!error && !source.is_standard_input()) {
    known_size_ = size;
  } else if (use == Use::kGlance) {
    left_ = &glanced()[source.file];
  }
}

SourceReader::~SourceReader() {
  if (left_) *left_ = std::move(stream_);
}

std::map<std::string, SourceReader::Stream>& SourceReader::glanced() {
  thread_local std::map<std::string, Stream> streams;
  return streams;
}

void SourceReader::require_no_name() const {
  if (!source_.column) return;
  throw InputError(
      fmt::format("{} is read as one whole array; leave out {}", name_, cite(":" + *source_.column)));
}

std::filesystem::path SourceReader::seekable_path(std::string_view format) const {
  if (known_size_ > 0) return source_.path();
  throw InputError(fmt::format("{} holds {}, which cannot be read from a stream; save it, and name the file",
                               name_, format));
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

std::uint64_t SourceReader::skip(std::uint64_t count) {
  std::uint64_t done = 0;
  if (known_size_ > 0 && count > unread().size()) {
    done = read(unread().size()).size();
    const auto here = static_cast<std::uint64_t>(ftello(file()));
    const std::uint64_t jump = std::min(count - done, known_size_ - std::min(here, known_size_));
    if (fseeko(file(), static_cast<off_t>(jump), SEEK_CUR) == 0) done += jump;
  }
  while (done < count && !peek(1).empty()) done += read(std::min<std::uint64_t>(count - done, kChunk)).size();
  return done;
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
  if (std::feof(file()) != 0) return false;
  std::string& buffer = stream_.buffer;
  if (!left_) buffer.erase(0, std::exchange(position_, 0));
  const std::size_t kept = buffer.size();
  buffer.resize(kept + kChunk);
  buffer.resize(kept + std::fread(&buffer[kept], 1, kChunk, file()));
  if (std::ferror(file()) != 0) {
    const std::error_code error = last_error();
    if (error == std::errc::is_a_directory) throw InputError(name_ + " is a folder; name a file in it");
    throw MachineError(fmt::format("cannot read {}: {}", name_, error.message()));
  }
  return buffer.size() > kept;
}

void SourceReader::require_text(std::string_view bytes) const {
  if (bytes.find('\0') == std::string_view::npos) return;
  throw InputError(name_ + " is a binary or UTF-16 file; save it as CSV in UTF-8");
}

}  // namespace jumpwise

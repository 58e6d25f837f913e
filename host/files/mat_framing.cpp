#include "files/mat_framing.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <optional>

#include "files/number_type.hpp"
#include "files/stored_array.hpp"

namespace jumpwise {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeaderSize = 128;  // of version 5 and later
constexpr std::size_t kOldTagSize = 20;

/// What precedes a variable.
struct Tag {
  std::size_t size = 0;
  std::uint64_t length = 0;  ///< Of what follows it.
  bool compressed = false;
};

template <std::size_t Count>
std::array<double, Count> words(std::string_view bytes, bool big_endian) {
  std::array<double, Count> values{};
  find_number_type("u4")->decode(bytes, big_endian != (std::endian::native == std::endian::big), values);
  return values;
}

/// Version 4 has no signature, only a tag whose five numbers have few possible values.
std::optional<Tag> old_tag(std::string_view bytes) {
  constexpr std::array kNumberSizes = {8, 4, 4, 2, 2, 1};
  constexpr double kLongest = 0x1p62;
  if (bytes.size() < kOldTagSize) return std::nullopt;
  for (const int big_endian : {0, 1}) {
    const auto [type, rows, columns, complex, name_length] = words<5>(bytes, big_endian == 1);
    const auto code = static_cast<std::int64_t>(type) - 1000 * big_endian;
    if (code < 0 || code / 10 >= std::ssize(kNumberSizes) || code % 10 > 2 || complex > 1 ||
        name_length < 2 || name_length > 256)
      continue;
    const double length = name_length + rows * columns * (1 + complex) * kNumberSizes[code / 10];
    return Tag{kOldTagSize, static_cast<std::uint64_t>(std::min(length, kLongest))};
  }
  return std::nullopt;
}

std::optional<Tag> new_tag(std::string_view bytes, bool big_endian) {
  constexpr std::size_t kSize = 8;
  constexpr int kCompressed = 15;
  if (bytes.size() < kSize) return std::nullopt;
  const auto [type, length] = words<2>(bytes, big_endian);
  return Tag{kSize, static_cast<std::uint64_t>(length), type == kCompressed};
}

/// The header's version and byte order.
std::string_view mark(std::string_view head) {
  return head.size() < kHeaderSize ? "" : head.substr(kHeaderSize - 4, 4);
}

bool is_version_5(std::string_view head) { return mark(head) == "\0\1IM"sv || mark(head) == "\1\0MI"sv; }
bool is_hdf5_based(std::string_view head) { return mark(head) == "\0\2IM"sv || mark(head) == "\2\0MI"sv; }

struct Lengths {
  std::uint64_t stored = 0;  ///< The bytes that the file really has.
  std::uint64_t unpacked = 0;
};

Lengths skip(SourceReader& reader, std::uint64_t length) { return {reader.skip(length), length}; }

Lengths unpack(SourceReader& reader, std::uint64_t length) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
  std::vector<Bytef> sink(1U << 16U);
  std::uint64_t done = 0;
  for (int status = Z_OK; done < length && !reader.peek(1).empty();) {
    const std::string_view bytes = reader.read(std::min<std::uint64_t>(length - done, sink.size()));
    done += bytes.size();
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    while (stream.avail_in > 0 && status == Z_OK) {
      stream.next_out = sink.data();
      stream.avail_out = sink.size();
      status = inflate(&stream, Z_NO_FLUSH);
    }
    if (status < 0) throw damaged_file(reader.name(), stream.msg ? stream.msg : zError(status));
  }
  return {done, stream.total_out};
}

}  // namespace

bool starts_as_mat(std::string_view head) {
  return is_version_5(head) || is_hdf5_based(head) || head.starts_with("MATLAB 5.0 MAT-file") ||
         head.starts_with("MATLAB 7.3 MAT-file") || old_tag(head);
}

void check_mat_lengths(SourceReader& reader) { check_mat_variable(reader, -1); }

std::uint64_t check_mat_variable(SourceReader& reader, int position) {
  const std::string head(reader.peek(kHeaderSize));
  if (is_hdf5_based(head)) return std::numeric_limits<std::uint64_t>::max();
  const bool old = !is_version_5(head);
  if (!old) reader.skip(kHeaderSize);
  std::uint64_t room = 0;
  for (int variable = 0; !reader.peek(1).empty(); ++variable) {
    const auto incomplete = [&] {
      return damaged_file(reader.name(), fmt::format("variable {} is incomplete", variable + 1));
    };
    const std::string_view bytes = reader.peek(kOldTagSize);
    const std::optional<Tag> tag = old ? old_tag(bytes) : new_tag(bytes, head.ends_with("MI"));
    if (!tag) throw incomplete();
    reader.skip(tag->size);
    const Lengths lengths = (tag->compressed && variable == position ? unpack : skip)(reader, tag->length);
    if (lengths.stored < tag->length) throw incomplete();
    if (variable == position) room = lengths.unpacked;  // a value takes at least a byte
  }
  return room;
}

}  // namespace jumpwise

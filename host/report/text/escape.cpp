#include "report/text/escape.hpp"

#include <bit>

namespace jumpwise {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

struct Character {
  char32_t code = kReplacement;
  std::size_t bytes = 1;
};

/// Decodes the start of a non-empty text. An invalid sequence gives the replacement, one byte long.
Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {.code = lead};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};

  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    const auto bits = static_cast<unsigned char>(byte);
    if (std::countl_one(bits) != 1) return {};
    code = (code << 6U) | (bits & 0x3FU);
  }
  constexpr char32_t kLeastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool overlong = code < kLeastOfLength[bytes];
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (overlong || surrogate || code > 0x10FFFF) return {};
  return {.code = code, .bytes = bytes};
}

bool is_printable(char32_t code) {
  if (code == '\t' || code == '\n') return true;
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  return !control && code != kReplacement && code != 0xFFFE && code != 0xFFFF;
}

std::string_view escaped(char32_t code, std::string_view spelling) {
  switch (code) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\'':
      return "&#39;";
    default:
      return is_printable(code) ? spelling : "\uFFFD";
  }
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string markup;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    markup += escaped(code, text.substr(0, bytes));
    text.remove_prefix(bytes);
  }
  return markup;
}

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t group = 0; 3 * group < bytes.size(); ++group) {
    const std::string_view three = bytes.substr(3 * group, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < three.size(); ++i)
      bits |= static_cast<unsigned char>(three[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i <= three.size(); ++i)
      text[4 * group + i] = kDigits[(bits >> (18 - 6 * i)) & 63];
  }
  return text;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).bytes);
  return count;
}

std::string shorten(std::string_view text, std::size_t characters) {
  if (count_characters(text) <= characters) return std::string(text);
  std::size_t end = 0;
  for (std::size_t kept = 1; kept < characters; ++kept) end += first_character(text.substr(end)).bytes;
  return std::string(text.substr(0, end)) + "…";
}

}  // namespace jumpwise

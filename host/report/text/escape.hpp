#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace jumpwise {

/// Any bytes as text that is safe in HTML and XML, between tags or in a quoted attribute.
/// Invalid UTF-8, and control characters other than tab and newline, become U+FFFD.
std::string escape_markup(std::string_view text);

/// As RFC 4648 has it, with padding.
std::string to_base64(std::string_view bytes);

/// Counts code points, and each invalid byte as one.
std::size_t count_characters(std::string_view text);

/// At most `characters` long, with an ellipsis where it was cut.
std::string shorten(std::string_view text, std::size_t characters);

}  // namespace jumpwise

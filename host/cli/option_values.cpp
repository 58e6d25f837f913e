#include "cli/option_values.hpp"

namespace jumpwise {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

void parse_value(const std::string& text, std::string& value) {
  if (text.empty()) throw InputError("the value is empty");
  value = text;
}

void parse_value(const std::string& text, double& value) {
  value = parse_number<double>(text).value_or(NAN);
  if (!std::isfinite(value)) throw InputError(cite(text) + " is not a finite number, such as 2.5 or 1e-3");
}

void parse_value(const std::string& text, XRange& value) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) throw InputError(cite(text) + " is not A:B, A: or :B");
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  value = {-kInfinity, kInfinity};
  if (colon > 0) parse_value(text.substr(0, colon), value.low);
  if (colon + 1 < text.size()) parse_value(text.substr(colon + 1), value.high);
  if (value.low > value.high) throw InputError(cite(text) + " runs backwards; give the lower end first");
}

void parse_value(const std::string& text, Source& value) {
  if (text.empty()) throw InputError("the file's name is empty");
  value = parse_source(text);
}

std::string to_text(XRange range) {
  const auto end = [](double x) { return std::isinf(x) ? std::string() : fmt::format("{}", x); };
  return end(range.low) + ':' + end(range.high);
}

std::string to_text(const Source& source) {
  return source.column ? source.file + ':' + *source.column : source.file;
}

}  // namespace jumpwise

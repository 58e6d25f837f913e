#include "cli/option_values.hpp"

#include <algorithm>
#include <utility>

#include "jumpwise/limits.hpp"

namespace jumpwise {
namespace {

constexpr std::string_view kDisc = "disc";

}  // namespace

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

void parse_value(const std::string& text, ImageSize& value) {
  const std::vector<std::string> sides = split(text, 'x');
  if (sides.size() != 2) throw InputError(cite(text) + " is not ROWSxCOLUMNS, such as 128x128");
  parse_value(sides[0], value.rows);
  parse_value(sides[1], value.columns);
  if (value.rows < 1 || value.columns < 1) throw InputError(cite(text) + " has no pixels");
}

void parse_value(const std::string& text, Fan& value) {
  const std::vector<std::string> distances = split(text, ',');
  if (distances.size() != 2)
    throw InputError(cite(text) +
                     " is not R,D, the distances from the source to the axis and to the detector");
  parse_value(distances[0], value.to_axis);
  parse_value(distances[1], value.to_detector);
}

void parse_value(const std::string& text, Angles& value) {
  const std::vector<std::string> parts = split(text, ':');
  const auto is_number = [](const std::string& part) { return parse_number<double>(part).has_value(); };
  if (parts.size() != 3 || !std::ranges::all_of(parts, is_number)) {
    value = existing_source(text, "START:STOP:COUNT, such as 0:180:60,");
    return;
  }
  AngleRange& range = value.emplace<AngleRange>();
  parse_value(parts[0], range.start);
  parse_value(parts[1], range.stop);
  if (parse_number<double>(parts[2]) < 1 || parts[2].find('.') != std::string::npos)
    throw InputError(cite(text) + " must end in the number of angles, not in a step");
  parse_value(parts[2], range.count);
  if (std::cmp_greater(range.count, kMostSamples))
    throw InputError(fmt::format("there may be at most {} angles", kMostSamples));
}

void parse_value(const std::string& text, SupportChoice& value) {
  value = text == kDisc ? SupportChoice(ShadowDisc{}) : existing_source(text, cite(kDisc));
}

Source existing_source(const std::string& text, std::string_view otherwise) {
  Source source;
  parse_value(text, source);
  std::error_code absent;
  if (!std::filesystem::exists(source.path(), absent))
    throw InputError(fmt::format("{} is neither {} nor a file", cite(text), otherwise));
  return source;
}

std::string to_text(XRange range) {
  const auto end = [](double x) { return std::isinf(x) ? std::string() : fmt::format("{}", x); };
  return end(range.low) + ':' + end(range.high);
}

std::string to_text(const Source& source) {
  return source.column ? source.file + ':' + *source.column : source.file;
}

std::string to_text(ImageSize shape) { return fmt::format("{}x{}", shape.rows, shape.columns); }

std::string to_text(Fan fan) { return fmt::format("{},{}", fan.to_axis, fan.to_detector); }

std::string to_text(const Angles& angles) {
  const auto* range = std::get_if<AngleRange>(&angles);
  return range ? fmt::format("{}:{}:{}", range->start, range->stop, range->count)
               : to_text(std::get<Source>(angles));
}

std::string to_text(const SupportChoice& support) {
  const auto* file = std::get_if<Source>(&support);
  return file ? to_text(*file) : std::string(kDisc);
}

}  // namespace jumpwise

#include "report/text/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace jumpwise {
namespace {

// Values whose leading digit lies outside these places are written with a power of ten.
constexpr int kLeastPlainExponent = -4;
constexpr int kGreatestPlainExponent = 5;

std::string without_trailing_zeros(std::string text) {
  if (text.find('.') == std::string::npos) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

/// The place of the last digit worth showing: an uncertainty keeps two if it begins with 1 or 2.
int last_place(double uncertainty) {
  const int exponent = decimal_exponent(uncertainty);
  return uncertainty < 2.95 * std::pow(10.0, exponent) ? exponent - 1 : exponent;
}

}  // namespace

int decimal_exponent(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)))); }

std::string format_power_of_ten(int exponent) {
  constexpr std::string_view kRaised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char digit : std::to_string(exponent)) text += digit == '-' ? "⁻" : kRaised[digit - '0'];
  return text;
}

std::string format_fixed(double value, int decimals) {
  if (!std::isfinite(value)) return std::string(kUnknown);
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  const bool negative = value < 0 && digits.find_first_not_of("0.") != std::string::npos;
  return negative ? "−" + digits : digits;
}

std::string format_number(double value, int digits) {
  if (!std::isfinite(value)) return std::string(kUnknown);
  // Rounding comes first, since it can carry into the exponent.
  const std::string rounded = fmt::format("{:.{}e}", value, digits - 1);
  const std::size_t split = rounded.find('e');
  const double mantissa = std::stod(rounded.substr(0, split));
  const int exponent = std::stoi(rounded.substr(split + 1));
  const std::string factor = without_trailing_zeros(format_fixed(mantissa, digits - 1));
  const bool power_saves_no_room = exponent <= std::ssize(factor);
  if (exponent >= kLeastPlainExponent && (exponent <= kGreatestPlainExponent || power_saves_no_room)) {
    const int decimals = std::max(0, digits - 1 - exponent);
    return without_trailing_zeros(format_fixed(mantissa * std::pow(10.0, exponent), decimals));
  }
  const std::string power = format_power_of_ten(exponent);
  return factor == "1" ? power : factor + " × " + power;
}

std::string format_measured(double value, double sd, double resolution) {
  const double uncertainty = std::fmax(sd, resolution);
  if (!std::isfinite(value) || !std::isnormal(uncertainty)) return format_number(value, 6);

  const int exponent = decimal_exponent(std::max(std::abs(value), uncertainty));
  const int place = std::max(last_place(uncertainty), exponent - std::numeric_limits<double>::digits10);
  const bool plain = exponent >= kLeastPlainExponent && place < kGreatestPlainExponent;
  const int shift = plain ? 0 : exponent;
  const auto rounded = [&](double number) {
    const double last_digits = std::round(number / std::pow(10.0, place));
    return format_fixed(last_digits * std::pow(10.0, place - shift), std::max(0, shift - place));
  };
  const std::string pair = rounded(value) + " ± " + rounded(sd);
  return plain ? pair : fmt::format("({}) × {}", pair, format_power_of_ten(shift));
}

std::string format_count(std::int64_t count) {
  std::string text = std::to_string(count);
  const std::size_t sign = count < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > 3 + sign; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string format_count(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_size(ImageSize size) { return fmt::format("{} × {}", size.rows, size.columns); }

std::string format_percent(double share) {
  if (!std::isfinite(share)) return std::string(kUnknown);
  return share >= 0.995 && share < 1 ? "over 99%" : format_fixed(100 * share, 0) + "%";
}

std::string format_duration(double seconds) {
  if (!std::isfinite(seconds)) return std::string(kUnknown);
  if (seconds < 0.1) return format_fixed(1000 * seconds, 0) + " ms";
  if (seconds < 100) return format_number(seconds, 2) + " s";
  if (seconds < 6000) return format_number(seconds / 60, 2) + " min";
  return format_number(seconds / 3600, 2) + " h";
}

}  // namespace jumpwise

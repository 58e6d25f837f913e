#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "jumpwise/options.hpp"

// Numbers as a journal prints them: true minus signs, powers of ten, and no digit that means nothing.
namespace jumpwise {

/// Stands for any value that is not finite.
inline constexpr std::string_view kUnknown = "n/a";

/// The power of ten of a non-zero value's leading digit.
int decimal_exponent(double value);

/// "10⁻⁹".
std::string format_power_of_ten(int exponent);

/// With exactly `decimals` after the point, and never a negative zero.
std::string format_fixed(double value, int decimals);

/// To `digits` significant digits, less trailing zeros: "0.05", "2150", "1.2 × 10⁻⁹".
std::string format_number(double value, int digits = 3);

/// "12.3 ± 0.4", both rounded where the uncertainty begins, and to no more than `resolution` can tell.
std::string format_measured(double value, double sd, double resolution = 0);

/// "12,000".
std::string format_count(std::int64_t count);

/// "1 jump", "1,200 jumps", for a noun whose plural takes an s.
std::string format_count(std::int64_t count, std::string_view noun);

/// "128 × 256", rows first.
std::string format_size(ImageSize size);

/// A share of 1 as a whole percentage, which reads "100%" only if nothing is left out.
std::string format_percent(double share);

/// "45 ms", "3.2 s", "12 min".
std::string format_duration(double seconds);

}  // namespace jumpwise

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/table.hpp"
#include "jumpwise/matrix.hpp"

namespace jumpwise {

/// Whether a missing number is NaN, or an InputError.
enum class Gaps { kKept, kRefused };

/// Every number of the table but its row labels.
Matrix table_matrix(const Table& table, Gaps gaps);

/// What read_vector() promises for a table.
std::vector<double> table_vector(const Table& table, const std::optional<std::string>& column,
                                 std::string_view option);

}  // namespace jumpwise

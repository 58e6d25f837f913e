#include "files/table_array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "files/array_builder.hpp"
#include "files/cell.hpp"
#include "files/table_signal.hpp"
#include "files/text.hpp"

namespace jumpwise {
namespace {

using Columns = std::span<const Column>;

bool has_numeric_name(const Column& column) { return parse_cell(column.name).kind == Cell::Kind::kNumber; }

/// pandas and R write row labels first, and leave only that column without a name.
bool has_row_labels(const Table& table) {
  const Columns columns = table.columns;
  return columns.size() > 1 && !columns[1].name.empty() &&
         (columns[0].name.empty() || columns[0].name == "Unnamed: 0");
}

Columns value_columns(const Table& table) {
  return Columns(table.columns).subspan(has_row_labels(table) ? 1 : 0);
}

/// The position at which values start. Empty columns on the left are a margin, but a lone row cannot show
/// that.
std::size_t first_position(const Table& table) {
  if (has_row_labels(table)) return table.columns[0].position + 1;
  return table.rows.size() == 1 ? 1 : table.columns[0].position;
}

void require_numbers(const Table& table, Columns columns) {
  for (const Column& column : columns) {
    if (!column.fault) continue;
    throw error_at(table.source, column.fault->line,
                   fmt::format("in column {}, {}", column.position, column.fault->message));
  }
}

/// A signal's header may be "time,400,500". Above a matrix, that is as likely a first row with a typing
/// error.
void require_plain_header(const Table& table) {
  const Columns columns = table.columns;
  if (has_row_labels(table) || columns.size() < 2 || has_numeric_name(columns[0]) ||
      !std::ranges::all_of(columns.subspan(1), has_numeric_name)) {
    return;
  }
  throw InputError(
      fmt::format("{} starts with {} and then numbers, which may be a header or a row; correct that cell, or "
                  "empty it if its "
                  "row and column are labels",
                  table.source, cite(columns[0].name)));
}

/// A column without a name among named ones holds row labels out of place, or has lost its name.
void require_all_named(const Table& table, Columns columns) {
  const auto unnamed = [](const Column& column) { return column.name.empty(); };
  if (std::ranges::count_if(columns, unnamed) != 1 || columns.size() < 3) return;
  throw InputError(fmt::format(
      "{} has a name for every column but column {}; name it, or delete it if it holds row labels",
      table.source, std::ranges::find_if(columns, unnamed)->position));
}

InputError missing_entry(const Table& table, const Row& row, std::size_t position) {
  const bool corner = &row == table.rows.data() && position == 1 && table.columns.back().name.empty();
  return error_at(
      table.source, row.line,
      fmt::format("column {} is empty or NaN, but a matrix needs a number in every place{}", position,
                  corner ? "; if this line is a header, save the matrix without header and index" : ""));
}

/// A lone gap in the corner may be that of a header, whose labels would pass for values.
void require_corner(const Table& table, const Column& first) {
  if (!first.name.empty() || !std::isnan(first.values[0]) || std::isnan(first.values[1])) return;
  throw error_at(
      table.source, table.rows[0].line,
      "the first cell is empty or NaN; if this line is a header, save the array without header and "
      "index, and if not, as NPY");
}

bool is_one_row(const Table& table) {
  const Columns columns = value_columns(table);
  const bool named_pair = columns.size() == 2 && !columns[1].name.empty() && !has_numeric_name(columns[1]);
  return table.rows.size() == 1 && !named_pair;
}

std::vector<double> row_values(const Table& table) {
  const Columns columns = value_columns(table);
  require_numbers(table, columns);
  const std::size_t first = first_position(table);
  // The table has dropped empty columns, and here each is a missing value.
  std::vector<double> values(columns.back().position + 1 - first, NAN);
  for (const Column& column : columns) values[column.position - first] = column.values[0];
  return values;
}

}  // namespace

Matrix table_matrix(const Table& table, Gaps gaps) {
  const Columns columns = value_columns(table);
  require_plain_header(table);
  require_all_named(table, columns);
  require_numbers(table, columns);
  // The table has dropped empty columns.
  const std::size_t first = first_position(table);
  std::vector<const Column*> places(columns.back().position + 1 - first);
  for (const Column& column : columns) places[column.position - first] = &column;
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (!table.rows[i].blank || table.columns.size() == 1) rows.push_back(i);
  }

  if (gaps == Gaps::kKept && rows.size() > 1 && places.size() > 1 && places[0])
    require_corner(table, *places[0]);

  ArrayBuilder array(table.source, rows.size(), places.size());
  array.reserve(rows.size() * places.size());
  for (int i = 0; i < array.rows(); ++i) {
    for (int j = 0; j < array.columns(); ++j) {
      const double value = places[j] ? places[j]->values[rows[i]] : NAN;
      if (std::isnan(value) && gaps == Gaps::kRefused)
        throw missing_entry(table, table.rows[rows[i]], first + j);
      array.add(i, j, value);
    }
  }
  return std::move(array).finish();
}

std::vector<double> table_vector(const Table& table, const std::optional<std::string>& column,
                                 std::string_view option) {
  if (!column && is_one_row(table)) return row_values(table);
  return choose_signal(table, column, fmt::format("{} FILE:NAME", option)).signal.values;
}

}  // namespace jumpwise

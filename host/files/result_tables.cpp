#include "files/result_tables.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iterator>
#include <span>

#include "files/statistics.hpp"

namespace jumpwise {
namespace {

template <typename Cell>
struct CsvColumn {
  std::string_view name;
  std::span<const Cell> cells;
};

using NumberColumns = std::vector<CsvColumn<double>>;

constexpr std::string_view kMissing = "NaN";  // The spelling that NumPy, pandas, R and MATLAB all read.

void append_cell(std::string& csv, double value) {
  if (std::isnan(value)) {
    csv += kMissing;
  } else {
    fmt::format_to(std::back_inserter(csv), "{}", value);
  }
}

void append_cell(std::string& csv, const Setting::Value& value) {
  if (const double* number = std::get_if<double>(&value)) {
    append_cell(csv, *number);
  } else if (const bool* flag = std::get_if<bool>(&value)) {
    csv += *flag ? '1' : '0';
  } else {
    csv += std::holds_alternative<std::monostate>(value) ? std::string(kMissing) : exact_text(value);
  }
}

/// Leaves out the columns that are shorter than the first: the fields that this prior does not have.
template <typename Cell>
std::string csv_of(std::vector<CsvColumn<Cell>> columns) {
  const std::size_t rows = columns.front().cells.size();
  std::erase_if(columns, [&](const CsvColumn<Cell>& column) { return column.cells.size() < rows; });
  std::string csv;
  for (const CsvColumn<Cell>& column : columns) csv.append(column.name).push_back(',');
  csv.back() = '\n';
  for (std::size_t i = 0; i < rows; ++i) {
    for (const CsvColumn<Cell>& column : columns) {
      append_cell(csv, column.cells[i]);
      csv += ',';
    }
    csv.back() = '\n';
  }
  return csv;
}

NumberColumns columns_of(const Result& result) {
  const FieldEstimate& u = result.u;
  const FieldEstimate& v = result.v;
  return {{"x", result.x},    {"u_mean", u.mean},    {"u_sd", u.sd},
          {"u_mcse", u.mcse}, {"u_lo", result.u_lo}, {"u_hi", result.u_hi},
          {"v_mean", v.mean}, {"v_sd", v.sd},        {"v_mcse", v.mcse}};
}

NumberColumns with_mode(NumberColumns columns, const Mode& mode) {
  columns.insert(columns.end(), {{"u_map", mode.u}, {"v_map", mode.v}});
  return columns;
}

}  // namespace

std::string estimate_csv(const Result& result) { return csv_of(columns_of(result)); }

std::string estimate_csv(const Mode& mode) { return csv_of(with_mode({{"x", mode.x}}, mode)); }

std::string estimate_csv(const Result& result, const Mode& mode) {
  return csv_of(with_mode(columns_of(result), mode));
}

std::string jumps_csv(const std::vector<Jump>& jumps) {
  return csv_of<double>({{"x", each(jumps, &Jump::x)},
                         {"x_sd", each(jumps, &Jump::x_sd)},
                         {"size", each(jumps, &Jump::size)},
                         {"size_sd", each(jumps, &Jump::size_sd)},
                         {"probability", each(jumps, &Jump::probability)}});
}

std::string fit_csv(const Fit& fit) {
  const auto used = [](double datum) { return !std::isnan(datum); };
  return csv_of<double>({{"x", fit.x},
                         {"data", fit.data},
                         {"fit", fit.predicted},
                         {"residual", residuals(fit)},
                         {"used", each(fit.data, used)}});
}

std::string signal_csv(const Signal& signal, std::string_view value_name) {
  return csv_of<double>({{"x", signal.x}, {value_name, signal.values}});
}

std::string scores_csv(const ScoreTable& table) {
  std::vector<CsvColumn<Setting::Value>> columns;
  columns.reserve(table.size());
  for (const ScoreColumn& column : table) columns.push_back({column.key, column.cells});
  return csv_of(columns);
}

std::string edges_csv(const Study& study) {
  ScoreTable table;
  for (const char* key : {"edge", "x", "from", "to", "nodes", "rise", "width", "width_error"})
    table.push_back({.key = key, .heading = {}});
  for (std::int64_t i = 0; i < std::ssize(study.edges); ++i) {
    const auto& [x, from, to] = study.edges[i];
    for (const StudiedGrid& grid : study.grids) {
      const auto& [rise, width] = grid.shapes[i];
      auto column = table.begin();
      for (const Setting::Value& cell : std::initializer_list<Setting::Value>{
               i + 1, x, from, to, std::int64_t{grid.nodes}, rise, width.value, width.error})
        (column++)->cells.push_back(cell);
    }
  }
  return scores_csv(table);
}

}  // namespace jumpwise

#include <fmt/core.h>

#include "report/sections.hpp"
#include "report/text/escape.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise {
namespace {

/// A long item of --priors may wrap before each of its options.
std::string label_html(std::string_view label) {
  std::string html;
  for (const char c : escape_markup(label)) html.append(c == ':' ? "<wbr>" : "").push_back(c);
  return html;
}

std::string cell_html(const Setting::Value& value, ScoreColumn::Unit unit) {
  if (const double* number = std::get_if<double>(&value)) {
    if (unit == ScoreColumn::Unit::kSeconds) return format_duration(*number);
    if (unit == ScoreColumn::Unit::kShare) return format_percent(*number);
    return format_number(*number, unit == ScoreColumn::Unit::kError ? 2 : 3);
  }
  if (unit == ScoreColumn::Unit::kBytes)
    return format_number(static_cast<double>(std::get<std::int64_t>(value)) / 1e6, 2) + " MB";
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "<strong>no</strong>";
  return std::holds_alternative<std::monostate>(value) ? "–" : label_html(exact_text(value));
}

}  // namespace

void add_table(Page& page, ScoreTable table, std::string_view note_html) {
  std::erase_if(table, [](const ScoreColumn& column) { return column.heading.empty(); });

  std::string html = "<div class=\"scores\"><table>\n<thead><tr>";
  for (const ScoreColumn& column : table) html += fmt::format("<th>{}</th>", column.heading);
  html += "</tr></thead>\n<tbody>\n";
  for (std::size_t i = 0; i < table.front().cells.size(); ++i) {
    html += "<tr>";
    for (const ScoreColumn& column : table) {
      html += fmt::format("<{0}>{1}</{0}>", &column == table.data() ? "th" : "td",
                          cell_html(column.cells[i], column.unit));
    }
    html += "</tr>\n";
  }
  page.add(fmt::format("{}</tbody>\n</table></div>\n<p class=\"note\">{}</p>\n", html, note_html));
}

void add_score_table(Page& page, const Comparison& comparison) {
  page.add_heading("In numbers");
  const std::string truth = fmt::format(
      " Errors are rms distances from the truth, and coverage is the share of {} where the 95% band holds "
      "it.",
      comparison.contenders.front().cm.model.shape ? "pixels" : "nodes");
  add_table(
      page, score_table(comparison),
      fmt::format("Each prior has its own kind of scale, so scales do not compare. Fit is "
                  "the rms of the CM’s residuals, in noise standard deviations; it should be near 1 or a "
                  "little under. Settling finds the noise and the scale, once for both estimates.{}",
                  comparison.truth.empty() ? "" : truth));
}

}  // namespace jumpwise

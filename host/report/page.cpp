#include "report/page.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "report/style_sheet.hpp"
#include "report/text/escape.hpp"

namespace jumpwise {
namespace {

constexpr double kNarrowFigure = 380;

}  // namespace

Drawing draw(std::string_view name, const Plot& plot, double area_height) {
  return {.name = std::string(name),
          .wide = render_svg(plot, {.width = kWideFigure, .area_height = area_height}),
          .narrow = render_svg(plot, {.width = kNarrowFigure, .area_height = std::round(0.8 * area_height)})};
}

Drawing draw_panels(std::string_view name, std::span<const Plot> plots, double area_height) {
  return {.name = std::string(name),
          .wide = render_grid(plots, 2, {.width = kWideFigure, .area_height = area_height}),
          .narrow = render_grid(plots, 1, {.width = kNarrowFigure, .area_height = area_height})};
}

Page::Page(std::string_view title) {
  report_.html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{} · jumpwise</title>
<style>{}</style>
</head>
<body>
<main>
)",
                             escape_markup(title), kStyleSheet);
}

void Page::add(std::string_view html) { report_.html += html; }

void Page::add_heading(std::string_view text) { add(fmt::format("<h2>{}</h2>\n", escape_markup(text))); }

void Page::add_figure(Drawing drawing, std::string_view caption_html) {
  add_figure_element(drawing.name,
                     fmt::format("<div class=\"wide\">{}</div>\n<div class=\"narrow\">{}</div>", drawing.wide,
                                 drawing.narrow),
                     caption_html);
  attach({.name = std::move(drawing.name), .svg = std::move(drawing.wide)});
}

void Page::add_images(std::string_view name, std::span<const ImagePlot> plots, std::size_t columns,
                      std::string_view caption_html) {
  ImageGrid grid = render_images(plots, columns, kWideFigure);
  std::string html = fmt::format(R"(<div class="images" style="--columns: {}">)", columns);
  for (const std::string& panel : grid.panels) html += panel;
  add_figure_element(name, html + "</div>", caption_html);
  attach({.name = std::string(name), .svg = std::move(grid.whole)});
}

void Page::add_figure_element(std::string_view name, std::string_view html, std::string_view caption_html) {
  add(fmt::format("<figure id=\"{}\">\n{}\n{}</figure>\n", escape_markup(name), html,
                  caption_html.empty() ? "" : fmt::format("<figcaption>{}</figcaption>\n", caption_html)));
}

void Page::attach(Figure figure) { report_.figures.push_back(std::move(figure)); }

Report Page::finish(std::initializer_list<std::string_view> tables) && {
  add("<footer>Made by jumpwise " JUMPWISE_VERSION ". The run’s folder holds the numbers in ");
  for (const std::string_view table : tables) add(fmt::format("<code>{}</code>, ", escape_markup(table)));
  add(fmt::format(
      "and <code>{}</code>, and each plot in <code>{}</code>.</footer>\n</main>\n</body>\n</html>\n",
      kSummaryFile, kFiguresFolder));
  return std::move(report_);
}

}  // namespace jumpwise

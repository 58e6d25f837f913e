#include "page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace jumpwise::bench {
namespace {

std::string markdown(Table table) {
  table.emplace(table.begin() + 1, table.front().size(), "---");
  std::string text;
  for (const auto& row : table) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  return text;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  const std::filesystem::path draft = path.string() + ".new";
  std::ofstream file(draft);
  file << text;
  file.close();
  if (!file) throw std::runtime_error("cannot write " + draft.string());
  std::filesystem::rename(draft, path);
}

double median(std::vector<double> values) {
  if (values.empty()) return NAN;
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

RunOptions on_one_thread(std::uint64_t seed) {
  RunOptions run;
  run.device = "cpu";
  run.threads = 1;
  run.seed = seed;
  return run;
}

Page::Page(std::filesystem::path file) : file_(std::move(file)) {
  read_file(file_);  // now, and not after hours of work
}

void Page::set_table(std::string_view name, const Table& table) const {
  const std::string block = fmt::format("<!-- {} -->\n\n{}\n", name, markdown(table));
  fmt::print("{}", block);
  std::string text = read_file(file_);
  const std::size_t begin = text.find(fmt::format("<!-- {} -->", name));
  const std::size_t end = text.find("<!-- end -->", begin);
  if (end == std::string::npos)
    throw std::runtime_error(fmt::format("{} has no place for the table '{}'", file_.string(), name));
  write_file(file_, text.replace(begin, end - begin, block));
}

void Page::set_figure(std::string_view name, const std::string& svg) const {
  write_file(file_.parent_path() / "figures" / fmt::format("{}.svg", name), svg);
}

}  // namespace jumpwise::bench

// What the programs that write the manual's measured pages share.
#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "jumpwise/options.hpp"

namespace jumpwise::bench {

inline constexpr double kFigureWidth = 900;

// Both throw std::runtime_error.
std::string read_file(const std::filesystem::path& path);
/// By way of a second file, so that a full disk leaves the first as it was.
void write_file(const std::filesystem::path& path, const std::string& text);

/// NaN if there are none.
double median(std::vector<double> values);

/// So that CPU times compare, and a seed repeats its run.
RunOptions on_one_thread(std::uint64_t seed);

/// Rows of cells. The first row is the heading.
using Table = std::vector<std::vector<std::string>>;

/// A Markdown page whose prose is written by hand, and whose tables and figures by a program. Each method
/// throws std::runtime_error if it cannot do its job.
class Page {
 public:
  explicit Page(std::filesystem::path file);

  /// Replaces what stands between the lines `<!-- NAME -->` and `<!-- end -->`, and prints it too.
  void set_table(std::string_view name, const Table& table) const;
  /// As figures/NAME.svg, beside the page.
  void set_figure(std::string_view name, const std::string& svg) const;

 private:
  std::filesystem::path file_;
};

/// The process's CPU time, which other work on the machine disturbs less than the clock's.
class CpuTimer {
 public:
  double seconds() const { return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC; }

 private:
  std::clock_t start_ = std::clock();
};

}  // namespace jumpwise::bench

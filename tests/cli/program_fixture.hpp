#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "cli/program.hpp"
#include "files/scratch_folder.hpp"
#include "files/source.hpp"
#include "files/table_signal.hpp"

// What the tests that run the program share.
namespace jumpwise {

using Json = nlohmann::json;

inline constexpr const char* kBrief = " --device cpu --warmup 50 --sweeps 100";
inline constexpr const char* kEndless = " --device cpu --warmup 50 --sweeps 1e9";

/// 64 noisy samples that step from 0 to 5 between 31 and 32.
inline std::string step_csv(const std::string& header, double offset = 0) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run must see the same data.
  std::normal_distribution noise(0.0, 0.1);
  std::string csv = header + '\n';
  for (int i = 0; i < 64; ++i)
    csv += fmt::format("{},{}\n", offset + i, offset + (i < 32 ? 0 : 5) + noise(random));
  return csv;
}

inline Finished run_sample(const std::string& arguments, const char* work = kBrief) {
  return run(fmt::format("jumpwise sample{} {}", work, arguments));
}

inline Json summary_in(const std::string& folder) {
  return Json::parse(file_content(folder + "/summary.json"));
}

inline std::vector<double> column(const std::string& file, const std::string& name) {
  return choose_signal(read_table({file, {}}), name, "").signal.values;
}

inline std::string header_of(const std::string& file) {
  const std::string content = file_content(file);
  return content.substr(0, content.find('\n'));
}

// NOLINTNEXTLINE(readability-identifier-naming): named like GoogleMock's own matchers.
MATCHER_P(ExitsWith, status, "") {
  *result_listener << "which exits with " << arg.status << " and says: " << arg.err;
  return arg.status == status;
}

/// The two results have the same tables and arrays, but for those that hold times.
inline void expect_same_tables(const std::string& a, const std::string& b) {
  const Json summary = summary_in(a);
  for (const std::filesystem::path name : summary.at("files").get<std::vector<std::string>>()) {
    const bool has_numbers = name.extension() == ".csv" || name.extension() == ".npy";
    if (!has_numbers || name == "compare.csv" || name == "refine.csv") continue;
    EXPECT_NE(file_content(a / name), "") << name;
    EXPECT_EQ(file_content(a / name), file_content(b / name)) << name;
  }
}

/// Runs `command`, and then the one that its summary records.
inline void expect_repeatable(const std::string& command) {
  SCOPED_TRACE(command);
  ASSERT_THAT(run(command + " --force --out first"), ExitsWith(0));
  const std::string recorded = summary_in("first")["command"];
  ASSERT_THAT(run(recorded + " --force --out second"), ExitsWith(0)) << recorded;
  expect_same_tables("first", "second");
  EXPECT_EQ(summary_in("second")["command"], recorded);
}

/// Each case is the rest of the command, and a part of the message. None may leave anything behind.
inline void expect_refusals(const std::string& command,
                            const std::vector<std::pair<std::string, std::string>>& cases) {
  const std::vector<std::string> before = listing();
  for (const auto& [arguments, message] : cases) {
    SCOPED_TRACE(arguments);
    const Finished outcome = run(fmt::format("{} {}", command, arguments));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(listing(), before);
  }
}

/// Works in a new folder that holds step.csv.
class Program : public testing::Test {
 protected:
  Program() { put_file("step.csv", step_csv("x,level")); }

  /// A truth for step.csv.
  static void put_truth() { put_file("truth.csv", "x,u\n0,0\n31.5,0\n31.5,5\n63,5\n"); }

 private:
  ScratchFolder scratch_;
};

}  // namespace jumpwise

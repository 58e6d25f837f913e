#include <gmock/gmock.h>

#include <future>
#include <set>

#include "files/result_folder.hpp"
#include "files/result_tables.hpp"
#include "files/scratch_folder.hpp"
#include "files/text.hpp"

namespace jumpwise {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// A result whose report reads `html`, with one figure.
std::vector<OutputFile> files(const std::string& html, const std::string& figure = "plot") {
  return result_files(Result(), {html, {{figure, "<svg/>"}}}, {});
}

/// Of tv, stopped before its mode was found, and of a prior that lists no jumps.
Comparison two_priors() {
  Comparison comparison;
  comparison.contenders.resize(2);
  for (Contender& contender : comparison.contenders) {
    Result& cm = contender.cm;
    cm.x = cm.u.mean = cm.u.sd = cm.u.mcse = cm.u_lo = cm.u_hi = {1};
    cm.fit = {{1}, {3}, {1}, {4}};
    cm.model.scale = 7;
    cm.converged = true;
  }
  Contender& tv = comparison.contenders[0];
  tv.label = "tv";
  tv.stem = "1-tv";
  Contender& gaussian = comparison.contenders[1];
  gaussian.label = "gaussian:order=2";
  gaussian.stem = "2-gaussian-order-2";
  gaussian.has_jumps = false;
  gaussian.map = Mode{{gaussian.cm}, {6}, {}};
  return comparison;
}

Destination into(const fs::path& folder) { return {folder, "data", false, {}}; }
Destination forced(const fs::path& folder) { return {folder, "data", true, {}}; }

void expect_refused(const Destination& destination, const std::string& message) {
  const std::vector<std::string> before = listing();
  EXPECT_THAT([&] { check_destination(destination, file_names(Result())); },
              ThrowsMessage<InputError>(HasSubstr(message)));
  EXPECT_EQ(listing(), before);
}

class ResultFolder : public testing::Test {
  ScratchFolder scratch_;
};

TEST_F(ResultFolder, HoldsTheFilesAndNothingElse) {
  check_destination(into("a/b/"), file_names(Result()));
  EXPECT_THAT(listing(), IsEmpty());
  write_result(into("a/b/"), files("new"));
  EXPECT_THAT(listing("a/b"), ElementsAre("estimate.csv", "figures", "figures/plot.svg", "fit.csv",
                                          "jumps.csv", "report.html", "summary.json"));
}

TEST_F(ResultFolder, RacingRunsTakeTheFirstFreeNumbers) {
  put_file("data.jumpwise-2", "a file");
  std::vector<std::future<fs::path>> runs(4);
  for (auto& run : runs) {
    run = std::async(std::launch::async, [] { return write_result({{}, "data", false, {}}, files("new")); });
  }
  std::set<std::string> folders;
  for (auto& run : runs) folders.insert(run.get());
  EXPECT_THAT(folders,
              ElementsAre("data.jumpwise-1", "data.jumpwise-3", "data.jumpwise-4", "data.jumpwise-5"));
}

TEST_F(ResultFolder, ForceReplacesAnEarlierResultAndNoOtherFile) {
  write_result(into("out"), files("old", "stale"));
  put_file("out/figures/mine.svg", "mine");
  expect_refused(into("out"), "--force");
  EXPECT_THROW(write_result(into("out"), files("new")), InputError);
  EXPECT_EQ(file_content("out/report.html"), "old");

  write_result(forced("out"), files("new"));
  EXPECT_EQ(file_content("out/report.html"), "new");
  EXPECT_THAT(listing("out/figures"), ElementsAre("mine.svg", "plot.svg"));
}

TEST_F(ResultFolder, ForceSparesAStrangersFileOfTheSameName) {
  put_file("out/summary.json", R"({"files": ["summary.json"]})");
  expect_refused(forced("out"), "out/summary.json is not part of an earlier result");
}

TEST_F(ResultFolder, ForceSparesTheInput) {
  write_result(into("out"), files("old"));
  expect_refused({"out", "fit", true, {"./out/fit.csv"}}, "is this run's input");
}

TEST_F(ResultFolder, AnEditedSummaryCannotHaveOtherFilesRemoved) {
  put_file("mine.svg", "mine");
  put_file("out/notes.txt", "mine");
  put_file("out/summary.json",
           R"({"program": "jumpwise", "files": ["summary.json", "notes.txt", "figures/../../mine.svg"]})");
  write_result(forced("out"), files("new"));
  EXPECT_THAT(listing(), Contains("mine.svg"));
  EXPECT_THAT(listing(), Contains("out/notes.txt"));
}

TEST_F(ResultFolder, ForceReplacesAResultOfAnotherKind) {
  write_result(into("out"), result_files(two_priors(), {}, {}));
  EXPECT_THAT(listing("out"), Contains("priors/1-tv.csv"));
  write_result(forced("out"), result_files(Simulation(), {}, {}));
  EXPECT_THAT(listing("out"), ElementsAre("data.csv", "report.html", "summary.json", "truth.csv"));
}

TEST_F(ResultFolder, ALinkedSubfolderStopsOnlyTheResultsThatUseIt) {
  put_file("mine/1-tv.csv", "mine");
  write_result(into("out"), files("old"));
  fs::create_directory_symlink("../mine", "out/priors");
  write_result(forced("out"), files("new"));
  EXPECT_THAT([] { check_destination(forced("out"), file_names(two_priors())); },
              ThrowsMessage<InputError>(HasSubstr("out/priors is in the way")));
}

TEST_F(ResultFolder, AFileIsNoFolder) {
  put_file("file", "mine");
  expect_refused(forced("file"), "--out");
  expect_refused(forced("file/below"), "--out");
}

TEST(ResultTables, MarkMissingSamplesAndKeepEveryDigit) {
  EXPECT_EQ(fit_csv({{1e9 + 0.125, 2e9}, {0.75, NAN}, {0.5, 1}, {1, 1}}),
            "x,data,fit,residual,used\n1000000000.125,0.75,0.5,0.25,1\n2000000000,NaN,1,NaN,0\n");
}

TEST(ResultTables, HaveOnlyTheFieldsThatThereAre) {
  const Comparison comparison = two_priors();
  EXPECT_EQ(estimate_csv(comparison.contenders[0].cm), "x,u_mean,u_sd,u_mcse,u_lo,u_hi\n1,1,1,1,1,1\n");
  EXPECT_EQ(estimate_csv(comparison.contenders[1].cm, comparison.contenders[1].map.value_or(Mode())),
            "x,u_mean,u_sd,u_mcse,u_lo,u_hi,u_map\n1,1,1,1,1,1,6\n");
}

TEST(ResultTables, ScoreEachPriorAndMarkWhatItLacks) {
  Comparison comparison = two_priors();
  comparison.truth = {1};
  EXPECT_EQ(
      scores_csv(score_table(comparison)),
      "prior,noise,noise_correlation,scale,cm_fit,map_fit,jumps,settling_seconds,cm_seconds,map_seconds,"
      "converged,cm_converged,map_converged,cm_error,map_error,coverage\n"
      "tv,4,0,7,0.5,NaN,0,0,0,NaN,0,1,0,0,NaN,1\n"
      "gaussian:order=2,4,0,7,0.5,0.5,NaN,0,0,0,1,1,1,0,5,1\n");
}

TEST(ResultTables, APriorsFilesStayInTheirFolder) {
  EXPECT_EQ(contender_stem(2, "besov:wavelet=../a:p=1.5"), "3-besov-wavelet-..-a-p-1.5");
}

TEST(Text, PrintableSpellsOutControlsAndStrayBytes) {
  EXPECT_EQ(printable("\u00b5m \u5b8f \U0001F600"), "\u00b5m \u5b8f \U0001F600");
  EXPECT_EQ(printable("\x1b[2J\n\x7f"), R"(\x1b[2J\x0a\x7f)");
  EXPECT_EQ(printable("\xb5m \xc2\x9b \xed\xa0\x80 \xe5\xae"), R"(\xb5m \xc2\x9b \xed\xa0\x80 \xe5\xae)");
}

TEST(Text, ShellWordsAreQuotedOnlyWhereNeeded) {
  EXPECT_EQ(shell_word("a/b-1.csv:y"), "a/b-1.csv:y");
  EXPECT_EQ(shell_word("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(shell_word("\xb5's\\"), R"($'\xb5\'s\\')");
}

}  // namespace
}  // namespace jumpwise

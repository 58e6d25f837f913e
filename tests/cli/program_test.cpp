#include <csignal>

#include "cli/program_fixture.hpp"
#include "jumpwise/catalogue.hpp"

namespace jumpwise {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(Program, FindsAStepWithNoOptions) {
  const Finished outcome = run("jumpwise sample step.csv --seed 1");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("from the data"), HasSubstr("step.jumpwise-1/report.html")));
  EXPECT_THAT(outcome.err, Not(HasSubstr("\r")));
  EXPECT_THAT(column("step.jumpwise-1/jumps.csv", "size"), ElementsAre(testing::DoubleNear(5, 0.5)));

  const Json summary = summary_in("step.jumpwise-1");
  EXPECT_EQ(summary["converged"], true);
  for (const char* key :
       {"noise", "noise_correlation", "blur", "scale", "chains", "sweeps", "seconds", "worst_mcse",
        "worst_rhat", "acceptance", "seed", "warmup", "missing", "jumps", "format_version"}) {
    EXPECT_TRUE(summary.at(key).is_number()) << key;
  }
  for (const std::string file : summary["files"])
    EXPECT_NE(file_content("step.jumpwise-1/" + file), "") << file;
}

TEST_F(Program, BadOptionsAndInputExitTwoAndLeaveNothing) {
  put_file("bad.csv", "x,y\n0,1\n1,oops\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "DATA"},
      {"absent.csv", "absent.csv"},
      {"bad.csv", "bad.csv, line 3"},
      {"step.csv --blurr 2", "--blurr"},
      {"step.csv --blur", "--blur needs a value"},
      {"step.csv --out --force", "--out: a value is missing"},
      {"step.csv --blur 2,5", "--blur: '2,5'"},
      {"step.csv --blur nan", "--blur"},
      {"step.csv --blur -1 --out a/b", "--blur"},
      {"step.csv --fwhm -1", "--fwhm"},
      {"step.csv --blur 1 --fwhm 2", "--fwhm"},
      {"step.csv --nodes 2.5", "--nodes"},
      {"step.csv --nodes 1e10", "--nodes"},
      {"step.csv --seed -1", "--seed"},
      {"step.csv --boundary mirror", "free|periodic|zero"},
      {"step.csv --q 1.5", "--q"},
      {"step.csv --basis nodal", "--method scam"},
      {"step.csv --method scam --basis haar", "nodal|nested"},
      {"step.csv --method scam --basis nested --nodes 5000", "at most 4096 nodes"},
      {"step.csv --device abacus", "--device"},
      {"step.csv --range 9:2", "--range"},
      {"step.csv --range 100:", "--range"},
      {"step.csv --column depth", "'x', 'level'"},
      {"step.csv:level --column x", "--column"},
      {"step.csv --truth step.csv:x --nodes 10", "--truth"},
      {"step.csv --out ''", "--out"},
  };
  expect_refusals(fmt::format("jumpwise sample{}", kBrief), cases);
}

TEST_F(Program, AnUnusableFolderIsRefusedBeforeSampling) {
  EXPECT_EQ(run_sample("step.csv --out step.csv/below", kEndless).status, 2);
}

TEST_F(Program, OnlyForceReplacesAResultAndNeverTheInput) {
  ASSERT_EQ(run_sample("step.csv --out out --seed 1").status, 0);
  EXPECT_EQ(run_sample("step.csv --out out --seed 2").status, 2);
  EXPECT_EQ(run_sample("out/fit.csv:data --out out --force").status, 2);
  EXPECT_EQ(run_sample("-:data --out out --force < out/fit.csv").status, 2);
  EXPECT_EQ(summary_in("out")["seed"], 1);
  EXPECT_EQ(run_sample("step.csv --out out --seed 2 --force").status, 0);
  EXPECT_EQ(summary_in("out")["seed"], 2);
}

TEST_F(Program, AFailedWriteExitsOneAndChangesNothing) {
  ASSERT_EQ(run_sample("step.csv --out old --seed 1").status, 0);
  const std::vector<std::string> before = listing();
  for (const char* where : {"", "--out new/deep", "--out old --force"}) {
    const Finished outcome = run(fmt::format("ulimit -f 1; jumpwise sample step.csv{} {}", kBrief, where));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write the result"));
    EXPECT_EQ(listing(), before);
  }
  EXPECT_EQ(summary_in("old")["seed"], 1);
}

TEST_F(Program, TheTimeLimitExitsThreeWithTheResultsSoFar) {
  EXPECT_EQ(run_sample("step.csv --out out --time-limit 0.2", kEndless).status, 3);
  EXPECT_EQ(summary_in("out")["stop"], "time-limit");
}

TEST_F(Program, ASignalExitsThreeWithTheResultsSoFar) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Process process(fmt::format("exec jumpwise sample step.csv --out {}{}", signal, kEndless));
    ASSERT_THAT(process.await_error_line(), HasSubstr("of memory"));
    process.send(signal);
    EXPECT_EQ(process.finish().status, 3);
    EXPECT_EQ(summary_in(std::to_string(signal))["stop"], "interrupted");
    EXPECT_EQ(column(fmt::format("{}/estimate.csv", signal), "u_mean").size(), 64);
  }
}

TEST_F(Program, ThreadsDoNotChangeTheNumbers) {
  std::filesystem::copy(JUMPWISE_SOURCE_DIR "/tests/cases/soft-edges-32", ".");
  ASSERT_EQ(run_sample("$(cat args) --seed 7 --chains 64 --threads 1 --out one").status, 0);
  ASSERT_EQ(run_sample("$(cat args) --seed 7 --chains 64 --threads 2 --out two").status, 0);
  expect_same_tables("one", "two");
}

TEST_F(Program, TheRecordedCommandRepeatsTheRun) {
  put_file("it's \xb5 $x.csv", step_csv("x,=1+1"));
  expect_repeatable(fmt::format("jumpwise sample it*.csv{} --column =1+1 --range -5:60 --fwhm 1.7", kBrief));
}

TEST_F(Program, TheSummaryHasEveryCommonOptionOfTheHelp) {
  ASSERT_EQ(run_sample("step.csv --method scam --out signal").status, 0);
  put_file("grid.csv", "0,1,0\n0,1,0\n0,1,0\n");
  ASSERT_THAT(run_sample("grid.csv --angles 0:180:3 --noise 1 --scale 1 --out scan"), ExitsWith(0));
  Json options = summary_in("signal")["options"];
  options.update(summary_in("scan")["options"]);
  std::istringstream names(run("jumpwise sample --help | grep -oP '^  --\\K[a-z-]+'").out);
  std::vector<std::string> unrecorded;
  for (std::string name; names >> name;) {
    if (!options.contains(name)) unrecorded.push_back(name);
  }
  for (const PriorOption& option : list_prior_options()) std::erase(unrecorded, option.name);
  for (const InstrumentInfo& instrument : list_instruments()) std::erase(unrecorded, instrument.name);
  EXPECT_THAT(unrecorded, ElementsAre("fwhm", "matrix-order", "out", "quiet", "force"));
}

TEST_F(Program, TheLastOfARepeatedOptionWins) {
  ASSERT_EQ(
      run_sample("step.csv --nodes 16 --seed 1 --nodes 032 --seed 18446744073709551615 --out out").status, 0);
  EXPECT_EQ(summary_in("out")["options"]["nodes"], 32);
  EXPECT_EQ(summary_in("out")["seed"], UINT64_MAX);
}

TEST_F(Program, NamesStayText) {
  put_file("<script>.csv", step_csv("<script>\x1b[2J\xff,=1+1"));
  const Finished outcome = run_sample("'<script>.csv' --out out");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("=1+1"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(file_content("out/report.html"),
              AllOf(HasSubstr("&lt;script"), Not(HasSubstr("<script>.csv"))));
  EXPECT_EQ(run("grep -F =1+1 out/*.csv").out, "");
  EXPECT_THAT(run_sample("$'\\e[2J.csv'").err, HasSubstr("\\x1b[2J.csv"));
}

TEST_F(Program, StandardInputWithGapsAndALargeOffset) {
  put_file("far.csv", step_csv("x,level", 1e9) + "1000000064,\n");
  const Finished outcome = run_sample("- --quiet < far.csv");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(summary_in("stdin.jumpwise-1")["missing"], 1);
  EXPECT_EQ(column("stdin.jumpwise-1/fit.csv", "used").back(), 0);
  EXPECT_EQ(column("stdin.jumpwise-1/fit.csv", "data").front(), column("far.csv", "level").front());
}

TEST_F(Program, TruthAddsTheErrorAndTheCoverage) {
  put_truth();
  ASSERT_EQ(run_sample("step.csv --truth truth.csv --seed 1 --out out", " --device cpu").status, 0);
  EXPECT_LT(summary_in("out")["truth"]["rms_error"], 0.1);
  EXPECT_GT(summary_in("out")["truth"]["coverage"], 0.5);
}

TEST_F(Program, DescribesItselfAndItsDevices) {
  EXPECT_THAT(run("jumpwise --version").out, testing::MatchesRegex("jumpwise [0-9.]+\n"));
  for (const char* command : {"", "sample", "map", "compare", "refine", "simulate"})
    EXPECT_THAT(run(fmt::format("jumpwise {} --help", command)).out,
                HasSubstr(fmt::format("Examples:\n  jumpwise {}", command)));
  EXPECT_THAT(run("jumpwise devices").out, testing::StartsWith("cpu"));
  EXPECT_EQ(run("jumpwise").status, 2);
  EXPECT_EQ(run("jumpwise smaple step.csv").status, 2);
}

}  // namespace
}  // namespace jumpwise

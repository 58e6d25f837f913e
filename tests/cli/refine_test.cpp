#include <chrono>
#include <csignal>
#include <thread>

#include "cli/cost_meter.hpp"
#include "cli/program_fixture.hpp"

namespace jumpwise {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::Gt;
using testing::HasSubstr;
using testing::IsNan;
using testing::Lt;
using testing::Not;
using testing::SizeIs;

using Refine = Program;

Finished run_refine(const std::string& arguments) {
  return run(fmt::format("jumpwise refine step.csv{} --seed 1 --out out {}", kBrief, arguments));
}

/// Its first grid takes a blink, and its second minutes.
constexpr const char* kLongStudy =
    "exec jumpwise refine step.csv --prior gaussian --noise 2 --scale 5 --device cpu --threads 1 --chains 16 "
    "--warmup 50 --sweeps 20000 --nodes 4,16384,32768 --out out";

void await_first_grid() {
  for (int tries = 0; tries < 6000 && !std::filesystem::exists("out/summary.json"); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

TEST_F(Refine, FollowsTheStepOntoFinerGrids) {
  put_truth();
  const Finished outcome = run_refine("--nodes 32,64,96 --truth truth.csv");
  ASSERT_THAT(outcome, ExitsWith(0));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("v moved by"), HasSubstr("Settled once, on 64 nodes")));
  EXPECT_THAT(column("out/refine.csv", "nodes"), ElementsAre(32, 64, 96));
  for (const char* name : {"u_distance", "u_error", "u_floor", "v_distance_in_sd"})
    EXPECT_THAT(column("out/refine.csv", name), ElementsAre(IsNan(), Gt(0), Gt(0))) << name;
  EXPECT_THAT(column("out/refine.csv", "cpu_seconds"), Each(Gt(0)));
  EXPECT_THAT(column("out/refine.csv", "edge_width"),
              ElementsAre(DoubleNear(1, 0.2), DoubleNear(0.5, 0.1), Lt(1)));
  EXPECT_THAT(column("out/edges.csv", "x"), Contains(DoubleNear(31.5, 0.5)).Times(3));
  EXPECT_THAT(column("out/grids/96.csv", "v_mean"), SizeIs(96));
  EXPECT_THAT(listing("out"), AllOf(Contains("figures/distances.svg"), Contains("figures/edge-widths.svg")));
}

TEST_F(Refine, HoldsWhatSampleSettlesOn) {
  ASSERT_THAT(run_refine("--nodes 16,100 --prior matern"), ExitsWith(0));
  ASSERT_THAT(run_sample("step.csv --prior matern --out plain"), ExitsWith(0));
  const Json grids = summary_in("out")["grids"];
  for (const char* name : {"noise", "noise-correlation", "scale", "length", "mean"}) {
    for (const Json& grid : grids)
      EXPECT_EQ(grid["options"][name], summary_in("plain")["options"][name]) << name;
  }
  EXPECT_NE(grids[0]["options"]["seed"], grids[1]["options"]["seed"]);
}

TEST_F(Refine, ThePowersStartFromTheFirstGridAndEachGridRepeats) {
  expect_repeatable(fmt::format(
      "jumpwise refine step.csv{} --nodes 16,64 --epsilon-power 0.5 --scale 2 --scale-power -1", kBrief));
  EXPECT_THAT(column("first/refine.csv", "epsilon"), ElementsAre(0.002, 0.001));
  EXPECT_THAT(column("first/refine.csv", "scale"), ElementsAre(2, 8));
  const std::string command = summary_in("first")["grids"][1]["command"];
  ASSERT_THAT(run(command + " --out one"), ExitsWith(0));
  EXPECT_EQ(file_content("one/estimate.csv"), file_content("first/grids/64.csv"));
}

TEST_F(Refine, MeasuresGivenEdgesUnderAPriorThatListsNone) {
  ASSERT_THAT(run_refine("--nodes 64,128 --prior gaussian --edges 31.5"), ExitsWith(0));
  EXPECT_THAT(column("out/edges.csv", "rise"), ElementsAre(Gt(4), Gt(4)));
  EXPECT_THAT(header_of("out/refine.csv"), Not(HasSubstr("v_distance")));
}

TEST_F(Refine, ChecksEveryGridBeforeItSamples) {
  put_file("matrix.csv", step_csv("a,b"));
  put_file("values.csv", "u\n1\n2\n3\n");
  expect_refusals(fmt::format("timeout 20 jumpwise refine step.csv{}", kEndless),
                  {{"", "two grids or more"},
                   {"--nodes 64", "two grids or more"},
                   {"--nodes 64,32", "32 follows 64"},
                   {"--nodes 32,,64", "--nodes"},
                   {"--nodes 32,1e9", "on 1000000000 nodes"},
                   {"--nodes 32,64 --epsilon-power 40", "on 64 nodes: --epsilon"},
                   {"--nodes 32,64 --scale-power 400", "on 64 nodes: --scale"},
                   {"--nodes 32,64 --prior tv --epsilon-power 1", "--epsilon-power does not apply"},
                   {"--nodes 32,64 --matrix matrix.csv", "--matrix fixes the grid"},
                   {"--nodes 32,64 --edges 70", "--edges"},
                   {"--nodes 32,64 --truth values.csv", "--truth"}});
}

TEST_F(Refine, ForceReplacesAnEarlierStudyAndNoOtherFile) {
  ASSERT_THAT(run_refine("--nodes 8,16"), ExitsWith(0));
  put_file("out/grids/32.csv", "mine");
  expect_refusals("jumpwise refine step.csv --out out",
                  {{"--nodes 8,16", "earlier result"}, {"--nodes 8,32 --force", "even --force"}});
  ASSERT_THAT(run_refine("--nodes 8,12 --force"), ExitsWith(0));
  EXPECT_THAT(listing("out/grids"), ElementsAre("12-jumps.csv", "12.csv", "32.csv", "8-jumps.csv", "8.csv"));
}

TEST_F(Refine, TheTimeLimitIsForAllGrids) {
  EXPECT_THAT(
      run(fmt::format("jumpwise refine step.csv{} --nodes 16,32,64 --time-limit 0.2 --out out", kEndless)),
      ExitsWith(3));
  EXPECT_EQ(summary_in("out")["stop"], "time-limit");
  EXPECT_THAT(summary_in("out")["left_out"], ElementsAre(32, 64));
}

TEST_F(Refine, ASignalKeepsTheFinishedGrids) {
  Process process(kLongStudy);
  await_first_grid();
  process.send(SIGTERM);
  EXPECT_THAT(process.finish(), ExitsWith(3));
  EXPECT_EQ(summary_in("out")["under_way"], false);
  EXPECT_EQ(summary_in("out")["stop"], "interrupted");
  EXPECT_EQ(summary_in("out")["grids"][0]["sweeps"], 20000);
}

TEST_F(Refine, EvenAKillKeepsThem) {
  Process process(kLongStudy);
  await_first_grid();
  process.send(SIGKILL);
  EXPECT_THAT(process.finish(), ExitsWith(128 + SIGKILL));
  EXPECT_EQ(summary_in("out")["converged"], false);
  EXPECT_THAT(summary_in("out")["left_out"], ElementsAre(16384, 32768));
  EXPECT_THAT(file_content("out/refine.csv"), HasSubstr("\n4,"));
  EXPECT_THAT(file_content("out/report.html"), HasSubstr("still running, or was killed"));
  EXPECT_THAT(run_refine("--nodes 8,16 --force"), ExitsWith(0));
}

TEST(CostMeter, GivesEachRunItsOwnMemory) {
  for (const std::int64_t megabytes : {120, 40}) {
    CostMeter meter;
    {
      const std::vector<char> block(megabytes * 1'000'000, 1);
      meter.attach([&](const Progress&) { return block.back() == 1; })({.fraction = {}, .seconds_left = {}});
    }
    EXPECT_NEAR(static_cast<double>(meter.read().bytes) / 1e6, static_cast<double>(megabytes), 20);
  }
}

}  // namespace
}  // namespace jumpwise

#include <csignal>

#include "cli/program_fixture.hpp"
#include "jumpwise/catalogue.hpp"

namespace jumpwise {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

using Map = Program;
using Simulate = Program;
using Compare = Program;

std::vector<std::string> labels_in(const std::string& folder) {
  std::vector<std::string> labels;
  const Json summary = summary_in(folder);
  for (const Json& prior : summary.at("priors")) labels.push_back(prior.at("prior"));
  return labels;
}

TEST_F(Map, FindsTheStepWhateverTheSeed) {
  put_truth();
  ASSERT_THAT(run("jumpwise map step.csv --prior tv --truth truth.csv --seed 1 --device cpu --out a"),
              ExitsWith(0));
  EXPECT_EQ(header_of("a/estimate.csv"), "x,u_map");
  EXPECT_LT(summary_in("a")["truth"]["rms_error"], 0.1);
  EXPECT_THAT(listing("a"),
              AllOf(Contains("fit.csv"), Contains("figures/estimate.svg"), Not(Contains("jumps.csv"))));
  ASSERT_THAT(run("jumpwise map step.csv --prior tv --seed 2 --out b"), ExitsWith(0));
  expect_same_tables("a", "b");
}

TEST_F(Map, HasAnEdgeFieldUnderTheHierarchicalPriorAndRepeats) {
  expect_repeatable("jumpwise map step.csv --blur 0.5");
  EXPECT_EQ(header_of("first/estimate.csv"), "x,u_map,v_map");
}

TEST_F(Map, RefusesTheSamplersOptions) {
  expect_refusals(
      "jumpwise map step.csv",
      {{"--chains 4", "see 'jumpwise map --help'"}, {"--device cuda", "auto|cpu"}, {"--seed x", "--seed"}});
}

TEST_F(Map, ExitsThreeWhenCutShort) {
  EXPECT_THAT(run("jumpwise map step.csv --blur 2 --nodes 1024 --time-limit 1e-6 --out out"), ExitsWith(3));
  EXPECT_EQ(summary_in("out")["stop"], "time-limit");
}

TEST_F(Simulate, PrintsTheCommandThatReconstructsIt) {
  const Finished made = run("jumpwise simulate --samples 64 --blur 0.02 --seed 1 --out 'my trial' | tail -1");
  ASSERT_THAT(made.out, testing::StartsWith("jumpwise sample 'my trial/data.csv' --blur 0.02 --noise "));
  EXPECT_THAT(listing("my trial"), ElementsAre("data.csv", "figures", "figures/simulation.svg", "report.html",
                                               "summary.json", "truth.csv"));
  EXPECT_THAT(column("my trial/truth.csv", "truth"), SizeIs(testing::Gt(64)));
  ASSERT_THAT(run(made.out.substr(0, made.out.size() - 1) + kBrief + " --out out"), ExitsWith(0));
  EXPECT_GT(summary_in("out")["truth"]["coverage"], 0.5);
}

TEST_F(Simulate, EveryKindOfTruthRepeatsAndCanBeReconstructed) {
  put_file("psf.csv", "1\n2\n1\n");
  for (const char* truth :
       {"--noise 0", "--truth step.csv --psf psf.csv", "--prior cauchy --order 2 --scale 3"}) {
    const std::string command = fmt::format("jumpwise simulate --samples 32 {}", truth);
    expect_repeatable(command);
    EXPECT_THAT(run(fmt::format("eval \"$({} --seed 1 | tail -1)\"{}", command, kBrief)), ExitsWith(0))
        << truth;
  }
}

TEST_F(Simulate, RefusesWhatDoesNotGoTogether) {
  expect_refusals("jumpwise simulate", {{"--signal nothing", "--signal"},
                                        {"--truth step.csv --prior tv", "--truth or --prior"},
                                        {"--scale 2", "--scale applies only to a draw"},
                                        {"--prior tv --order 2", "--order"},
                                        {"--samples 0", "--samples"}});
}

TEST_F(Simulate, ItsFilesAreSafeFromTheRunThatReadsThem) {
  ASSERT_THAT(run("jumpwise simulate --out trial"), ExitsWith(0));
  expect_refusals("jumpwise map trial/data.csv", {{"--out trial --force", "is this run's input"}});
}

TEST_F(Compare, TakesEveryPriorByDefault) {
  put_truth();
  const Finished outcome =
      run(fmt::format("jumpwise compare step.csv{} --noise 0.1 --truth truth.csv --out out", kBrief));
  ASSERT_THAT(outcome, ExitsWith(0));
  EXPECT_THAT(labels_in("out"), SizeIs(list_priors().size()));
  EXPECT_THAT(column("out/compare.csv", "map_error"), testing::Each(testing::Lt(0.5)));
  for (const PriorInfo& prior : list_priors()) {
    EXPECT_THAT(outcome.out, HasSubstr(prior.name));
    EXPECT_THAT(file_content("out/figures/priors.svg"), HasSubstr(fmt::format(">{}</text>", prior.name)));
  }
}

TEST_F(Compare, GivesWhatSampleAndMapGive) {
  expect_repeatable(fmt::format("jumpwise compare step.csv{} --priors gaussian,tv", kBrief));
  const std::string command = summary_in("first")["priors"][1]["command"];
  ASSERT_THAT(run(command + " --out cm"), ExitsWith(0));
  EXPECT_EQ(column("first/priors/2-tv.csv", "u_mean"), column("cm/estimate.csv", "u_mean"));
  ASSERT_THAT(run("jumpwise map step.csv --prior tv --out map"), ExitsWith(0));
  EXPECT_EQ(column("first/priors/2-tv.csv", "u_map"), column("map/estimate.csv", "u_map"));
}

TEST_F(Compare, AnOptionOutsideTheListGoesToThePriorsThatTakeIt) {
  ASSERT_THAT(run(fmt::format("jumpwise compare step.csv{} --noise 0.1 --order 2 --min-jump 1 --out out "
                              "--priors 'tv:scale=0.5, gaussian, gaussian:order=1'",
                              kBrief)),
              ExitsWith(0));
  EXPECT_THAT(labels_in("out"), ElementsAre("tv:scale=0.5", "gaussian:order=2", "gaussian:order=1"));
}

TEST_F(Compare, ChecksEveryItemBeforeItSamples) {
  expect_refusals(fmt::format("timeout 20 jumpwise compare step.csv{}", kEndless),
                  {{"--priors tv,laplace", "laplace"},
                   {"--priors tv,", "--priors"},
                   {"--priors tv:order=2", "it takes isotropic, scale"},
                   {"--priors tv,cauchy:order", "order=VALUE"},
                   {"--priors tv,cauchy:order=7", "cauchy:order=7"},
                   {"--priors tv,besov:wavelet=sine", "sine"},
                   {"--priors tv,cauchy:scale=1e-300", "too small for double precision"},
                   {"--priors tv,cauchy --wavelet haar", "--wavelet applies to none"},
                   {"--priors gaussian --min-jump 1", "--min-jump applies to none"},
                   {"--priors tv,cauchy --scale 1", "--scale"},
                   {"--prior tv", "--prior"}});
}

TEST_F(Compare, TheTimeLimitIsForAllAndKeepsWhatThereIs) {
  EXPECT_THAT(
      run(fmt::format("jumpwise compare step.csv{} --priors tv,cauchy --time-limit 0.2 --out out", kEndless)),
      ExitsWith(3));
  EXPECT_EQ(summary_in("out")["stop"], "time-limit");
  EXPECT_THAT(summary_in("out")["left_out"], ElementsAre("cauchy"));
  EXPECT_THAT(column("out/compare.csv", "converged"), ElementsAre(0));
}

TEST_F(Compare, ASignalKeepsWhatThereIs) {
  Process process(fmt::format("exec jumpwise compare step.csv --priors tv,cauchy --out out{}", kEndless));
  ASSERT_THAT(process.await_error_line(), HasSubstr("tv (1 of 2): Expect"));
  process.send(SIGINT);
  EXPECT_THAT(process.finish(), ExitsWith(3));
  EXPECT_EQ(summary_in("out")["stop"], "interrupted");
  EXPECT_THAT(column("out/priors/1-tv.csv", "u_mean"), SizeIs(64));
}

}  // namespace
}  // namespace jumpwise

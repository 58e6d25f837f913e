#include <algorithm>

#include "cli/program_fixture.hpp"
#include "jumpwise/catalogue.hpp"

namespace jumpwise {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::SizeIs;

/// For step.csv: each of 32 nodes is seen by two samples.
void put_matrix() {
  std::string text = "%%MatrixMarket matrix coordinate real general\n64 32 64\n";
  for (int i = 0; i < 64; ++i) text += fmt::format("{} {} 1\n", i + 1, i / 2 + 1);
  put_file("pairs.mtx", text);
}

/// step.csv with a column `sd`, which is 0.1 below x = 48 and 2 from there on.
void put_step_with_noise_levels() {
  run(R"(awk '{ print $0 "," (NR == 1 ? "sd" : NR < 50 ? 0.1 : 2) }' step.csv > levels.csv)");
}

TEST_F(Program, FilesAndSummaryFollowThePrior) {
  for (const PriorInfo& prior : list_priors()) {
    SCOPED_TRACE(prior.name);
    expect_repeatable(fmt::format("jumpwise sample step.csv{} --noise 0.1 --prior {}", kBrief, prior.name));
    const Json options = summary_in("first")["options"];
    for (const PriorOption& option : list_prior_options()) {
      if (option.name == "isotropic") continue;  // Only an image has it.
      EXPECT_EQ(options.contains(option.name), std::ranges::count(prior.options, option.name) == 1)
          << option.name;
    }
    EXPECT_EQ(options.contains("min-jump"), prior.has_jumps);
    EXPECT_EQ(header_of("first/estimate.csv").ends_with("v_mcse"), prior.name == "hierarchical");
    if (!prior.has_jumps) {
      EXPECT_EQ(file_content("first/jumps.csv"), "x,x_sd,size,size_sd,probability\n");
    }
  }
}

TEST_F(Program, BadModelOptionsAreNamed) {
  put_matrix();
  put_file("psf.csv", "1\n2\n1\n");
  put_file("holed.csv", "1\nNaN\n1\n");
  expect_refusals("jumpwise sample step.csv", {{"--prior laplace", "--prior"},
                                               {"--prior tv --wavelet haar", "--wavelet"},
                                               {"--prior cauchy --order two", "--order: 'two'"},
                                               {"--prior gaussian --order inf", "--order"},
                                               {"--prior matern --mean inf", "--mean"},
                                               {"--q nan", "--q"},
                                               {"--min 2 --max 1", "--min"},
                                               {"--psf psf.csv --blur 1", "--blur or --psf"},
                                               {"--psf psf.csv --matrix pairs.mtx", "but not both"},
                                               {"--psf holed.csv", "--psf has 1 missing value"},
                                               {"--matrix psf.csv", "--matrix"},
                                               {"--psf - --truth -", "standard input"},
                                               {"--noise 0,1", "neither a number"},
                                               {"--noise psf.csv", "3 values for 64 samples"}});
}

TEST_F(Program, QIsANumberOrInfinite) {
  ASSERT_THAT(run_sample("step.csv --noise 0.1 --scale 1 --q inf --out out"), ExitsWith(0));
  EXPECT_EQ(summary_in("out")["options"]["q"], "inf");
  expect_repeatable(
      fmt::format("jumpwise sample step.csv{} --noise 0.1 --q 1.5 --boundary periodic", kBrief));
  EXPECT_EQ(summary_in("first")["options"]["q"], 1.5);
}

TEST_F(Program, BoundsHoldAndAreShown) {
  expect_repeatable(fmt::format("jumpwise sample step.csv{} --prior tv --min -1e-6 --max 5", kBrief));
  EXPECT_THAT(column("first/estimate.csv", "u_mean"), Each(AllOf(Ge(-1e-6), Le(5))));
  EXPECT_THAT(file_content("first/figures/estimate.svg"),
              AllOf(HasSubstr("Lower bound"), HasSubstr("Upper bound")));
}

TEST_F(Program, APointSpreadFunctionIsAConvolution) {
  put_file("late.csv", "0\n0\n0\n0\n3\n");  // Delays the signal by two samples.
  expect_repeatable(fmt::format("jumpwise sample step.csv{} --psf late.csv --noise 0.1 --prior tv", kBrief));
  const std::vector<double> u = column("first/estimate.csv", "u_mean");
  EXPECT_NEAR(u[29], 0, 0.5);
  EXPECT_NEAR(u[30], 5, 0.5);
}

TEST_F(Program, AMatrixKeepsItsRowsUnderARangeAndSetsTheNodes) {
  put_matrix();
  run("(yes 0 | head -16; yes 5 | head -16) > nodes.csv");
  expect_repeatable(fmt::format(
      "jumpwise sample step.csv{} --matrix pairs.mtx --range 4:59 --truth nodes.csv --prior tv", kBrief));
  EXPECT_THAT(column("first/estimate.csv", "u_mean"), SizeIs(32));
  EXPECT_THAT(column("first/fit.csv", "used"), SizeIs(64));
  EXPECT_EQ(summary_in("first")["missing"], 8);
  EXPECT_LT(summary_in("first")["truth"]["rms_error"], 0.3);
}

TEST_F(Program, NoiseLevelsComeFromAColumnOrAFileAndAreCropped) {
  put_step_with_noise_levels();
  const std::string options = " --range 16: --prior gaussian --scale 50 --seed 1";
  expect_repeatable(fmt::format("jumpwise sample levels.csv{} --noise levels.csv:sd{}", kBrief, options));
  const std::vector<double> sd = column("first/estimate.csv", "u_sd");
  ASSERT_THAT(sd, SizeIs(48));
  EXPECT_LT(sd[31], 0.15);
  EXPECT_GT(sd[32], 1);

  run("cut -d, -f3 levels.csv > sd.csv");
  ASSERT_THAT(run_sample("step.csv --noise sd.csv --out apart" + options), ExitsWith(0));
  expect_same_tables("first", "apart");
  ASSERT_THAT(run_sample("- --noise -:sd --out piped < levels.csv" + options), ExitsWith(0));
  expect_same_tables("first", "piped");
}

TEST_F(Program, ForceSparesTheFilesOfTheInstrumentAndTheNoise) {
  ASSERT_THAT(run_sample("step.csv --noise 0.1 --scale 1 --out out"), ExitsWith(0));
  expect_refusals("jumpwise sample step.csv --out out --force",
                  {{"--psf out/estimate.csv:u_sd", "is this run's input"},
                   {"--noise out/estimate.csv:u_sd", "is this run's input"}});
}

}  // namespace
}  // namespace jumpwise

#include "api/job_size.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/signals.hpp"
#include "jumpwise/preflight.hpp"

namespace jumpwise::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr Machine kSmall{2e8, std::nullopt, 2};

template <class Attempt>
std::string refusal(const Attempt& attempt) {
  try {
    attempt();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no refusal";
}

/// The number that follows the last of some words.
int after(const std::string& message, const std::string& words) {
  EXPECT_THAT(message, HasSubstr(words));
  return std::stoi(message.substr(message.rfind(words) + words.size()));
}

Signal flat(int samples) {
  Signal signal;
  for (int i = 0; i < samples; ++i) signal.x.push_back(i);
  signal.values.resize(samples);
  return signal;
}

TEST(JobSize, NamesSizesThatFitAndAreNearlyTheLargest) {
  for (const char* words : {"--blur 2", "--blur 900 --min 0", "--prior besov --wavelet db4"}) {
    ModelOptions model = options(words);
    const std::string message = refusal([&] { JobSize(flat(100'000), model, 32).require_fit(kSmall); });
    const int samples = after(message, "--range of ");
    EXPECT_TRUE(JobSize(flat(samples), model, 32).fits(kSmall)) << message;
    EXPECT_FALSE(JobSize(flat(samples + samples / 9), model, 32).fits(kSmall)) << message;
    model.nodes = after(message, "--nodes ");
    EXPECT_TRUE(JobSize(flat(100'000), model, 32).fits(kSmall)) << message;
    EXPECT_THAT(message, Not(HasSubstr("--chains")));
  }
}

TEST(JobSize, CountsChainsAgainstTheMemoryThatHoldsThem) {
  const ModelOptions model;
  const Machine with_gpu{kSmall.memory, 8e9, 2};
  const JobSize job(flat(1000), model, 20'000);
  EXPECT_TRUE(job.fits(with_gpu));
  EXPECT_TRUE(
      JobSize(flat(1000), model, after(refusal([&] { job.require_fit(kSmall); }), "--chains ")).fits(kSmall));
  EXPECT_THAT(refusal([&] { JobSize(flat(1000), model, 200'000).require_fit(with_gpu); }),
              HasSubstr("on the GPU"));
}

TEST(JobSize, OfAPriorOrAnInstrumentIsRefusedWithNodesThatItTakes) {
  ModelOptions fractional =
      options("--prior gaussian --order 1.5 --blur 20 --nodes 9000 --noise 1 --scale 1");
  fractional.nodes = after(refusal([&] { preflight(flat(200), fractional); }), "--nodes ");
  EXPECT_NEAR(JobSize(flat(200), fractional, 32).all_nodes(), 6000, 400);
  EXPECT_THAT(refusal([&] { preflight(flat(200), options("--nodes 2000000000 --noise 1 --scale 1")); }),
              ::testing::ContainsRegex("limit of 1048576.*--nodes [0-9]+ would fit"));
}

}  // namespace
}  // namespace jumpwise::testing

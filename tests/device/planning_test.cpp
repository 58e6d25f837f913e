// The CUDA back end's plain arithmetic: geometry, graphs and the number of chains.
#include <gtest/gtest.h>

#include <set>
#include <utility>

#include "capacity.hpp"
#include "distinct_sweeps.hpp"
#include "geometry.hpp"

namespace jumpwise::gpu {
namespace {

using kernels::Kernel;
using kernels::Launch;

constexpr int kMillion = 1 << 20;

TEST(Geometry, GivesEachWorkItemOneThread) {
  for (const int chains : {1, 31, 32, 33, 64, 65, 200}) {
    const Geometry geometry({Kernel::kEdgeWindow, 5, 3}, chains);
    std::multiset<std::pair<int, int>> found;
    for (unsigned group = 0; group < geometry.groups(); ++group)
      for (unsigned thread = 0; thread < kGroupThreads; ++thread)
        if (geometry.chain(group, thread) < chains)
          found.emplace(geometry.block(group, thread), geometry.chain(group, thread));
    std::multiset<std::pair<int, int>> expected;
    for (int block = 5; block < 8; ++block)
      for (int chain = 0; chain < chains; ++chain) expected.emplace(block, chain);
    EXPECT_EQ(found, expected);
  }
}

TEST(Geometry, ReachesAMillionBlocksOrAMillionChains) {
  for (const auto& [blocks, chains] : {std::pair{kMillion, 1 << 16}, {1 << 16, kMillion}}) {
    const Geometry geometry({Kernel::kEdgeWindow, 0, blocks}, chains);
    EXPECT_EQ(geometry.block(geometry.groups() - 1, kGroupThreads - 1), blocks - 1);
    EXPECT_EQ(geometry.chain(geometry.groups() - 1, kGroupThreads - 1), chains - 1);
  }
}

TEST(Geometry, RefusesAGridThatCudaWould) {
  EXPECT_THROW(Geometry({Kernel::kEdgeWindow, 0, kMillion}, kMillion), MachineError);
}

TEST(DistinctSweeps, ShareOnlyWhatIsEqual) {
  const Launch a{Kernel::kScam, 0, 2};
  const Launch b{Kernel::kScam, 2, 2};
  const DistinctSweeps program({{a, b}, {a}, {b}, {a}});
  EXPECT_EQ(program.sweeps().size(), 3U);
  const std::vector<std::size_t> expected{0, 1, 2, 1};
  for (std::int64_t sweep = 0; sweep < 8; ++sweep) EXPECT_EQ(program.due(sweep), expected[sweep % 4]);
}

constexpr std::int64_t kFrame = 10'000;
constexpr Capacity kLargeCard{132, 132 * 2048, std::int64_t{80} << 30};
constexpr Capacity kSmallCard{20, 20 * 1536, std::int64_t{4} << 30};

TEST(DefaultChains, AreThousandsOnOrdinaryGrids) {
  for (const int nodes : {4, 256, 4096}) EXPECT_GE(chains_to_fill(kLargeCard, kFrame, nodes, nodes), 1000);
}

TEST(BlocksToFill, GiveFewChainsAsManyThreadsAsMany) {
  for (const int chains : {32, 64, 1000, 8192})
    EXPECT_NEAR(blocks_to_fill(kLargeCard, chains) * chains, 132 * 256, chains);
}

TEST(DefaultChains, AreWholeTilesThatFit) {
  for (const Capacity& card : {kLargeCard, kSmallCard, Capacity{132, 132 * 2048, std::int64_t{4} << 30}})
    for (int nodes = 4; nodes <= 100'000; nodes *= 3) {
      const std::int64_t chains = chains_to_fill(card, kFrame, nodes, nodes);
      EXPECT_GT(chains, 0);
      EXPECT_EQ(chains % kernels::kWarp, 0);
      EXPECT_LT(190 * chains * nodes + card.resident_threads * kFrame, card.memory);
    }
}

}  // namespace
}  // namespace jumpwise::gpu

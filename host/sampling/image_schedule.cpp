#include "sampling/image_schedule.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <numeric>
#include <random>
#include <utility>

#include "imaging/image_model.hpp"

namespace jumpwise {
namespace {

using kernels::Block;
using kernels::Kernel;
using kernels::Span;
/// For each launch, its blocks.
using Colours = std::vector<std::vector<Block>>;

constexpr int kUpkeepSpan = 64;
constexpr int kParallelStrip = 16;
// For a thread that has a whole tile of chains. Shorter runs would mix a little better, and miss the cache.
constexpr int kSerialBlock = 32;
constexpr int kBandOfStrips = 32;
constexpr int kShuffledNeighbours = 16;

class Builder {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a schedule must repeat.
  Builder(const Problem& problem, Schedule& schedule)
      : problem_(problem), schedule_(schedule), parallel_(schedule.moves.blocks_to_fill > 1) {}

  void build() {
    const MoveSet& moves = schedule_.moves;
    const ImageAtomLists atoms =
        make_image_atoms(problem_, moves.atom_gain, schedule_.atoms, schedule_.image.regions);
    const std::vector<Strip> strips =
        make_strips(*problem_.image, parallel_ ? kParallelStrip : problem_.image->raster.across().size,
                    schedule_.image.strips);
    const Colours all_pixels = colour(strips.empty() ? blocks_of(atoms.pixels) : blocks_of(strips));
    const Colours pixels = pixels_move(problem_) ? all_pixels : Colours();
    const Colours regions = colour(blocks_of(atoms.regions));
    const kernels::Shape shape = problem_.prior.potential.shape;

    std::vector<Block> rows;
    for (const Span span : split(problem_.rows(), kUpkeepSpan)) rows.push_back({.nodes = {}, .rows = span});
    Sweep refresh = launches(Kernel::kClearResidual, {rows});
    append(refresh, launches(Kernel::kProjectImage, all_pixels));
    append(refresh, launches(Kernel::kTerms, {term_blocks()}));
    Sweep preparation = launches(Kernel::kImageLeaps, shape == kernels::Shape::kCauchy ? pixels : Colours());
    if (shape != kernels::Shape::kQuadratic)
      append(preparation, launches(Kernel::kHiddenTerms, {term_blocks()}));
    // Over-relaxation serves the pixels, or the wavelets that stand in for them.
    const Colours& finest = pixels.empty() ? regions : pixels;
    if (!pixels.empty()) append(preparation, launches(Kernel::kImageDraws, regions));
    std::vector<Sweep> passes{launches(Kernel::kImageDraws, finest)};
    for (int pass = 0; pass < moves.mirrors; ++pass)
      passes.push_back(launches(Kernel::kImageMirrors, finest));

    // Where many pixels share data, any one order leaves some patterns to ring on for thousands of sweeps. So
    // each sweep has its own, which its passes share.
    const auto colours = static_cast<int>(finest.size());
    for (int index = 0; index < kCycle; ++index) {
      Sweep& sweep = schedule_.timetable.program.emplace_back(index == 0 ? refresh : Sweep());
      append(sweep, preparation);
      std::vector<int> turns(colours);
      std::iota(turns.begin(), turns.end(), 0);
      shuffle(turns, strips.empty() || parallel_ ? colours : kBandOfStrips);
      for (const Sweep& pass : passes)
        for (const int turn : turns) sweep.push_back(pass[turn]);
    }
  }

 private:
  /// Each has blocks, and so random numbers, of its own.
  Sweep launches(Kernel kernel, const Colours& colours) {
    Sweep sweep;
    for (const std::vector<Block>& blocks : colours) schedule_.timetable.add(sweep, kernel, blocks);
    return sweep;
  }

  std::vector<Block> term_blocks() const {
    std::vector<Block> blocks;
    for (const Span span : split(schedule_.atoms.term_rows.lines(), kUpkeepSpan))
      blocks.push_back({.nodes = {}, .rows = {}, .lines = span});
    return blocks;
  }

  /// Within runs of a length, which bounds the leaps through memory.
  void shuffle(std::span<int> turns, int length) {
    for (const Span run : split(static_cast<int>(turns.size()), length))
      std::ranges::shuffle(turns.subspan(run.first, run.count), random_);
  }

  Block block_of(std::span<const int> atoms) {
    std::vector<int>& order = schedule_.image.order;
    const Span lines{static_cast<int>(order.size()), static_cast<int>(atoms.size())};
    order.insert(order.end(), atoms.begin(), atoms.end());
    if (problem_.local) shuffle(std::span(order).last(atoms.size()), kShuffledNeighbours);
    return {.nodes = {}, .rows = {}, .lines = lines};
  }

  std::vector<Block> blocks_of(std::span<const int> atoms) {
    std::vector<Block> blocks;
    const auto count = static_cast<int>(atoms.size());
    for (const Span span : split(count, parallel_ ? 1 : kSerialBlock))
      blocks.push_back(block_of(atoms.subspan(span.first, span.count)));
    return blocks;
  }

  std::vector<Block> blocks_of(const std::vector<Strip>& strips) {
    std::vector<Block> blocks;
    for (const Strip& strip : strips) {
      blocks.push_back(block_of(strip.nodes));
      blocks.back().rows = strip.lines;
    }
    return blocks;
  }

  /// No two blocks of a colour share a datum, a term or a node. Where a thread has a whole tile of chains,
  /// each block is a colour.
  Colours colour(const std::vector<Block>& blocks) const {
    Colours colours;
    if (parallel_)
      for (std::deque<Block> waiting(blocks.begin(), blocks.end()); !waiting.empty();)
        fill_palette(waiting, colours);
    else
      for (const Block& block : blocks) colours.push_back({block});
    return colours;
  }

  /// Opens 64 colours, a bit each, and gives each block the first that suits it. It gives up on those left
  /// when many in a row have found none, which keeps the time linear.
  void fill_palette(std::deque<Block>& waiting, Colours& colours) const {
    constexpr int kPatience = 1 << 14;
    const std::size_t first = colours.size();
    std::vector<std::uint64_t> claims(problem_.rows() + schedule_.atoms.term_rows.lines() +
                                      problem_.grid.size);
    std::vector<Block> refused;
    for (int in_a_row = 0; !waiting.empty() && in_a_row < kPatience; waiting.pop_front()) {
      const Block block = waiting.front();
      std::uint64_t taken = 0;
      for_each_claim(block, [&](int place) { taken |= claims[place]; });
      in_a_row = ~taken == 0 ? in_a_row + 1 : 0;
      if (in_a_row > 0) {
        refused.push_back(block);
        continue;
      }
      const int bit = std::countr_one(taken);
      for_each_claim(block, [&](int place) { claims[place] |= std::uint64_t{1} << bit; });
      colours.resize(std::max(colours.size(), first + bit + 1));
      colours[first + bit].push_back(block);
    }
    waiting.insert(waiting.begin(), refused.begin(), refused.end());
  }

  /// Rows, terms and nodes are numbered in one run. A strip's lines hold just the rows of its pixels.
  template <class Visit>
  void for_each_claim(const Block& block, const Visit& visit) const {
    for (const int atom : std::span(schedule_.image.order).subspan(block.lines.first, block.lines.count))
      for_each_claim(atom, visit);
  }

  template <class Visit>
  void for_each_claim(int atom, const Visit& visit) const {
    const int nodes = problem_.grid.size;
    (atom < nodes ? problem_.image->matrix : schedule_.image.regions)
        .for_each_entry(atom < nodes ? atom : atom - nodes, [&](int row, double /*value*/) { visit(row); });
    const AtomTables& atoms = schedule_.atoms;
    atoms.effects.view().for_each(atom, [&](int term, double /*effect*/) { visit(problem_.rows() + term); });
    atoms.shapes.view().for_each(
        atom, [&](int node, double /*height*/) { visit(problem_.rows() + atoms.term_rows.lines() + node); });
  }

  const Problem& problem_;
  Schedule& schedule_;
  bool parallel_;
  std::mt19937 random_;
};

}  // namespace

void schedule_image(const Problem& problem, Schedule& schedule) { Builder(problem, schedule).build(); }

}  // namespace jumpwise

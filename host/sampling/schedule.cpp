#include "sampling/schedule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "jumpwise/kernels/scam.hpp"
#include "jumpwise/kernels/window.hpp"
#include "sampling/colouring.hpp"
#include "sampling/gram.hpp"
#include "sampling/image_schedule.hpp"

namespace jumpwise {
namespace {

using kernels::Block;
using kernels::Kernel;
using kernels::Launch;
using kernels::Span;

constexpr int kUpkeepSpan = 64;

/// Where a sweep's tiling by `cells` starts. The shifts spread evenly, and a window's take every value
/// modulo 8.
int shift(int sweep, int cells) { return sweep * (13 * cells / 32 | 1) % cells; }

class Builder {
 public:
  Builder(const Problem& problem, Schedule& schedule)
      : problem_(problem), grid_(problem.grid), order_(problem.prior.window_order), schedule_(schedule) {}

  void build() {
    const MoveSet& moves = schedule_.moves;
    const bool windows = order_ > 0 && moves.method == Method::kAuto;
    const bool scam =
        problem_.prior.edges && (moves.method == Method::kScam || problem_.bounded() || problem_.coupled());
    const std::vector<Sweep> atoms = atom_sweeps();
    const Sweep terms = recompute_terms();
    // Under a veto, windows may never stand where the bounds press hard. Single nodes then keep v moving.
    const Sweep single_nodes = scam ? scam_sweep() : Sweep();

    for (const CoarseLevel& level : moves.coarse)
      for (const bool shifted : {false, true})
        coarse_tilings_[shifted].emplace_back(problem_, schedule_.layout, level, shifted, schedule_.coarse);

    Program program(kCycle);
    program[0] = refresh();
    for (int index = 0; index < kCycle; ++index) {
      Sweep& sweep = program[index];
      if (index == 0 || windows) append(sweep, terms);
      if (!atoms.empty()) append(sweep, atoms[index % atoms.size()]);
      append(sweep, single_nodes);
      if (windows) add_local_moves(sweep, index);
    }
    schedule_.timetable.program = std::move(program);
  }

  void build_nested() {
    schedule_.nested = make_nested_tables(problem_, schedule_.atoms.term_rows);
    Sweep sweep;
    schedule_.timetable.add(sweep, Kernel::kNestedScam, {block({0, grid_.size})});
    Program& program = schedule_.timetable.program;
    program.assign(kCycle, sweep);
    program[0] = refresh();
    append(program[0], recompute_terms());
    append(program[0], program[1]);
  }

 private:
  Sweep refresh() {
    std::vector<Block> rows;
    for (const Span span : split(problem_.matrix.rows(), kUpkeepSpan))
      rows.push_back({.nodes = {}, .rows = span});
    std::vector<Block> nodes;
    for (const Span span : split(grid_.size, kUpkeepSpan)) nodes.push_back(block(span));
    Sweep sweep;
    schedule_.timetable.add(sweep, Kernel::kClearResidual, rows);
    add_coloured(sweep, Kernel::kAddToResidual, nodes);
    if (problem_.coupled()) schedule_.timetable.add(sweep, Kernel::kRingSums, {block({1, grid_.size - 1})});
    return sweep;
  }

  Sweep recompute_terms() {
    std::vector<Block> blocks;
    for (const Span span : split(schedule_.atoms.term_rows.lines(), kUpkeepSpan))
      blocks.push_back({.nodes = {}, .rows = {}, .lines = span});
    Sweep sweep;
    schedule_.timetable.add(sweep, Kernel::kTerms, blocks);
    return sweep;
  }

  std::vector<Sweep> atom_sweeps() {
    const MoveSet& moves = schedule_.moves;
    const bool scam = moves.method == Method::kScam && !problem_.prior.edges;
    if (!scam && moves.atom_gain == 0) return {};
    std::vector<Sweep> sweeps;
    for (std::vector<Block>& blocks :
         scam ? make_scam_atoms(problem_, schedule_.atoms, schedule_.grams)
              : make_atoms(problem_, moves.atom_gain, schedule_.atoms, schedule_.grams)) {
      for (Block& atoms : blocks) atoms.rows = schedule_.layout.rows_touched(atoms.nodes);
      // Blocks of like width can bear like numbers of shares.
      std::map<unsigned, std::vector<Block>> by_width;
      for (const Block& atoms : blocks)
        by_width[moves.blocks_to_fill > 1 ? std::bit_width(static_cast<unsigned>(atoms.nodes.count)) / 2 : 0]
            .push_back(atoms);
      sweeps.emplace_back();
      for (const auto& [width, alike] : by_width)
        add_coloured(sweeps.back(), scam ? Kernel::kScamAtoms : Kernel::kAtoms, alike);
    }
    return sweeps;
  }

  Sweep scam_sweep() {
    // Two blocks at least, so that a block's fixed ends are not among its own nodes.
    std::vector<Block> blocks;
    for (const Span span :
         split(grid_.size - grid_.pinned(), std::min(kernels::kScamNodes, grid_.size - 1))) {
      blocks.push_back(block({span.first + grid_.pinned(), span.count}));
      blocks.back().table = store(nodal_gram(problem_.matrix, blocks.back()));
    }
    Sweep sweep;
    add_coloured(sweep, Kernel::kScam, blocks);
    return sweep;
  }

  void add_local_moves(Sweep& sweep, int index) {
    const MoveSet& moves = schedule_.moves;
    if (!problem_.prior.edges) {
      std::vector<Block> spans;
      for (const Span span : split(grid_.size, kUpkeepSpan)) spans.push_back({.nodes = span, .rows = {}});
      schedule_.timetable.add(sweep, Kernel::kWeights, spans);
    }
    if (index % moves.window_period == 0)
      add_windows(sweep, kernels::kWindowCells, index / moves.window_period);
    // A veto strikes a small window less often.
    if (problem_.bounded()) add_windows(sweep, index % 2 == 0 ? 8 : 4, index / 2);

    for (int half = 2; half <= moves.widest_bridge; half *= 2)
      add_coloured(sweep, Kernel::kBridge, tiling(2 * half, shift(index, 2 * half)));
    // The narrowest hats peak where the windows' ends stood still. Under bounds they go down to single nodes.
    for (int half = problem_.bounded() ? order_ : kernels::kWindowCells / 2; half <= moves.widest_hat;
         half *= 2) {
      std::vector<Block> hats = tiling(2 * half, (shift(index, 2 * half) + half) % (2 * half));
      if (order_ == 2) std::ranges::for_each(hats, [&](Block& hat) { hinge_at_cut(hat); });
      add_coloured(sweep, order_ == 1 ? Kernel::kHat : Kernel::kKinkHat, hats);
    }
    for (const CoarseTiling& coarse : coarse_tilings_[index % 2]) {
      schedule_.timetable.add(sweep, Kernel::kCoarsen, coarse.cells());
      add_coloured(sweep, order_ == 1 ? Kernel::kCoarseWindow : Kernel::kCoarseKinkWindow,
                   coarse.windows(shift(index, kernels::kWindowCells)));
      schedule_.timetable.add(sweep, Kernel::kProlong, coarse.cells());
    }
    if (moves.lift) schedule_.timetable.add(sweep, Kernel::kLift, {block({0, grid_.size})});
  }

  void add_windows(Sweep& sweep, int cells, int index) {
    std::vector<Block> windows = tiling(cells, shift(index, cells));
    for (Block& window : windows) hinge_at_cut(window);
    const Kernel of_weights = order_ == 1 ? Kernel::kWeightWindow : Kernel::kKinkWindow;
    const std::size_t first = schedule_.timetable.blocks.size();
    add_coloured(sweep, problem_.prior.edges ? Kernel::kEdgeWindow : of_weights, windows);
    for (Block& window : std::span(schedule_.timetable.blocks).subspan(first)) {
      if (window.nodes.count == 0) continue;  // it splits or joins the residual
      std::vector<double> gram = window_gram(problem_.matrix, window, order_);
      for (double& entry : gram) entry *= window.shares;
      schedule_.stiffest_cell = std::max(schedule_.stiffest_cell, std::ranges::max(gram));
      window.table = store(gram);
    }
  }

  /// A cut cell's difference is the greatest and the least precise, so the hinge takes it up.
  void hinge_at_cut(Block& block) const {
    for (int cell = block.nodes.count + order_ - 1; cell >= 0 && !grid_.closed(); --cell)
      if (modulo(block.nodes.first - order_ + cell, grid_.size) >= grid_.size - order_)
        block.pivot = std::min(cell, block.nodes.count);
  }

  Block block(Span nodes) const {
    return {.nodes = nodes, .rows = schedule_.layout.rows_touched(nodes), .pivot = (nodes.count + 1) / 2};
  }

  /// Blocks of `cells` cells, end to end. A pinned node is never inside one.
  std::vector<Block> tiling(int cells, int offset) const {
    const bool pinned = grid_.pinned() > 0;
    cells = std::min(cells, grid_.size + 1 - order_);
    offset %= cells;
    std::vector<Block> blocks;
    for (int start = pinned ? offset - cells : offset; start < grid_.size + offset; start += cells) {
      const int first = pinned ? std::max(start, 0) : start;
      const int last = pinned ? std::min(start + cells, grid_.size) : start + cells;
      if (last - first > order_)
        blocks.push_back(block({(first + order_) % grid_.size, last - first - order_}));
    }
    return blocks;
  }

  std::size_t store(const std::vector<double>& gram) {
    schedule_.grams.insert(schedule_.grams.end(), gram.begin(), gram.end());
    return schedule_.grams.size() - gram.size();
  }

  void add_coloured(Sweep& sweep, Kernel kernel, const std::vector<Block>& blocks) {
    // With a finite q, all blocks share the ring's sums.
    if (problem_.coupled() && kernel != Kernel::kAddToResidual) {
      for (const Block& alone : blocks) schedule_.timetable.add(sweep, kernel, {alone});
      return;
    }
    const AtomTables& atoms = schedule_.atoms;
    Sharing sharing{grid_.size, problem_.matrix.rows(), kernels::reach_of(kernel), atoms.term_rows.lines(),
                    kernel == Kernel::kAtoms || kernel == Kernel::kScamAtoms ? &atoms.effects : nullptr};
    auto colours = colour_blocks(blocks, sharing);
    sharing.shares = shares_for(kernel, blocks, static_cast<double>(colours.size()));
    std::vector<Block> rows;
    if (sharing.shares > 1) {
      colours = colour_blocks(blocks, sharing);
      for (const Span span : split(sharing.rows, std::max(1, kUpkeepSpan / sharing.shares)))
        rows.push_back({.nodes = {}, .rows = span, .pivot = sharing.shares});
    }
    schedule_.most_shares = std::max(schedule_.most_shares, sharing.shares);
    schedule_.timetable.add(sweep, Kernel::kSplitResidual, rows);
    for (const auto& colour : colours) schedule_.timetable.add(sweep, kernel, colour);
    schedule_.timetable.add(sweep, Kernel::kJoinResidual, rows);
  }

  /// Of the residual, for blocks that would take so many colours without them.
  int shares_for(Kernel kernel, const std::vector<Block>& blocks, double colours) const {
    constexpr double kFewest = 4;  // that pay for two more launches
    const MoveSet& moves = schedule_.moves;
    if (kernel == Kernel::kScam || kernel == Kernel::kScamAtoms || blocks.empty()) return 1;
    double shares =
        std::min(colours, std::ceil(moves.blocks_to_fill * colours / static_cast<double>(blocks.size())));
    if (kernel != Kernel::kAddToResidual)
      for (const Block& block : blocks)
        shares = std::min(shares, moves.harmless_shares / kernels::square(block.nodes.count + 1.0));
    return shares < kFewest ? 1 : static_cast<int>(shares);
  }

  const Problem& problem_;
  const Grid& grid_;
  int order_;
  Schedule& schedule_;
  std::vector<CoarseTiling> coarse_tilings_[2];  ///< Plain, and shifted.
};

}  // namespace

void Timetable::add(Sweep& sweep, Kernel kernel, const std::vector<Block>& more) {
  if (more.empty()) return;
  sweep.push_back({kernel, static_cast<int>(blocks.size()), static_cast<int>(more.size())});
  blocks.insert(blocks.end(), more.begin(), more.end());
}

bool Schedule::has(Kernel kernel) const {
  return std::ranges::count(timetable.program.front(), kernel, &Launch::kernel) > 0;
}

Schedule make_schedule(const Problem& problem, const MoveSet& moves) {
  Schedule schedule{
      .moves = moves, .layout = PanelLayout(problem.matrix), .grams = {}, .atoms = {}, .timetable = {}};
  if (problem.image)
    schedule_image(problem, schedule);
  else if (moves.basis == Basis::kNested)
    Builder(problem, schedule).build_nested();
  else
    Builder(problem, schedule).build();
  return schedule;
}

std::vector<Span> split(int size, int length) {
  std::vector<Span> spans;
  for (int first = 0; first < size; first += length) spans.push_back({first, std::min(length, size - first)});
  return spans;
}

}  // namespace jumpwise

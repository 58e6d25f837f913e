#include "sampling/chains.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "jumpwise/kernels/coarse_cell.hpp"
#include "jumpwise/kernels/scam.hpp"
#include "sampling/device_model.hpp"
#include "sampling/device_tally.hpp"
#include "sampling/emphasis.hpp"

namespace jumpwise {
namespace {

using kernels::Block;
using kernels::Kernel;
using kernels::Launch;

constexpr int kTallySpan = 32;
constexpr int kAuditedChains = 4;

/// An array with `length` entries for each chain, read and written a tile at a time.
template <class Real>
class ChainArray {
 public:
  ChainArray(const Backend& backend, Tiling tiling, int length)
      : tile_(tiling.tile), length_(length), buffer_(backend, tiling.padded() * length) {}

  Real* data() const { return buffer_.data(); }
  std::size_t bytes() const { return buffer_.bytes(); }

  std::vector<std::vector<double>> read_tile(int tile) const {
    const std::vector<Real> values = buffer_.read(tile * tile_size(), tile_size());
    std::vector<std::vector<double>> chains(tile_, std::vector<double>(length_));
    for (int lane = 0; lane < tile_; ++lane)
      for (int i = 0; i < length_; ++i)
        chains[lane][i] = values[kernels::tiled_index(lane, i, length_, tile_)];
    return chains;
  }

  std::vector<double> read_chain(int chain) const { return read_tile(chain / tile_)[chain % tile_]; }

  void write_tile(int tile, const std::vector<State>& states, std::vector<double> State::* field) {
    std::vector<Real> values(tile_size());
    for (int lane = 0; lane < tile_; ++lane)
      for (int i = 0; i < length_; ++i)
        values[kernels::tiled_index(lane, i, length_, tile_)] = static_cast<Real>((states[lane].*field)[i]);
    buffer_.write(tile * tile_size(), values);
  }

 private:
  std::size_t tile_size() const { return static_cast<std::size_t>(tile_) * length_; }

  int tile_;
  int length_;
  Buffer<Real> buffer_;
};

template <class Real>
class DeviceChains final : public Chains {
 public:
  DeviceChains(const Backend& backend, const ChainSetup& setup, const std::function<State(int)>& start)
      : backend_(backend),
        schedule_(setup.schedule),
        tiling_{setup.chains, backend.tile(setup.precision)},
        model_(backend, setup),
        space_(model_.workspace()),
        u_(backend, tiling_, nodes()),
        v_(backend, tiling_, nodes()),
        residual_(backend, tiling_, space_.forward.rows) {
    space_.u = u_.data();
    space_.v = v_.data();
    space_.residual = residual_.data();
    const int of_signal = setup.problem.image ? 0 : 1;  // an image's moves need no scratch
    space_.step = scratch(of_signal * nodes());
    space_.response = scratch(of_signal * space_.most_shares * space_.forward.rows);
    space_.shares = scratch(space_.most_shares > 1 ? space_.most_shares * space_.forward.rows : 0);
    space_.coarse_states = scratch(space_.coarse.slots * kernels::CoarseState<Real>::kEntries);
    space_.coarse_responses = scratch(space_.coarse.responses);
    space_.terms = scratch(space_.prior.terms);
    space_.hidden = scratch(schedule_.has(Kernel::kHiddenTerms) ? space_.prior.terms : 0);
    space_.lines = scratch(schedule_.image.strips.lines.columns() > 0 ? 2 * space_.forward.rows : 0);
    space_.ring_sums = scratch(kernels::kRingSums);
    const bool scam = schedule_.moves.method == Method::kScam || schedule_.has(Kernel::kScam);
    space_.history = scratch(scam ? kernels::kScamHistory * nodes() : 0);
    space_.coefficients = scratch(schedule_.has(Kernel::kNestedScam) ? nodes() : 0);
    space_.old_u = scratch(space_.prior.vetoes() ? of_signal * nodes() : 0);
    space_.old_v = scratch(space_.prior.vetoes() ? of_signal * nodes() : 0);
    for (int tile = 0; tile < tiling_.tiles(); ++tile) {
      std::vector<State> states;
      states.reserve(tiling_.tile);
      // Lanes that pad the last tile run too, so they need a valid state.
      for (int lane = 0; lane < tiling_.tile; ++lane)
        states.push_back(start(std::min(tile * tiling_.tile + lane, tiling_.chains - 1)));
      u_.write_tile(tile, states, &State::u);
      v_.write_tile(tile, states, &State::v);
    }
    bind({});
  }

  void restart(TallyPlan plan, const std::vector<int>& passes) override {
    clock_.next_binned = clock_.sweep;
    clock_.bin_every = plan.bin_every;
    tally_.reset();
    tally_ = std::make_unique<DeviceTally<Real>>(backend_, tiling_, nodes(), std::move(plan));
    tally_->attach(space_.tally);
    bind(passes);
  }

  void advance(std::int64_t sweeps) override {
    while (sweeps > 0) {
      const std::int64_t now = tally_ ? std::min(sweeps, tally_->left_in_batch()) : sweeps;
      if (tally_) tally_->begin(now);
      // The histograms stop before a bin could overflow.
      if (tally_ &&
          tally_->sweeps() / clock_.bin_every >= std::numeric_limits<std::int32_t>::max() / tiling_.chains)
        clock_.next_binned = -1;
      runner_->run(clock_, now);
      for (std::int64_t i = 0; i < now; ++i) clock_.tick();
      sweeps -= now;
    }
  }

  Tallied tallied() const override {
    const auto total = [&](const Buffer<double>& counts) {
      const std::vector<double> values = counts.read(0, tiling_.chains);
      return std::accumulate(values.begin(), values.end(), 0.0);
    };
    Tallied result = tally_->read();
    result.acceptance = total(accepted_) / std::max(total(proposed_), 1.0);
    return result;
  }

  std::vector<kernels::Interval> intervals() const override { return tally_->intervals(); }

  std::vector<State> states() const override {
    std::vector<State> result;
    for (int tile = 0; tile < tiling_.tiles(); ++tile) {
      auto u = u_.read_tile(tile);
      auto v = v_.read_tile(tile);
      for (int lane = 0; lane < tiling_.tile; ++lane)
        result.push_back({std::move(u[lane]), std::move(v[lane])});
    }
    result.resize(tiling_.chains);
    return result;
  }

  std::vector<Books> books() override {
    const Buffer<double> energies(backend_, tiling_.padded());
    const Buffer<Block> ring(backend_, std::vector<Block>{{.nodes = {1, nodes() - 1}, .rows = {}}});
    kernels::Workspace<Real> space = space_;
    space.blocks = ring.data();
    space.tally.energy = energies.data();
    backend_.prepare(space, {{Launch{Kernel::kEnergy, 0, 1}}})->run(clock_, 1);

    std::vector<Books> result;
    for (int i = 0; i < kAuditedChains; ++i) {
      const int chain = i * (tiling_.chains - 1) / (kAuditedChains - 1);
      result.push_back({{u_.read_chain(chain), v_.read_chain(chain)},
                        residual_.read_chain(chain),
                        energies.read(chain, 1)[0]});
    }
    return result;
  }

  std::size_t bytes() const override {
    std::size_t total = model_.bytes() + u_.bytes() + v_.bytes() + residual_.bytes() + blocks_.bytes();
    for (const Buffer<Real>& array : scratch_) total += array.bytes();
    return total + (tally_ ? tally_->bytes() : 0);
  }

 private:
  int nodes() const { return space_.forward.nodes; }

  /// An array that the host never reads.
  Real* scratch(int length) { return scratch_.emplace_back(backend_, tiling_.padded() * length).data(); }

  /// Ends each sweep of the schedule with the tally's launches, and hands the whole to the back end.
  void bind(const std::vector<int>& passes) {
    Timetable timetable = emphasise(schedule_.timetable, passes);
    if (tally_) {
      std::vector<Block> spans;
      for (const kernels::Span span : split(nodes(), kTallySpan))
        spans.push_back({.nodes = span, .rows = {}});
      std::vector<Block> jumps;
      for (const JumpRun& jump : tally_->plan().jumps)
        jumps.push_back(
            {.nodes = {(jump.first_node + 1) % nodes(), jump.cells - 1}, .rows = {}, .table = jumps.size()});
      std::vector<Launch> ending;
      timetable.add(ending, Kernel::kTallyNodes, spans);
      timetable.add(ending, Kernel::kTallyJumps, jumps);
      for (auto& sweep : timetable.program) sweep.insert(sweep.end(), ending.begin(), ending.end());
    }
    blocks_ = {backend_, timetable.blocks};
    accepted_ = {backend_, tiling_.padded()};
    proposed_ = {backend_, tiling_.padded()};
    space_.blocks = blocks_.data();
    space_.tally.accepted = accepted_.data();
    space_.tally.proposed = proposed_.data();
    runner_ = backend_.prepare(space_, timetable.program);
  }

  const Backend& backend_;
  const Schedule& schedule_;
  Tiling tiling_;
  DeviceModel<Real> model_;
  kernels::Workspace<Real> space_;
  ChainArray<Real> u_, v_, residual_;
  std::vector<Buffer<Real>> scratch_;
  Buffer<Block> blocks_;
  Buffer<double> accepted_, proposed_;
  std::unique_ptr<DeviceTally<Real>> tally_;
  std::unique_ptr<Runner> runner_;
  kernels::Clock clock_;
};

}  // namespace

std::unique_ptr<Chains> make_chains(const Backend& backend, const ChainSetup& setup,
                                    const std::function<State(int)>& start) {
  if (setup.precision == Precision::kSingle)
    return std::make_unique<DeviceChains<float>>(backend, setup, start);
  return std::make_unique<DeviceChains<double>>(backend, setup, start);
}

}  // namespace jumpwise

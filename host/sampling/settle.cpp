#include "sampling/settle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "model/make_problem.hpp"
#include "model/open_directions.hpp"
#include "model/require.hpp"
#include "model/signal_facts.hpp"
#include "sampling/chains.hpp"
#include "sampling/precision.hpp"
#include "sampling/scale_range.hpp"
#include "sampling/schedule.hpp"
#include "sampling/scores.hpp"
#include "sampling/settle_image.hpp"
#include "sampling/warm_start.hpp"

namespace jumpwise {
namespace {

/// A stage is a few sweeps at fixed values. Some find the scale's neighbourhood, and the answer is the
/// mean over those that follow.
constexpr int kLeastSearchingStages = 12;
constexpr int kMostSearchingStages = 48;
constexpr int kAveragedStages = 8;
/// Until u fits the data, residuals are correlated whatever the noise is.
constexpr int kFirstCorrelatedStage = 4;
/// Of the data's range. Noise-free data would otherwise drive the level to 0.
constexpr double kLeastNoise = 1e-4;
/// Past this, noise and signal can hardly be told apart.
constexpr double kMostCorrelation = 0.95;

/// Moves a logarithm the way of a noisy slope's sign, by steps that shrink when it turns.
class Bracket {
 public:
  double step(double slope) {
    const double direction = slope > 0 ? 1 : -1;
    if (direction == -last_) size_ *= 0.6;
    if (direction == last_) size_ = std::min(size_ * 1.2, kLongest);
    last_ = direction;
    return direction * size_;
  }

  bool closing() const { return size_ < kLongest / 2; }

 private:
  static constexpr double kLongest = 0.7;
  double size_ = 0.5;
  double last_ = 0;
};

struct Guess {
  double noise = 0;
  double correlation = 0;
  double scale = 0;
};

/// Bounds and a finite q would make the prior's normalisation depend on the scale in no simple way.
Problem without_constraints(Problem problem) {
  problem.lower = -Problem::kNoBound;
  problem.upper = Problem::kNoBound;
  if (problem.prior.edges) problem.prior.edges->drift = 0;
  require(is_proper(problem),
          "the data do not tell the level of u, so they cannot settle --noise and --scale; give both");
  return problem;
}

class Settler {
 public:
  Settler(const Backend& backend, Problem independent, const Signal& signal, ModelOptions given,
          const Guesses& guesses, Pacer& pacer)
      : backend_(backend),
        signal_(signal),
        given_(std::move(given)),
        pacer_(pacer),
        independent_(std::move(independent)),
        scales_(guesses.scales),
        least_noise_(guesses.least_noise),
        guess_{guesses.noise, given_.noise_correlation.value_or(0), guesses.scale} {
    problem_ = with_correlation(independent_, guess_.correlation);
  }

  Settled finish() && {
    std::vector<Guess> path;
    for (int stage = 0, stages = kLeastSearchingStages + kAveragedStages; stage < stages && !pacer_.stopped();
         ++stage) {
      pacer_.expect(stages * stage_sweeps());
      improve(stage, run_stage(stage));
      path.push_back(guess_);
      if (stage + 1 + kAveragedStages == stages && stage < kMostSearchingStages && searching()) ++stages;
    }

    const auto last = std::span(path).last(std::min<std::size_t>(path.size(), kAveragedStages));
    const auto average = [&](double Guess::* member) {
      double sum = 0;
      for (const Guess& guess : last) sum += guess.*member;
      return sum / static_cast<double>(last.size());
    };
    return {.noise = given_.noise.value_or(average(&Guess::noise)),
            .correlation = given_.noise_correlation.value_or(if_shown(average(&Guess::correlation))),
            .scale = given_.scale.value_or(average(&Guess::scale)),
            .correlation_from_data = settles_correlation()};
  }

 private:
  struct Scores {
    double scale = 0;
    ResidualSums residuals;
  };

  Parameters parameters() const { return {independent_, guess_.noise, guess_.scale}; }
  /// Under a user's matrix the chains start further off, and may mix more slowly. A long record tells as much
  /// in fewer sweeps.
  int stage_sweeps() const {
    constexpr int kLongRecord = 1 << 15;
    if (!independent_.local) return 4 * kCycle;
    return independent_.prior.window_order > 0 && independent_.matrix.rows() > kLongRecord ? kCycle / 2
                                                                                           : kCycle;
  }
  bool searching() const {
    return noise_moving_ ||
           (!given_.scale && !bracket_.closing() && guess_.scale > scales_.least(guess_.noise));
  }
  bool settles_correlation() const {
    return !given_.noise && !given_.noise_correlation && independent_.rows_are_neighbours();
  }

  /// A correlation, or 0 if white noise could have shown as much: 3.5 standard errors, once in 2000 records.
  /// Rounding spares most stages a new matrix.
  double if_shown(double correlation) const {
    return std::abs(correlation) * std::sqrt(independent_.measured()) > 3.5
               ? std::round(correlation * 100) / 100
               : 0;
  }

  Scores run_stage(int stage) {
    const Parameters now = parameters();
    const MoveSet moves = choose_moves(problem_, now, Method::kAuto);
    if (!schedule_ || !schedule_->moves.serves_for(moves)) schedule_.emplace(make_schedule(problem_, moves));
    // Windows forget a change of scale at once. Other moves get the whole stage for it.
    const int looks = problem_.prior.edges ? std::min(4, stage_sweeps() / 2) : 1;
    ChainSetup setup{problem_,           *schedule_,      now,
                     Precision::kDouble, kSettlingChains, static_cast<std::uint64_t>(stage)};
    std::function<State(int)> start = [&](int chain) { return states_[chain]; };
    if (stage == 0) start = warm_start(backend_, setup, signal_, given_, pacer_);
    return with_enough_precision(choose_precision(problem_, now, *schedule_), [&](Precision precision) {
      setup.precision = precision;
      const auto chains = make_chains(backend_, setup, start);
      std::vector<State> states;
      Scores scores;
      for (int look = 0; look < looks; ++look) {
        pacer_.advance(*chains, stage_sweeps() / looks);
        states = chains->states();
        if (!given_.scale) scores.scale += scale_score(problem_, now, states);
      }
      // Residuals vary little between draws, so a few chains tell enough.
      if (!given_.noise)
        for (const State& state : std::span(states).first(kSettlingChains / 4))
          scores.residuals.add(problem_, now, state);
      if (!std::isfinite(scores.scale + scores.residuals.misfit))
        throw ArithmeticFailure("the arithmetic broke down while finding the noise level and the scale");
      states_ = std::move(states);
      return scores;
    });
  }

  /// A step of expectation-maximisation for the noise. That would crawl for the scale, which is bracketed
  /// instead.
  void improve(int stage, const Scores& scores) {
    const Guess before = guess_;
    if (!given_.noise) {
      const ResidualSums& residuals = scores.residuals;
      double variance = residuals.misfit / residuals.count;
      if (settles_correlation() && stage >= kFirstCorrelatedStage) {
        guess_.correlation =
            if_shown(std::clamp(residuals.correlation(), -kMostCorrelation, kMostCorrelation));
        if (guess_.correlation != 0) variance = residuals.squares / residuals.pairs;
      }
      guess_.noise = std::max(before.noise * std::sqrt(variance), least_noise_);
      noise_moving_ = guess_.noise < 0.96 * before.noise;
    }
    if (!given_.scale)
      guess_.scale =
          std::max(before.scale * std::exp(bracket_.step(scores.scale)), scales_.least(guess_.noise));

    change_unit(states_, {independent_, before.noise, before.scale}, parameters());
    if (guess_.correlation != before.correlation) {
      schedule_.reset();
      problem_ = with_correlation(independent_, guess_.correlation);
    }
  }

  const Backend& backend_;
  const Signal& signal_;
  ModelOptions given_;
  Pacer& pacer_;
  Problem independent_;
  ScaleRange scales_;
  double least_noise_;
  Problem problem_;
  Guess guess_;
  Bracket bracket_;
  bool noise_moving_ = false;
  std::vector<State> states_;
  std::optional<Schedule> schedule_;
};

double least_noise_of(const Problem& problem, const Signal& signal) {
  const auto [lowest, highest] = std::ranges::minmax(measured_values(signal));
  return kLeastNoise * (std::max(highest, problem.grid.boundary == Boundary::kZero ? 0 : lowest) - lowest) /
         problem.datum_sd();
}

}  // namespace

Guesses::Guesses(const Problem& problem, const Signal& signal, const ModelOptions& given)
    : noise_given(given.noise),
      scale_given(given.scale),
      scales(problem),
      least_noise(least_noise_of(problem, signal)),
      noise(given.noise.value_or(std::max(neighbour_noise(signal) / problem.datum_sd(), least_noise))),
      scale(given.scale.value_or(std::max(scales.first(), scales.least(noise)))) {}

Settled settle(const Backend& backend, const Problem& independent, const Signal& signal, ModelOptions given,
               Pacer& pacer) {
  if (!signal.noise.empty()) given.noise = typical_noise(signal);
  if (given.noise && given.scale) return {*given.noise, given.noise_correlation.value_or(0), *given.scale};
  Problem unbounded = without_constraints(independent);
  const Guesses guesses(unbounded, signal, given);
  pacer.enter(Phase::kSettling);
  Settled settled =
      unbounded.image
          ? settle_image(backend, unbounded, independent, guesses, pacer)
          : Settler(backend, std::move(unbounded), signal, std::move(given), guesses, pacer).finish();
  settled.noise_at_floor |= !guesses.noise_given && settled.noise < 1.01 * guesses.least_noise;
  settled.cut_short = pacer.stopped().has_value();
  return settled;
}

}  // namespace jumpwise

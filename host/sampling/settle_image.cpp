#include "sampling/settle_image.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "model/prior_terms.hpp"
#include "model/signal_facts.hpp"
#include "sampling/scores.hpp"
#include "sampling/warm_start.hpp"

namespace jumpwise {
namespace {

using kernels::Shape;

/// Of the logarithms.
struct Steps {
  double noise = 0;
  double scale = 0;
};

class ImageSettler {
 public:
  ImageSettler(const Backend& backend, const Problem& problem, const Guesses& guesses, Pacer& pacer)
      : backend_(backend),
        problem_(&problem),
        guesses_(guesses),
        pacer_(pacer),
        now_(problem, guesses.noise, guesses.scale) {}

  Settled finish(const Problem& bounded) && {
    // An image that is hardly blurred can take up its own noise, and the likeliest level is then far too low.
    const std::optional<double> finest =
        problem_->local && !guesses_.noise_given ? finest_noise(problem_->signal) : std::nullopt;
    least_noise_ = std::max(guesses_.least_noise, 0.95 * finest.value_or(0));
    if (!guesses_.noise_given) now_ = {*problem_, std::max(now_.noise, least_noise_), now_.scale};

    search([&] { return towards_most_likely(); });
    if (most_shrinkage() > 1 && !guesses_.scale_given)
      search([&, likeliest = balance_, scale = now_.scale] { return towards_sharper(likeliest, scale); });
    Settled settled{
        .noise = now_.noise, .scale = now_.scale, .noise_at_floor = finest && *finest < guesses_.least_noise};
    if (bounded.bounded() && !guesses_.noise_given && !pacer_.stopped()) {
      settled.widening = std::max(least_misfit_within(bounded) / settled.noise, 1.0);
      settled.noise *= settled.widening;
    }
    return settled;
  }

 private:
  /// MacKay's fixed point of the marginal likelihood. For the noise it is expectation-maximisation's step,
  /// lengthened by the share of the data that the image takes up. The scale's ratio falls about as its
  /// square.
  Steps towards_most_likely() const {
    constexpr double kLeastShare = 0.2;
    const Prior& prior = problem_->prior;
    const double measured = problem_->measured();
    const double ratio = std::max(balance_.pull, 1e-3) / std::max(balance_.freedom - prior.flat, 0.1);
    const double power = prior.potential.shape == Shape::kPower ? std::max(prior.potential.p, 2.0) : 2;
    return {guesses_.noise_given ? 0
                                 : 0.5 * std::log(balance_.misfit / measured) /
                                       std::max(1 - balance_.freedom / measured, kLeastShare),
            guesses_.scale_given ? 0 : std::log(ratio) / power};
  }

  /// The likeliest scale takes edges for large fluctuations, and the mean then rings as a Gaussian prior's
  /// does. So it comes down until the mean image is as rough as the prior expects, or fits the data only as
  /// well as a draw did at the likeliest scale, whichever is first.
  Steps towards_sharper(const Balance& likeliest, double likeliest_scale) const {
    Vector mean = Vector::Zero(problem_->grid.size);
    for (const State& state : states_) mean += view(state.u) / kSettlingChains;
    const Vector terms = problem_->prior.terms->matrix * mean - view(problem_->term_offsets()) / now_.unit;
    const double by_roughness =
        std::log(terms.dot(slopes_of_terms(problem_->prior, terms)) / problem_->grid.size);
    const double by_fit = (balance_.misfit - balance_.freedom - likeliest.misfit) / (1.5 * likeliest.freedom);
    const double room = std::log(likeliest_scale / now_.scale);
    return {0, std::clamp(std::max(by_roughness, by_fit), room - std::log(most_shrinkage()), room)};
  }

  /// Priors that keep no edges stay at the likeliest scale. Far below it, Cauchy's has many modes.
  double most_shrinkage() const {
    const kernels::Potential<double> potential = problem_->prior.potential;
    if (potential.shape == Shape::kCauchy) return 4;
    return potential.shape == Shape::kAbsolute || (potential.shape == Shape::kPower && potential.p < 2) ? 10
                                                                                                        : 1;
  }

  /// The rms residual of about the best fit within the bounds. They keep the image from taking up errors of
  /// the model, which then belong to the noise. Draws at the true level would overstate it: a bound pushes
  /// them off.
  double least_misfit_within(const Problem& bounded) {
    constexpr double kCooling = 6;
    problem_ = &bounded;
    schedule_.reset();
    now_ = {bounded, now_.noise / kCooling, now_.scale};
    for (State& state : states_) {
      for (double& u : state.u) u *= now_.unit;
      state.u = feasible_start(bounded, now_, std::move(state.u));
    }
    look();
    look();
    return now_.noise * std::sqrt(balance_.misfit / bounded.measured());
  }

  /// Later steps shrink, which averages the noise of a small image's scores.
  template <class Propose>
  void search(const Propose& propose) {
    constexpr int kMostStages = 20;
    const bool large = problem_->grid.size > 8192;
    const double small_step = large ? 0.07 : 0.04;
    const int enough = large ? 1 : 2;
    for (int stage = 0, calm = 0; stage < kMostStages && calm < enough && !pacer_.stopped(); ++stage) {
      look();
      const Steps steps = propose();
      const auto factor = [&](double step) {
        return std::exp(std::clamp(step, -1.0, 1.0) * std::min(1.0, 6.0 / (stage + 1)));
      };
      const Parameters before = now_;
      const double noise =
          guesses_.noise_given ? now_.noise : std::max(now_.noise * factor(steps.noise), least_noise_);
      now_ = {*problem_, noise,
              guesses_.scale_given
                  ? now_.scale
                  : std::max(now_.scale * factor(steps.scale), guesses_.scales.least(noise))};
      change_unit(states_, before, now_);
      const double moved = std::max(2 * std::abs(std::log(now_.noise / before.noise)),
                                    std::abs(std::log(now_.scale / before.scale)));
      calm = moved < small_step ? calm + 1 : 0;
    }
  }

  /// Runs a few sweeps at the present values. On a large image fewer sweeps and chains tell enough.
  void look() {
    constexpr int kManyNodes = 50'000;
    const MoveSet moves = choose_moves(*problem_, now_, Method::kAuto);
    if (!schedule_ || !schedule_->moves.serves_for(moves)) {
      schedule_.reset();
      schedule_.emplace(make_schedule(*problem_, moves));
    }
    const ChainSetup setup{*problem_, *schedule_, now_, Precision::kDouble, kSettlingChains, seed_++};
    const Start start =
        states_.empty() ? annealed_start(backend_, setup, pacer_) : [&](int chain) { return states_[chain]; };
    states_ =
        run_stage(backend_, setup, start, problem_->grid.size > kManyNodes ? kCycle / 2 : kCycle, pacer_);
    balance_ =
        balance_of(*problem_, now_,
                   std::span(states_).first(std::clamp(400'000 / problem_->grid.size, 4, kSettlingChains)));
  }

  const Backend& backend_;
  const Problem* problem_;
  const Guesses& guesses_;
  Pacer& pacer_;
  Parameters now_;
  double least_noise_ = 0;
  std::uint64_t seed_ = 0;
  std::optional<Schedule> schedule_;
  std::vector<State> states_;
  Balance balance_;
};

}  // namespace

Settled settle_image(const Backend& backend, const Problem& unbounded, const Problem& problem,
                     const Guesses& guesses, Pacer& pacer) {
  return ImageSettler(backend, unbounded, guesses, pacer).finish(problem);
}

}  // namespace jumpwise

#include "sampling/settle_image.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "model/prior_terms.hpp"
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
    search([&] { return towards_most_likely(); });
    const kernels::Potential<double> potential = problem_->prior.potential;
    const bool keeps_edges =
        potential.shape == Shape::kAbsolute || (potential.shape == Shape::kPower && potential.p < 2);
    if (keeps_edges && !guesses_.scale_given)
      search([&, likeliest = balance_, scale = now_.scale] { return towards_sharper(likeliest, scale); });
    if (bounded.bounded() && !guesses_.noise_given) {
      impose_bounds(bounded);
      search([&] { return Steps{.noise = towards_most_likely().noise}; });
    }
    return {.noise = now_.noise, .scale = now_.scale};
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
    constexpr double kMostShrinkage = 10;
    Vector mean = Vector::Zero(problem_->grid.size);
    for (const State& state : states_) mean += view(state.u) / kSettlingChains;
    const Vector terms = problem_->prior.terms->matrix * mean - view(problem_->term_offsets()) / now_.unit;
    const double by_roughness =
        std::log(terms.dot(slopes_of_terms(problem_->prior, terms)) / problem_->grid.size);
    const double by_fit = (balance_.misfit - balance_.freedom - likeliest.misfit) / (1.5 * likeliest.freedom);
    const double room = std::log(likeliest_scale / now_.scale);
    return {0, std::clamp(std::max(by_roughness, by_fit), room - std::log(kMostShrinkage), room)};
  }

  /// Bounds keep the image from taking up errors of the model, which then belong to the noise.
  void impose_bounds(const Problem& bounded) {
    problem_ = &bounded;
    schedule_.reset();
    for (State& state : states_) {
      for (double& u : state.u) u *= now_.unit;
      state.u = feasible_start(bounded, now_, std::move(state.u));
    }
  }

  /// Later steps shrink, which averages the noise of a small image's scores.
  template <class Propose>
  void search(const Propose& propose) {
    constexpr int kMostStages = 20;
    constexpr double kSmallStep = 0.04;
    for (int stage = 0, calm = 0; stage < kMostStages && calm < 2 && !pacer_.stopped(); ++stage) {
      look();
      const Steps steps = propose();
      const auto factor = [&](double step) {
        return std::exp(std::clamp(step, -1.0, 1.0) * std::min(1.0, 6.0 / (stage + 1)));
      };
      const Parameters before = now_;
      const double noise = guesses_.noise_given
                               ? now_.noise
                               : std::max(now_.noise * factor(steps.noise), guesses_.least_noise);
      now_ = {*problem_, noise,
              guesses_.scale_given
                  ? now_.scale
                  : std::max(now_.scale * factor(steps.scale), guesses_.scales.least(noise))};
      change_unit(states_, before, now_);
      const double moved = std::max(2 * std::abs(std::log(now_.noise / before.noise)),
                                    std::abs(std::log(now_.scale / before.scale)));
      calm = moved < kSmallStep ? calm + 1 : 0;
    }
  }

  /// Runs a cycle of sweeps at the present values.
  void look() {
    const MoveSet moves = choose_moves(*problem_, now_, Method::kAuto);
    if (!schedule_ || !schedule_->moves.serves_for(moves)) {
      schedule_.reset();
      schedule_.emplace(make_schedule(*problem_, moves));
    }
    const ChainSetup setup{*problem_, *schedule_, now_, Precision::kDouble, kSettlingChains, seed_++};
    const Start start =
        states_.empty() ? annealed_start(backend_, setup, pacer_) : [&](int chain) { return states_[chain]; };
    states_ = run_stage(backend_, setup, start, kCycle, pacer_);
    // On a large image a few chains tell enough.
    balance_ =
        balance_of(*problem_, now_,
                   std::span(states_).first(std::clamp(400'000 / problem_->grid.size, 4, kSettlingChains)));
  }

  const Backend& backend_;
  const Problem* problem_;
  const Guesses& guesses_;
  Pacer& pacer_;
  Parameters now_;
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

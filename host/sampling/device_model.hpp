#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "imaging/image_model.hpp"
#include "jumpwise/kernels/workspace.hpp"
#include "sampling/backend.hpp"
#include "sampling/chains.hpp"
#include "sampling/device_lines.hpp"
#include "sampling/device_nested.hpp"

namespace jumpwise {

template <class Real>
kernels::HierarchicalPrior<Real> make_edges(const EdgeModel& model, int nodes) {
  const double width = model.epsilon * nodes;
  const double v_precision = 1 / kernels::square(model.v_scale);
  return {.epsilon = static_cast<Real>(model.epsilon),
          .log_range = static_cast<Real>(std::log1p(1 / model.epsilon)),
          .ordinary = {.least_weight = static_cast<Real>(kernels::square(model.epsilon)),
                       .gain = 0.25,
                       .stiffness = static_cast<Real>(v_precision * width),
                       .mass = static_cast<Real>(v_precision / (12 * width))},
          .slack = {},
          .drift_gain = static_cast<Real>(model.drift / nodes / nodes)};
}

/// Rounded towards the inside, so that no draw lies outside the user's bounds.
template <class Real>
kernels::Bounds<Real> make_bounds(const Problem& problem, double unit) {
  const auto inside = [&](double bound, Real inwards) {
    constexpr double kFar = kernels::Bounds<Real>::kFar;
    const double exact = (bound - problem.level) / unit;
    return std::abs(exact) < kFar ? std::nextafter(static_cast<Real>(exact), inwards)
                                  : static_cast<Real>(std::copysign(kFar, exact));
  };
  return {inside(problem.lower, std::numeric_limits<Real>::max()),
          inside(problem.upper, std::numeric_limits<Real>::lowest())};
}

/// Without its tables.
template <class Real>
kernels::Prior<Real> make_prior(const Problem& problem, const Parameters& parameters) {
  const Prior& given = problem.prior;
  const Grid& grid = problem.grid;
  kernels::Prior<Real> prior;
  prior.potential = {given.potential.shape, static_cast<Real>(given.potential.p)};
  prior.bounds = make_bounds<Real>(problem, parameters.unit);
  prior.order = given.window_order;
  prior.pairs = given.pairs;
  prior.first_cut = grid.closed() ? grid.size : grid.size - given.window_order;
  prior.edge_field = given.edges.has_value();
  if (given.edges) prior.edges = make_edges<Real>(*given.edges, grid.reported);
  prior.edges.drift_origin =
      static_cast<Real>(problem.coupled() ? grid.size * problem.level / parameters.unit : 0);
  // The cut's weight is far below that of any difference that the data or the prior allow.
  const double widest =
      std::max(problem.range / parameters.unit + 1 / std::sqrt(data_precision(problem, parameters)),
               given.edges ? 1 / given.edges->epsilon : grid.size);
  prior.edges.slack.least_weight = static_cast<Real>(1e-8 / kernels::square(std::max(widest, 1.0)));
  return prior;
}

/// The tables that all chains share, in the sampler's units and a back end's memory.
template <class Real>
class DeviceModel {
 public:
  DeviceModel(const Backend& backend, const ChainSetup& setup)
      : setup_(setup),
        panels_(backend, setup.schedule.layout.panels()),
        values_(backend, setup.schedule.layout.pack<Real>(setup.parameters.gain)),
        data_(backend, scaled<Real>(setup.problem.data, 1 / setup.parameters.noise)),
        grams_(backend, scaled<Real>(setup.schedule.grams, kernels::square(setup.parameters.gain))),
        offsets_(backend, scaled<Real>(setup.problem.term_offsets(), 1 / setup.parameters.unit)),
        moments_(backend, scaled<Real>(setup.schedule.coarse.moments, setup.parameters.gain)),
        coarse_cells_(backend, setup.schedule.coarse.cells),
        term_rows_(backend, setup.schedule.atoms.term_rows),
        shapes_(backend, setup.schedule.atoms.shapes),
        effects_(backend, setup.schedule.atoms.effects),
        nested_(backend, setup.schedule.nested, setup.parameters.gain),
        regions_(backend, setup.schedule.image.regions),
        lines_(backend, setup.schedule.image.strips.lines),
        pixels_on_lines_(backend, setup.schedule.image.strips.pixels),
        order_(backend, setup.schedule.image.order) {
    if (setup.problem.image) pixels_.emplace(backend, setup.problem.image->matrix);
  }

  /// Without blocks, state or tally.
  kernels::Workspace<Real> workspace() const {
    constexpr double kLeastScamVariance = 1e-3;  // the paper's, in the user's units
    const Problem& problem = setup_.problem;
    const bool adaptive = setup_.schedule.moves.method == Method::kScam;
    kernels::Workspace<Real> space;
    space.forward = {problem.grid.size, problem.rows(), panels_.data(), values_.data(), data_.data()};
    space.prior = make_prior<Real>(problem, setup_.parameters);
    space.prior.terms = setup_.schedule.atoms.term_rows.lines();
    space.prior.rows = term_rows_.view();
    space.prior.offsets = offsets_.data();
    space.scam = {adaptive ? setup_.scam_burn_in : std::numeric_limits<std::int64_t>::max(),
                  static_cast<Real>(kLeastScamVariance / kernels::square(setup_.parameters.unit)),
                  static_cast<Real>(kLeastScamVariance)};
    space.grams = grams_.data();
    space.shapes = shapes_.view();
    space.effects = effects_.view();
    space.nested = nested_.view();
    space.coarse = {coarse_cells_.data(), moments_.data(), setup_.schedule.coarse.slots,
                    setup_.schedule.coarse.responses};
    if (pixels_)
      space.image = {pixels_->view(),
                     regions_.view(),
                     lines_.view(),
                     pixels_on_lines_.view(),
                     static_cast<Real>(setup_.parameters.gain),
                     order_.data()};
    space.most_shares = setup_.schedule.most_shares;
    space.seed = setup_.seed;
    space.chains = setup_.chains;
    return space;
  }

  std::size_t bytes() const {
    return panels_.bytes() + values_.bytes() + data_.bytes() + grams_.bytes() + offsets_.bytes() +
           moments_.bytes() + coarse_cells_.bytes() + term_rows_.bytes() + shapes_.bytes() +
           effects_.bytes() + nested_.bytes() + regions_.bytes() + lines_.bytes() + pixels_on_lines_.bytes() +
           order_.bytes() + (pixels_ ? pixels_->bytes() : 0);
  }

 private:
  ChainSetup setup_;
  Buffer<kernels::Panel> panels_;
  Buffer<Real> values_, data_, grams_, offsets_, moments_;
  Buffer<kernels::CoarseCell> coarse_cells_;
  DeviceLines<Real> term_rows_, shapes_, effects_;
  DeviceNested<Real> nested_;
  std::optional<DeviceStencils> pixels_;
  DeviceStencils regions_, lines_, pixels_on_lines_;
  SharedTable<int> order_;
};

}  // namespace jumpwise

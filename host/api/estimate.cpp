#include "api/estimate.hpp"

#include <cmath>

#include "sampling/jumps.hpp"

namespace jumpwise {
namespace {

FieldEstimate field(std::span<const kernels::Moments> nodes, double origin, double unit) {
  FieldEstimate estimate;
  for (const kernels::Moments& node : nodes) {
    estimate.mean.push_back(origin + unit * node.mean);
    estimate.sd.push_back(unit * std::sqrt(node.variance));
    estimate.mcse.push_back(unit * std::sqrt(node.mean_variance));
  }
  return estimate;
}

}  // namespace

Result make_estimate(const Posterior& posterior, const Outcome& outcome) {
  const Problem& problem = posterior.problem;
  const Grid& grid = problem.grid;
  const std::span moments(outcome.tallied.moments);

  Result result;
  static_cast<Solution&>(result) = posterior.known;
  result.u = field(moments.subspan(grid.margin, grid.reported), problem.level, posterior.parameters.unit);
  if (problem.prior.edges) result.v = field(moments.subspan(grid.size + grid.margin, grid.reported), 0, 1);
  for (const kernels::Interval& interval : std::span(outcome.intervals).subspan(grid.margin, grid.reported)) {
    result.u_lo.push_back(posterior.to_user(interval.low));
    result.u_hi.push_back(posterior.to_user(interval.high));
  }
  for (std::vector<double>* values :
       {&result.u.mean, &result.u.sd, &result.u.mcse, &result.u_lo, &result.u_hi})
    *values = posterior.as_reported(std::move(*values));
  if (!problem.image) result.jumps = likely_jumps(problem, posterior.parameters, outcome.tallied);
  posterior.add_fit(result, field(moments.first(grid.size), 0, 1).mean);

  result.converged = outcome.converged;
  result.stop = outcome.stop;
  result.worst_mcse = outcome.diagnosis.worst_mcse;
  result.worst_rhat = outcome.diagnosis.worst_rhat();
  result.acceptance = outcome.tallied.acceptance;
  result.checks = outcome.checks;
  result.warmup = outcome.warmup;
  result.sweeps = outcome.tallied.sweeps;
  return result;
}

}  // namespace jumpwise

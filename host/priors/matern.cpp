// The Matérn field that solves (1 - length^2 Laplacian)(u - mean) = white noise. Its smoothness is 3/2 for a
// signal, and 1 for an image.
#include <cmath>
#include <numbers>

#include "model/require.hpp"
#include "priors/differences.hpp"

namespace jumpwise::priors {
namespace {

/// In nodes: the lag at which the correlation has fallen to 2 / e, as this field's does at its length. It is
/// relative to that of neighbouring samples, to which white noise adds nothing.
/// Lags run down the columns of u.
double correlation_length(const Eigen::MatrixXd& u, int sample) {
  const auto covariance = [&](Eigen::Index lag) {
    return u.topRows(u.rows() - lag).cwiseProduct(u.bottomRows(u.rows() - lag)).sum();
  };
  if (2 * sample >= u.rows()) return sample;
  const double level = 2 / std::numbers::e * covariance(sample);
  Eigen::Index lag = sample;
  while (2 * lag < u.rows() && covariance(lag) > level) lag += std::max<Eigen::Index>(1, lag / 8);
  return static_cast<double>(lag);
}

Prior build(const PriorSetting& setting, ModelOptions& options) {
  const Grid& grid = setting.grid;
  require_finite("--mean", options.mean);
  require_between("--length", options.length, 1e-6 * grid.spacing(), 1e3 * grid.length);
  const auto rough = setting.down
                         ? Eigen::MatrixXd::Map(setting.rough_u.data(), grid.reported, setting.down->reported)
                         : Eigen::MatrixXd::Map(setting.rough_u.data() + grid.margin, grid.reported, 1);
  const double mean = resolve(options.mean, grid.boundary == Boundary::kZero ? 0 : rough.mean());
  const int sample = setting.down ? 1 : (grid.reported + setting.samples - 1) / setting.samples;
  if (!options.length)
    options.length = grid.spacing() * correlation_length(rough.array() - rough.mean(), sample);

  const double nodes = *options.length / grid.spacing();
  const Sparse steps = along_each_axis(setting, [](const Grid& axis) { return differences(axis, 1); });
  const PriorTerms terms{
      .matrix = unit_columns(setting.size()) + nodes * nodes * Sparse(steps.transpose() * steps),
      .target = Vector::Constant(setting.size(), mean)};
  return {.potential = {},
          .unit = 2 * std::sqrt(setting.down ? std::numbers::pi * nodes * nodes : nodes),
          .terms = std::make_shared<PriorTerms>(terms),
          .flat = 0,
          .smoothness = 2};
}

}  // namespace

PriorKind matern() {
  return {.info = {"matern", "A smooth Gaussian field that returns to its mean", {"length", "mean"}, false},
          .build = build};
}

}  // namespace jumpwise::priors

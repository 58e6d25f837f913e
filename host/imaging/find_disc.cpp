// A ray at the end of a disc's shadow is a tangent: it passes the centre at the distance of the radius.
#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>

#include "imaging/findings.hpp"
#include "model/require.hpp"
#include "model/signal_facts.hpp"

namespace jumpwise {

Disc find_disc(std::span<const ShadowEnd> ends, const Beam& beam) {
  require(!ends.empty(),
          "--support disc needs a shadow that stands out from the noise, and the sinogram shows none");
  require(!runs_off(ends),
          "--support disc needs the whole shadow, which runs off the detector; leave it out, or give a file");
  const auto count = std::ssize(ends);
  Eigen::MatrixX3d design(count, 3);
  Eigen::VectorXd offsets(count);
  for (int i = 0; const ShadowEnd& end : ends) {
    const Ray ray = beam.ray(end.column);
    const Direction normal = beam.views[end.view].less(ray.tilt);
    design.row(i) << end.side * normal.cos, end.side * normal.sin, 1;
    offsets[i++] = end.side * ray.offset;
  }

  // Huber's weights, so that a stray end pulls no more than one that is a cell off. Along rays that all run
  // one way, the ridge keeps the centre at the axis.
  const Eigen::Matrix3d ridge = Eigen::Vector3d(1e-4, 1e-4, 0).asDiagonal();
  Eigen::Vector3d fit = Eigen::Vector3d::Zero();
  Eigen::VectorXd excess = Eigen::VectorXd::Zero(count);
  for (int pass = 0; pass < 20; ++pass) {
    const Eigen::MatrixX3d weighted =
        (excess.cwiseAbs() / beam.pitch).cwiseMax(1).cwiseInverse().asDiagonal() * design;
    fit = (weighted.transpose().lazyProduct(design) + ridge).inverse() *
          weighted.transpose().lazyProduct(offsets);
    excess = offsets - design.lazyProduct(fit);
  }
  const double sticks_out = quantile({excess.begin(), excess.end()}, 0.97);
  return {fit[0], fit[1], fit[2] + (sticks_out > beam.pitch ? sticks_out : 0)};
}

}  // namespace jumpwise

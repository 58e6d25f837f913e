#include "optimisation/image_preconditioner.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "imaging/fourier.hpp"
#include "model/prior_terms.hpp"

namespace jumpwise {
namespace {

/// The node nearest to the middle, of those that the data see about as well as most.
int typical_node(const ImageLandscape& landscape) {
  const Raster& raster = landscape.problem.image->raster;
  const double well_seen = landscape.data_diagonal.mean() / 2;
  const auto remoteness = [&](int node) {
    return std::pair(landscape.data_diagonal[node] < well_seen,
                     std::hypot(raster.row(node) - raster.down().size / 2,
                                raster.column(node) - raster.across().size / 2));
  };
  int best = 0;
  for (int node = 1; node < raster.grid().size; ++node)
    if (remoteness(node) < remoteness(best)) best = node;
  return best;
}

/// Takes A' A and L' L for convolutions, with the kernels that they have at one typical node.
class ByFrequency final : public ImagePreconditioner {
 public:
  ByFrequency(const ImageLandscape& landscape, int threads)
      : raster_(landscape.problem.image->raster), fourier_(padded(raster_.down()), padded(raster_.across())) {
    const auto columns = static_cast<int>(fourier_.image().cols());
    for (int node = 0; node < raster_.grid().size; ++node)
      places_.push_back(raster_.row(node) * columns + raster_.column(node));

    const int origin = typical_node(landscape);
    const Vector spike = Vector::Unit(raster_.grid().size, origin);
    data_ = spectrum(landscape.trace_back(landscape.see(spike, threads), threads), origin, true);
    terms_ = spectrum(landscape.by_nodes.transpose() * (landscape.by_terms * spike), origin, false);
  }

  void set(const Stiffness& stiffness) override {
    factors_ = stiffness.data * data_ + stiffness.terms * terms_ + stiffness.nodes;
    factors_ = factors_.max(1e-14 * factors_.maxCoeff()).inverse();
  }

  Vector solve(const Vector& gradient) override {
    Fourier::Plane& image = fourier_.image().setZero();
    for (int node = 0; node < gradient.size(); ++node) image(places_[node]) = gradient[node];
    fourier_.filter(factors_);
    return Vector::NullaryExpr(gradient.size(), [&](Eigen::Index node) { return image(places_[node]); });
  }

 private:
  static int padded(const Grid& axis) {
    return axis.boundary == Boundary::kPeriodic ? axis.size : static_cast<int>(axis.size * 1);
  }

  /// A taper keeps the spectrum of a kernel that the border cuts off from ringing.
  Fourier::Plane spectrum(const Vector& response, int origin, bool tapered) {
    Fourier::Plane& image = fourier_.image().setZero();
    const auto taper = [&](int offset, const Grid& axis) {
      return tapered ? std::max(0.0, 1 - std::abs(offset) / (0.5 * axis.size)) : 1;
    };
    for (int node = 0; node < response.size(); ++node) {
      const int down = raster_.row(node) - raster_.row(origin);
      const int across = raster_.column(node) - raster_.column(origin);
      image((down + image.rows()) % image.rows(), (across + image.cols()) % image.cols()) =
          response[node] * taper(down, raster_.down()) * taper(across, raster_.across());
    }
    return fourier_.spectrum().abs();
  }

  const Raster& raster_;
  Fourier fourier_;
  std::vector<int> places_;  ///< Of the nodes on the torus.
  Fourier::Plane data_;
  Fourier::Plane terms_;
  Fourier::Plane factors_;
};

/// For terms that are wavelets times weights. It takes A' A to be diagonal in them, and even within a level.
class ByWavelet final : public ImagePreconditioner {
 public:
  ByWavelet(const ImageLandscape& landscape, Vector squared_weights, int threads)
      : landscape_(landscape), terms_(std::move(squared_weights)), data_(terms_.size()) {
    const auto curvature_along = [&](const Vector& x) {
      return landscape.see(x, threads).squaredNorm() / (x.squaredNorm() + 1e-300);
    };
    std::map<double, std::vector<int>> levels;
    for (int term = 0; term < terms_.size(); ++term) levels[terms_[term]].push_back(term);
    std::mt19937 signs;  // NOLINT(bugprone-random-generator-seed): every run must take the same path.
    for (const auto& [weight, members] : levels) {
      Vector mixture = Vector::Zero(terms_.size());
      for (const int term : members) mixture[term] = signs() % 2 == 0 ? 1 : -1;
      data_(members).setConstant(curvature_along(landscape.by_nodes.transpose() * mixture));
    }
    flat_data_ = curvature_along(Vector::Ones(landscape.problem.grid.size));
  }

  void set(const Stiffness& stiffness) override {
    factors_ =
        (terms_.array() * ((stiffness.data * data_ + stiffness.terms * terms_).array() + stiffness.nodes))
            .inverse();
    flat_factor_ = 1 / std::max(stiffness.data * flat_data_ + stiffness.nodes,
                                1e-6 * stiffness.terms * terms_.minCoeff());
  }

  Vector solve(const Vector& gradient) override {
    const Vector waves =
        landscape_.by_nodes.transpose() * factors_.cwiseProduct(landscape_.by_terms * gradient);
    return waves.array() + flat_factor_ * gradient.sum() / landscape_.problem.image->raster.pixels();
  }

 private:
  const ImageLandscape& landscape_;
  Vector terms_;
  Vector data_;
  Vector factors_;
  double flat_data_ = 0;  ///< The constant is no term.
  double flat_factor_ = 0;
};

}  // namespace

std::unique_ptr<ImagePreconditioner> make_preconditioner(const ImageLandscape& landscape, int threads) {
  // Wavelets of one weight make L' L the identity, which is a convolution.
  if (const Sparse& weights = landscape.problem.prior.terms->basis_terms; weights.size() > 0) {
    Vector squares = weights.cwiseAbs2() * Vector::Ones(weights.cols());
    if (squares.maxCoeff() > 16 * squares.minCoeff())
      return std::make_unique<ByWavelet>(landscape, std::move(squares), threads);
  }
  return std::make_unique<ByFrequency>(landscape, threads);
}

}  // namespace jumpwise

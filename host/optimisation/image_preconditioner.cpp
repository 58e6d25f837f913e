#include "optimisation/image_preconditioner.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <ranges>

#include "imaging/fourier.hpp"
#include "model/prior_terms.hpp"
#include "optimisation/prior_energy.hpp"

namespace jumpwise {
namespace {

/// The node nearest to the middle, of those that the data see about as well as most.
int typical_node(const ImageLandscape& landscape) {
  const Raster& raster = landscape.problem.image->raster;
  const double well_seen = landscape.data_diagonal.mean() / 2;
  const auto remoteness = [&](int node) {
    return std::pair(landscape.data_diagonal[node] < well_seen,
                     std::abs(raster.row(node) - raster.down().size / 2) +
                         std::abs(raster.column(node) - raster.across().size / 2));
  };
  return std::ranges::min(std::views::iota(0, raster.grid().size), {}, remoteness);
}

/// Takes A' A and L' L for convolutions, with the kernels that they have at one typical node.
class ByFrequency final : public ImagePreconditioner {
 public:
  ByFrequency(const ImageLandscape& landscape, Crew& crew)
      : raster_(landscape.problem.image->raster),
        fourier_(padded(raster_.down(), landscape), padded(raster_.across(), landscape)) {
    const auto columns = static_cast<int>(fourier_.image().cols());
    for (int node = 0; node < raster_.grid().size; ++node)
      places_.push_back(raster_.row(node) * columns + raster_.column(node));

    const int origin = typical_node(landscape);
    const Vector spike = Vector::Unit(raster_.grid().size, origin);
    data_ = spectrum(landscape.trace_back(landscape.see(spike, crew), crew), origin, true);
    terms_ = spectrum(landscape.forces_of(landscape.terms_along(spike, crew), crew), origin, false);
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
  /// Higher differences would tie opposite borders together too firmly.
  static int padded(const Grid& axis, const ImageLandscape& landscape) {
    const bool tight = axis.boundary == Boundary::kPeriodic || landscape.problem.prior.smoothness < 2;
    return tight ? axis.size : axis.size + axis.size / 8;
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
  ByWavelet(const ImageLandscape& landscape, Vector squared_weights, Crew& crew)
      : landscape_(landscape), crew_(crew), terms_(std::move(squared_weights)), data_(terms_.size()) {
    const auto curvature_along = [&](const Vector& x) {
      return landscape.see(x, crew).squaredNorm() / (x.squaredNorm() + 1e-300);
    };
    std::map<double, std::vector<int>> levels;
    for (int term = 0; term < terms_.size(); ++term) levels[terms_[term]].push_back(term);
    std::mt19937 signs;  // NOLINT(bugprone-random-generator-seed): every run must take the same path.
    for (const auto& [weight, members] : levels) {
      Vector mixture = Vector::Zero(terms_.size());
      for (const int term : members) mixture[term] = signs() % 2 == 0 ? 1 : -1;
      data_(members).setConstant(curvature_along(landscape.forces_of(mixture, crew)));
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
        landscape_.forces_of(factors_.cwiseProduct(landscape_.terms_along(gradient, crew_)), crew_);
    return waves.array() + flat_factor_ * gradient.sum() / landscape_.problem.image->raster.pixels();
  }

 private:
  const ImageLandscape& landscape_;
  Crew& crew_;
  Vector terms_;
  Vector data_;
  Vector factors_;
  double flat_data_ = 0;  ///< The constant is no term.
  double flat_factor_ = 0;
};

/// Factorises L' L, with the diagonal in place of A' A.
class ByFactors final : public ImagePreconditioner {
 public:
  explicit ByFactors(const ImageLandscape& landscape) : data_(landscape.data_diagonal) {
    const Sparse& likeness = likeness_of(*landscape.problem.prior.terms);
    terms_ = likeness.transpose() * likeness;
  }

  /// Its priors are smooth, so only the stiffness of the bounds changes, and that counts for little.
  void set(const Stiffness& stiffness) override {
    if (factors_.rows() > 0) return;
    constexpr double kRidge = 1e-13;  // keeps rounding from making it singular
    const Vector diagonal = stiffness.data * data_ + kRidge * stiffness.terms * terms_.diagonal();
    factors_.compute(stiffness.terms * terms_ + Sparse(diagonal.asDiagonal()));
  }

  Vector solve(const Vector& gradient) override { return factors_.solve(gradient); }

 private:
  Vector data_;
  Sparse terms_;
  Eigen::SimplicialLDLT<Sparse> factors_;
};

}  // namespace

std::unique_ptr<ImagePreconditioner> make_preconditioner(const ImageLandscape& landscape, Crew& crew) {
  const Problem& problem = landscape.problem;
  // Near a border, high differences are nothing like a convolution. Their factors hold about 40 order^2
  // entries a node.
  constexpr double kMostToFactorise = 1e6;
  if (const double order = problem.prior.smoothness;
      order > 2 && order * order * problem.grid.size < kMostToFactorise)
    return std::make_unique<ByFactors>(landscape);
  // Wavelets of about one weight make L' L about the identity, which is a convolution.
  if (const Sparse& weights = problem.prior.terms->basis_terms; weights.size() > 0) {
    Vector squares = weights.cwiseAbs2() * Vector::Ones(weights.cols());
    if (squares.maxCoeff() > 16 * squares.minCoeff())
      return std::make_unique<ByWavelet>(landscape, std::move(squares), crew);
  }
  return std::make_unique<ByFrequency>(landscape, crew);
}

}  // namespace jumpwise

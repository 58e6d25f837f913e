#include "model/interpolation.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace jumpwise {
namespace {

/// The length of a polynomial piece, in the blur's standard deviations.
constexpr double kPiece = 4;

/// On such a piece, n Chebyshev points miss a Gaussian by less than 2 / sqrt(n!) of its peak. The samples of
/// a piece err together, so more of them ask for more.
int points_needed(double negligible, std::size_t samples) {
  int points = 1;
  for (double error = 2 * std::sqrt(static_cast<double>(samples) / kPiece); error > negligible;)
    error /= std::sqrt(++points);
  return points;
}

/// Lagrange's polynomials of the points, as columns, at the positions.
Eigen::MatrixXd lagrange(const Eigen::ArrayXd& points, const Eigen::ArrayXd& positions) {
  Eigen::MatrixXd values(positions.size(), points.size());
  for (int k = 0; k < points.size(); ++k) {
    values.col(k).setOnes();
    for (int other = 0; other < points.size(); ++other)
      if (other != k)
        values.col(k).array() *= (positions - points[other]) * (1 / (points[k] - points[other]));
  }
  return values;
}

struct Piece {
  int first = 0;
  int samples = 0;
  int points = 0;  ///< As many as the samples, if those are the points.
};

std::vector<Piece> cut_into_pieces(std::span<const double> positions, const Blur& blur) {
  std::vector<Piece> pieces;
  for (auto first = positions.begin(), end = first; first != positions.end(); first = end) {
    end = std::upper_bound(first, positions.end(), *first + kPiece * blur.sd);
    const int samples = static_cast<int>(end - first);
    const bool spread = end[-1] - *first > 1e-6 * blur.sd;
    pieces.push_back({static_cast<int>(first - positions.begin()), samples,
                      spread ? std::min(samples, points_needed(blur.negligible, samples)) : samples});
  }
  return pieces;
}

}  // namespace

std::optional<Interpolation> interpolate_blurred(std::span<const double> positions, const Blur& blur) {
  const std::vector<Piece> pieces = cut_into_pieces(positions, blur);
  std::size_t points = 0;
  for (const Piece& piece : pieces) points += piece.points;
  if (2 * points > positions.size()) return std::nullopt;

  Interpolation result{{}, BandMatrix(static_cast<int>(positions.size()))};
  for (const auto [first, samples, count] : pieces) {
    const Eigen::ArrayXd own = Eigen::ArrayXd::Map(positions.data() + first, samples);
    const double half = (own[samples - 1] - own[0]) / 2;
    const Eigen::ArrayXd angles =
        Eigen::ArrayXd::LinSpaced(count, 0.5, count - 0.5) * std::numbers::pi / count;
    const bool fewer = count < samples;
    const Eigen::ArrayXd chosen = fewer ? own[0] + half * (1 - angles.cos()) : own;
    const Eigen::MatrixXd values = fewer ? lagrange(chosen, own) : Eigen::MatrixXd();
    for (int k = 0; k < count; ++k) {
      result.points.push_back(chosen[k]);
      if (fewer)
        result.matrix.add_column(first, std::span(values.col(k).data(), samples));
      else
        result.matrix.add_column(first + k, std::vector{1.0});
    }
  }
  return result;
}

}  // namespace jumpwise

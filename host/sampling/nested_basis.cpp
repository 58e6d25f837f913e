#include "sampling/nested_basis.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sampling/device_model.hpp"

namespace jumpwise {
namespace {

/// A node that joins the grid, between its neighbours there. Those may be places just beyond the nodes: a
/// zero end, or node 0 once more around a ring. A hat that is its own neighbour has no slope on that side.
struct Hat {
  int left = 0;
  int apex = 0;
  int right = 0;

  bool constant() const { return left == right; }
  /// Its slopes, by the node.
  double rise() const { return apex > left ? 1.0 / (apex - left) : 0; }
  double fall() const { return right > apex ? 1.0 / (right - apex) : 0; }
};

/// The nodes as places on a line.
class Line {
 public:
  explicit Line(const Grid& grid)
      : grid_(grid), zero_(grid.boundary == Boundary::kZero), ring_(grid.closed() && !zero_) {}

  int first() const { return zero_ ? grid_.pinned() - 1 : 0; }
  int last() const { return zero_ || ring_ ? grid_.size : grid_.size - 1; }

  /// The node at a place, or -1 at a zero end.
  int node(int place) const {
    if (ring_) return place % grid_.size;
    return place >= grid_.pinned() && place < grid_.size ? place : -1;
  }

  /// The places that the coarsest grid has before any node joins it.
  std::vector<int> ends() const {
    if (zero_) return {first(), last()};
    return ring_ ? std::vector{last()} : std::vector<int>{};
  }

  /// Every node that is not pinned, coarse to fine.
  std::vector<Hat> hats() const {
    std::vector<Hat> hats;
    if (!zero_) hats.push_back({0, 0, 0});
    if (!zero_ && !ring_) hats.push_back({0, last(), last()});
    const auto bisect = [&](int left, int right) {
      if (right - left > 1) hats.push_back({left, left + (right - left) / 2, right});
    };
    std::size_t parent = hats.size();
    for (bisect(first(), last()); parent < hats.size(); ++parent) {
      const Hat hat = hats[parent];
      bisect(hat.left, hat.apex);
      bisect(hat.apex, hat.right);
    }
    return hats;
  }

  /// Calls visit(node, factor) for the bend at a hat's apex: the sum over cells of the hat's difference times
  /// a function's. It is 0 for every function on the grid before the hat.
  template <class Visit>
  void for_each_in_bend(const Hat& hat, const Visit& visit) const {
    visit(hat.apex, hat.rise() + hat.fall());
    if (node(hat.left) >= 0) visit(node(hat.left), -hat.rise());
    if (node(hat.right) >= 0) visit(node(hat.right), -hat.fall());
  }

 private:
  const Grid& grid_;
  bool zero_;
  bool ring_;
};

/// The piecewise linear functions on the nodes that have joined so far.
class CoarseGrid {
 public:
  CoarseGrid(const Grid& grid, const EdgeModel& edges)
      : line_(grid),
        cell_(make_edges<double>(edges, grid.reported).ordinary),
        places_(line_.ends()),
        unknowns_(grid.size, -1) {}

  /// Adds the hat's node, and returns the one function of norm 1 that is orthogonal to the grid before. The
  /// bend vanishes on that grid, so the function is the bend's representer under the inner product.
  Vector refine(const Hat& hat) {
    places_.insert(std::ranges::lower_bound(places_, hat.apex), hat.apex);
    if (hat.constant())
      return Vector::Constant(std::ssize(unknowns_), 1 / std::sqrt(3 * cell_.mass * line_.last()));
    count_ = 0;
    for (const int place : places_)
      if (line_.node(place) == place && place >= 0) unknowns_[place] = count_++;

    Vector bend = Vector::Zero(count_);
    line_.for_each_in_bend(hat, [&](int node, double factor) { bend[unknowns_[node]] += factor; });
    const Vector values = Solver(precision()).solve(bend);
    return interpolate(values / std::sqrt(values.dot(bend)));
  }

 private:
  /// The matrix is tridiagonal but for a ring's corners, so it needs no reordering.
  using Solver = Eigen::SimplicialLDLT<Sparse, Eigen::Lower, Eigen::NaturalOrdering<int>>;

  int unknown(int place) const { return line_.node(place) < 0 ? -1 : unknowns_[line_.node(place)]; }

  Sparse precision() const {
    Triplets entries;
    const auto add = [&](int row, int column, double value) {
      if (row >= 0 && column >= 0) entries.emplace_back(row, column, value);
    };
    for (std::size_t i = 1; i < places_.size(); ++i) {
      const int length = places_[i] - places_[i - 1];
      const double stiffness = cell_.stiffness / length;
      const double mass = cell_.mass * length;
      const int left = unknown(places_[i - 1]);
      const int right = unknown(places_[i]);
      for (const auto& [own, other] : {std::pair{left, right}, {right, left}}) {
        add(own, own, mass + stiffness);
        add(own, other, mass / 2 - stiffness);
      }
    }
    return make_sparse(count_, count_, entries);
  }

  Vector interpolate(const Vector& values) const {
    const auto at = [&](int place) { return unknown(place) < 0 ? 0 : values[unknown(place)]; };
    Vector fine = Vector::Zero(std::ssize(unknowns_));
    for (std::size_t i = 1; i < places_.size(); ++i) {
      const int left = places_[i - 1];
      const int right = places_[i];
      for (int place = left; place <= right; ++place)
        if (line_.node(place) >= 0)
          fine[line_.node(place)] = std::lerp(at(left), at(right), 1.0 * (place - left) / (right - left));
    }
    return fine;
  }

  Line line_;
  kernels::Cell<double> cell_;
  std::vector<int> places_;    ///< Rising.
  std::vector<int> unknowns_;  ///< Each node's number among those that have joined.
  int count_ = 0;
};

}  // namespace

UBasis make_u_basis(const Grid& grid) {
  const Line line(grid);
  const std::vector<Hat> hats = line.hats();
  const auto functions = static_cast<int>(hats.size());
  Triplets heights;
  Triplets readers;
  Vector lifts = Vector::Zero(functions);
  for (int j = 0; j < functions; ++j) {
    const Hat& hat = hats[j];
    if (hat.constant()) {
      lifts[j] = 1;
      for (int node = 0; node < grid.size; ++node) readers.emplace_back(node, j, 1.0 / grid.size);
      continue;
    }
    const double peak = 1 / std::sqrt(grid.reported * (hat.rise() + hat.fall()));
    for (int node = hat.left + 1; node < std::max(hat.right, hat.apex + 1); ++node) {
      const double height =
          peak * (1 - std::abs(node - hat.apex) * (node < hat.apex ? hat.rise() : hat.fall()));
      heights.emplace_back(node, j, height);
      if (grid.boundary != Boundary::kZero) lifts[j] -= height / grid.size;
    }
    line.for_each_in_bend(
        hat, [&](int node, double factor) { readers.emplace_back(node, j, grid.reported * peak * factor); });
  }
  return {make_sparse(grid.size, functions, heights), lifts, make_sparse(grid.size, functions, readers)};
}

Sparse make_v_basis(const Grid& grid, const EdgeModel& edges) {
  constexpr double kRounding = std::numeric_limits<double>::epsilon() / 2;
  const std::vector<Hat> hats = Line(grid).hats();
  CoarseGrid coarse(grid, edges);
  Sparse basis(grid.size, std::ssize(hats));
  for (int j = 0; j < basis.cols(); ++j) {
    const Vector function = coarse.refine(hats[j]);
    const double negligible = kRounding * function.lpNorm<Eigen::Infinity>();
    basis.startVec(j);
    for (int node = 0; node < grid.size; ++node)
      if (std::abs(function[node]) > negligible) basis.insertBack(node, j) = function[node];
  }
  basis.finalize();
  return basis;
}

}  // namespace jumpwise

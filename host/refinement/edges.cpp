#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <ranges>

#include "jumpwise/refinement.hpp"

namespace jumpwise {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

double spacing_of(const std::vector<double>& x) {
  return (x.back() - x.front()) / static_cast<double>(x.size() - 1);
}

/// The blur's standard deviation, or a kernel's about its origin; at least the samples' spacing.
double resolution_of(const Result& estimate) {
  const double sample = spacing_of(estimate.fit.x);
  if (!estimate.model.instrument) return std::max(estimate.model.blur, sample);
  const Matrix& kernel = estimate.model.instrument->array;
  const int origin = std::max(kernel.rows, kernel.columns) / 2;
  double mass = 0;
  double moment = 0;
  for (const auto& [row, column, value] : kernel.entries) {
    mass += std::abs(value);
    moment += std::abs(value) * std::pow(row + column - origin, 2);
  }
  return sample * std::sqrt(std::max(moment / mass, 1.0));
}

/// Places along x, each with how far its window would reach if it had no neighbours.
class Places {
 public:
  explicit Places(const Result& estimate)
      : period_(estimate.model.boundary == Boundary::kPeriodic
                    ? spacing_of(estimate.x) * static_cast<double>(estimate.x.size())
                    : kNever) {}

  void add(double x, double reach) { reaches_.emplace(x, reach); }

  bool has_one_within(double x, double reach) const {
    const auto [before, after] = neighbours(x);
    return reaches_.contains(x) || std::min(x - before, after - x) < reach;
  }

  /// Neighbours share the stretch between them.
  std::vector<Edge> windows() const {
    std::vector<Edge> edges;
    for (const auto& [x, reach] : reaches_) {
      const auto [before, after] = neighbours(x);
      edges.push_back({x, x - std::min(reach, (x - before) / 2), x + std::min(reach, (after - x) / 2)});
    }
    return edges;
  }

 private:
  std::pair<double, double> neighbours(double x) const {
    if (reaches_.empty()) return {-kNever, kNever};
    const auto at = reaches_.lower_bound(x);
    const auto after = reaches_.upper_bound(x);
    return {at == reaches_.begin() ? reaches_.rbegin()->first - period_ : std::prev(at)->first,
            after == reaches_.end() ? reaches_.begin()->first + period_ : after->first};
  }

  double period_;
  std::map<double, double> reaches_;
};

struct Knot {
  double place = 0;  ///< In cells from the first node.
  double mean = 0;
  double mcse = 0;
};

/// Beyond the reported nodes u wraps around, is zero, or is taken to stay level.
Knot knot_at(const Result& estimate, double place) {
  const auto nodes = std::ssize(estimate.x);
  const Boundary boundary = estimate.model.boundary;
  const auto read = [&](const std::vector<double>& values) {
    const auto at = [&](std::int64_t node) {
      if (boundary == Boundary::kPeriodic) return values[(node % nodes + nodes) % nodes];
      const auto nearest = std::clamp<std::int64_t>(node, 0, nodes - 1);
      return boundary == Boundary::kZero && nearest != node ? 0 : values[nearest];
    };
    const auto left = static_cast<std::int64_t>(std::floor(place));
    return std::lerp(at(left), at(left + 1), place - std::floor(place));
  };
  return {place, read(estimate.u.mean), read(estimate.u.mcse)};
}

/// A window's ends, and the nodes between them.
std::vector<Knot> knots_in(const Result& estimate, const Edge& edge) {
  const double spacing = spacing_of(estimate.x);
  const double first = (edge.from - estimate.x.front()) / spacing;
  const double last = (edge.to - estimate.x.front()) / spacing;
  std::vector<Knot> knots = {knot_at(estimate, first)};
  while (knots.back().place < last)
    knots.push_back(knot_at(estimate, std::min(std::floor(knots.back().place) + 1, last)));
  return knots;
}

/// The cells on which the mean has made more than this share of its rise, if it is `errors` Monte Carlo
/// errors further on than it seems. Unlike a first crossing, this changes little with a little noise.
double cells_beyond(const std::vector<Knot>& knots, double share, double errors) {
  const double level = std::lerp(knots.front().mean, knots.back().mean, share);
  const double level_mcse = std::lerp(knots.front().mcse, knots.back().mcse, share);
  const double sign = knots.back().mean > knots.front().mean ? 1 : -1;
  const auto lead = [&](const Knot& knot) {
    return sign * (knot.mean - level) + errors * (knot.mcse + level_mcse);
  };
  double cells = 0;
  for (std::size_t k = 1; k < knots.size(); ++k) {
    const auto [least, most] = std::minmax({lead(knots[k - 1]), lead(knots[k])});
    if (most > 0) cells += (knots[k].place - knots[k - 1].place) * (least > 0 ? 1 : most / (most - least));
  }
  return cells;
}

}  // namespace

std::vector<Edge> follow_edges(std::span<const Result* const> estimates, std::span<const double> places) {
  const Result& coarsest = *estimates.front();
  // Wide enough for an edge that the prior does not sharpen at all, and for the coarsest grid's.
  const double least_reach = std::max(3 * resolution_of(coarsest), 2 * spacing_of(coarsest.x));
  Places followed(coarsest);
  for (const double x : places) followed.add(x, least_reach);
  if (!places.empty()) return followed.windows();

  // The finest grid tells a jump's place best. A coarser one adds those that the finer have lost.
  for (const Result* estimate : std::views::reverse(estimates)) {
    const Places finer = followed;
    for (const Jump& jump : estimate->jumps) {
      const double reach = std::max(least_reach, 3 * jump.x_sd);
      if (!finer.has_one_within(jump.x, reach)) followed.add(jump.x, reach);
    }
  }
  return followed.windows();
}

EdgeShape measure_edge(const Result& estimate, const Edge& edge) {
  // With 10% and 90%, ringing or a slope beside the edge would often count as part of it.
  constexpr double kFoot = 0.25;
  constexpr double kShoulder = 0.75;
  const std::vector<Knot> knots = knots_in(estimate, edge);
  const double rise = knots.back().mean - knots.front().mean;
  const double spacing = spacing_of(estimate.x);
  const auto width = [&](double errors) {
    return spacing * (cells_beyond(knots, kFoot, errors) - cells_beyond(knots, kShoulder, -errors));
  };
  const double value = rise == 0 ? (kShoulder - kFoot) * (edge.to - edge.from) : width(0);
  return {rise, {value, (width(1) - width(-1)) / 2}};
}

Width mean_width(std::span<const EdgeShape> shapes) {
  const double largest =
      std::ranges::max(shapes, {}, [](const EdgeShape& shape) { return std::abs(shape.rise); }).rise;
  Width sum;
  double weights = 0;
  for (const auto& [rise, width] : shapes) {
    const double weight = largest == 0 ? 1 : std::pow(rise / largest, 2);
    sum.value += weight * width.value;
    sum.error += weight * width.error;
    weights += weight;
  }
  return {sum.value / weights, sum.error / weights};
}

}  // namespace jumpwise

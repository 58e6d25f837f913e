#include "priors/wavelets.hpp"

#include <algorithm>
#include <bit>
#include <boost/math/filters/daubechies.hpp>
#include <cmath>

#include "jumpwise/kernels/atoms.hpp"

namespace jumpwise {
namespace {

int levels_of(int size) { return std::countr_zero(static_cast<unsigned>(size)); }

/// A function on the ring of nodes, from `first` on.
struct Function {
  int first = 0;
  std::vector<double> values{1};
};

/// The sum of a function's shifts by multiples of `step`, weighted by taps that are centred on the shifts 0
/// and 1.
Function combine(const Function& function, const std::vector<double>& taps, int step, int size) {
  const auto ring = static_cast<std::size_t>(size);
  const std::size_t length = function.values.size() + (taps.size() - 1) * step;
  Function sum{function.first - (static_cast<int>(taps.size()) / 2 - 1) * step,
               std::vector<double>(std::min(length, ring))};
  for (std::size_t tap = 0; tap < taps.size(); ++tap)
    for (std::size_t i = 0; i < function.values.size(); ++i)
      sum.values[(tap * step + i) % ring] += taps[tap] * function.values[i];
  return sum;
}

/// One level's functions on one axis, as columns.
struct Stage {
  Sparse scaling;
  Sparse wavelets;
};

Sparse shifts_of(const Function& function, int step, int size) {
  BandMatrix shifts(size);
  for (int shift = 0; shift < size; shift += step) shifts.add_column(function.first + shift, function.values);
  return make_sparse(shifts);
}

/// From coarse to fine. Levels coarser than the axis have its constant, and no wavelet.
std::vector<Stage> stages_of(int size, const std::vector<double>& filter, int levels) {
  std::vector<double> high_pass(filter.rbegin(), filter.rend());
  for (std::size_t tap = 1; tap < high_pass.size(); tap += 2) high_pass[tap] = -high_pass[tap];

  std::vector<Stage> stages(levels);
  Function scaling;
  for (int level = levels - 1, step = 1; level >= 0; --level, step *= 2) {
    if (step < size) {
      stages[level].wavelets = shifts_of(combine(scaling, high_pass, step, size), 2 * step, size);
      scaling = combine(scaling, filter, step, size);
    }
    stages[level].scaling = shifts_of(scaling, 2 * step, size);
  }
  return stages;
}

/// The subtrees of `depth` levels from level `top` down, several to a group.
void add_band(std::vector<AtomGroup>& groups, int top, int depth, bool shifted) {
  const int roots = 1 << top;
  const int together = std::min(roots, kernels::kBlockAtoms >> depth);
  for (int first = shifted ? together / 2 : 0; first < roots; first += together) {
    AtomGroup& group = groups.emplace_back();
    for (int below = depth - 1; below >= 0; --below)
      for (int k = first << below; k < (first + together) << below; ++k)
        group.push_back((roots << below) + k % (roots << below));
    if (top == 0) group.push_back(0);
  }
}

}  // namespace

std::vector<double> daubechies_filter(int vanishing_moments) {
  const auto find = [&]<int... Less>(std::integer_sequence<int, Less...>) {
    std::vector<double> taps;
    const auto take = [&](const auto& filter) {
      if (std::ssize(filter) == 2 * vanishing_moments) taps.assign(filter.begin(), filter.end());
    };
    (take(boost::math::filters::daubechies_scaling_filter<double, Less + 1>()), ...);
    return taps;
  };
  return find(std::make_integer_sequence<int, kMostVanishingMoments>());
}

WaveletBasis wavelet_basis(int rows, int columns, const std::vector<double>& filter) {
  const int levels = levels_of(std::max(rows, columns));
  const std::vector<Stage> down = stages_of(rows, filter, levels);
  const std::vector<Stage> across = stages_of(columns, filter, levels);
  const int size = rows * columns;
  std::vector<Sparse> parts{Sparse(Eigen::MatrixXd::Constant(1, size, 1 / std::sqrt(size)).sparseView())};
  WaveletBasis basis{.columns = {}, .levels = {0}};
  for (int level = 0; level < levels; ++level) {
    for (const auto& [vertical, horizontal] : {std::pair{&Stage::scaling, &Stage::wavelets},
                                               {&Stage::wavelets, &Stage::scaling},
                                               {&Stage::wavelets, &Stage::wavelets}}) {
      if ((down[level].*vertical).cols() * (across[level].*horizontal).cols() == 0) continue;
      parts.emplace_back(kronecker(down[level].*vertical, across[level].*horizontal).transpose());
      basis.levels.resize(basis.levels.size() + parts.back().rows(), level);
    }
  }
  basis.columns = stack(parts).transpose();
  return basis;
}

std::vector<std::vector<AtomGroup>> wavelet_groupings(int size) {
  constexpr int kDepth = 4;
  std::vector<std::vector<AtomGroup>> groupings;
  for (const bool shifted : {false, true}) {
    for (const int finest_depth : {kDepth, kDepth / 2}) {
      std::vector<AtomGroup>& groups = groupings.emplace_back();
      for (int end = levels_of(size), depth = finest_depth; end > 0; end -= depth, depth = kDepth) {
        if (end <= kDepth + 1) depth = end;  // the whole of what is left fits in one group
        add_band(groups, end - depth, depth, shifted);
      }
    }
  }
  return groupings;
}

}  // namespace jumpwise

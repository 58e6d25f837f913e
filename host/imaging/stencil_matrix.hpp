#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "imaging/view.hpp"
#include "jumpwise/kernels/stencils.hpp"

namespace jumpwise {

class Crew;

/// The host's copy of kernels::Stencils.
class StencilMatrix {
 public:
  /// With `repeats` it looks for columns that are shifts of earlier ones. `taps` is a guess at its size.
  explicit StencilMatrix(int rows = 0, bool repeats = false, std::size_t taps = 0);

  /// No datum may come twice. With `repeats` they must rise.
  void add_column(std::span<const Sighting> sightings);

  int rows() const { return rows_; }
  int columns() const { return static_cast<int>(stencils_.size()); }
  const std::vector<kernels::Stencil>& stencils() const { return stencils_; }
  const std::vector<kernels::Tap>& taps() const { return taps_; }
  std::span<const kernels::Tap> taps(const kernels::Stencil& stencil) const {
    return std::span(taps_).subspan(stencil.start, stencil.taps);
  }
  /// Counted in every column, however few are stored.
  double entries() const { return entries_; }
  /// Of all entries.
  double squared_norm() const;

  /// Calls visit(row, value) down a column.
  template <class Visit>
  void for_each_entry(int column, const Visit& visit) const {
    const kernels::Stencil stencil = stencils_[column];
    for (const kernels::Tap tap : taps(stencil)) visit(stencil.first + tap.offset, double{tap.weight});
  }

  /// A product is shared out in this many parts.
  int parts() const;
  /// A crew changes no bit of a product.
  std::vector<double> times(std::span<const double> x, Crew* crew = nullptr) const;
  std::vector<double> transposed_times(std::span<const double> y, Crew* crew = nullptr) const;
  std::vector<double> operator*(std::span<const double> x) const { return times(x); }

 private:
  /// What one part of the columns adds to the rows from `first` on.
  struct Share {
    int first = 0;
    std::vector<double> sums;
  };

  Share share_of(int part, std::span<const double> x) const;
  Share staggered_share_of(int part, std::span<const double> x) const;
  void for_each_part(Crew* crew, const std::function<void(int)>& work) const;
  /// Calls visit(stencil, first column, count) for each run of a part's columns that step down a row at a
  /// time.
  template <class Visit>
  void for_each_run(int part, const Visit& visit) const;

  int rows_;
  bool repeats_;
  double entries_ = 0;
  std::vector<kernels::Stencil> stencils_;
  std::vector<kernels::Tap> taps_;
  std::unordered_map<std::size_t, int> columns_by_hash_;
};

}  // namespace jumpwise

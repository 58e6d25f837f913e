#include "sampling/image_atoms.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "imaging/image_model.hpp"
#include "model/prior_terms.hpp"
#include "sampling/dictionary.hpp"

namespace jumpwise {
namespace {

using Entries = std::vector<Sighting>;

double squared_norm(const Entries& entries) {
  double sum = 0;
  for (const Sighting& entry : entries) sum += kernels::square(entry.weight);
  return sum;
}

/// Adds up sparse vectors, in a time that does not depend on their length.
class SparseSum {
 public:
  explicit SparseSum(Eigen::Index length) : sums_(length), listed_(length) {}

  void add(int index, double value) {
    if (std::exchange(listed_[index], 1) == 0) indices_.push_back(index);
    sums_[index] += value;
  }

  /// By rising index. The sum then starts again.
  Entries take() {
    std::ranges::sort(indices_);
    Entries entries;
    entries.reserve(indices_.size());
    for (const int index : indices_) {
      entries.push_back({index, std::exchange(sums_[index], 0)});
      listed_[index] = 0;
    }
    indices_.clear();
    return entries;
  }

 private:
  std::vector<double> sums_;
  std::vector<char> listed_;
  std::vector<int> indices_;
};

/// The places of a grid, tile by tile for the cache's sake. Within a tile each comes as far as it can from
/// those before (Bayer's order): red before black, which over-relaxation needs, and seldom on the same rays.
std::vector<int> scattered(int rows, int columns) {
  const int kBits = std::getenv("JB") ? std::atoi(std::getenv("JB")) : 4;
  const int kSide = 1 << kBits;
  std::vector<int> places;
  for (int top = 0; top < rows; top += kSide) {
    for (int left = 0; left < columns; left += kSide) {
      for (int turn = 0; turn < kSide * kSide; ++turn) {
        int row = top;
        int column = left;
        for (int bit = 0; bit < kBits; ++bit) {
          const int pair = turn >> (2 * (kBits - 1 - bit));
          row += (pair & 1) << bit;
          column += ((pair ^ pair >> 1) & 1) << bit;
        }
        if (row < rows && column < columns) places.push_back(row * columns + column);
      }
    }
  }
  return places;
}

class ImageAtomMaker {
 public:
  ImageAtomMaker(const Problem& problem, double gain, AtomTables& tables, StencilMatrix& regions)
      : problem_(problem),
        image_(*problem.image),
        raster_(image_.raster),
        terms_(*problem.prior.terms),
        odds_(kernels::square(gain)),
        tables_(tables),
        regions_(regions),
        response_(problem.rows()),
        effect_(terms_.matrix.rows()),
        loose_(problem.grid.size) {
    regions_ = StencilMatrix(problem.rows(), image_.view.local);
    list_terms(problem, tables);
  }

  ImageAtomLists finish() && {
    const bool wavelets = terms_.basis.size() > 0;
    // Wavelets swing both ways, so a bound stops them either way, and a support cuts them.
    const bool pixels_move = !wavelets || problem_.bounded() || raster_.masked();
    for (int node = 0; node < problem_.grid.size; ++node) add_pixel(node, pixels_move);
    for (const int pixel : scattered(raster_.down().size, raster_.across().size)) {
      const int node = raster_.node(pixel / raster_.across().size, pixel % raster_.across().size);
      if (node != Raster::kNoNode) lists_.pixels.push_back(node);
    }
    for (int column = static_cast<int>(terms_.basis.cols()) - 1; column >= 0; --column) add_wavelet(column);
    const int longest = std::max(raster_.down().size, raster_.across().size);
    for (int spacing = 2; pixels_move && spacing < 2 * longest; spacing *= 2) add_splines(spacing);
    return std::move(lists_);
  }

 private:
  /// Whether the prior holds a direction about as firmly as the data do, or more.
  bool is_loose(double squared_response, const Entries& effects) const {
    const double kLeeway = std::getenv("JL") ? std::atof(std::getenv("JL")) : 2;
    return odds_ * squared_response < kLeeway * squared_norm(effects);
  }

  void add_pixel(int node, bool moves) {
    const Entries shape{{node, 1}};
    const Entries effects = moves ? effects_of(shape) : Entries();
    store(shape, effects);
    loose_[node] = is_loose(4 * image_.matrix.stencils()[node].squared_norm, effects);
  }

  void add_wavelet(int column) {
    const auto entries_of = [&](const Sparse& matrix) {
      Entries entries;
      for (Sparse::InnerIterator entry(matrix, column); entry; ++entry)
        entries.push_back({entry.index(), entry.value()});
      return entries;
    };
    const Entries shape = entries_of(terms_.basis);
    if (!shape.empty()) add_region(shape, response_of(shape), entries_of(terms_.basis_terms));
  }

  /// Products of a spline down and a spline across, where the finer ones were loose.
  void add_splines(int spacing) {
    const int degree = std::max(problem_.prior.smoothness, 1);
    const Sparse down = splines(raster_.down(), spacing, degree);
    const Sparse across = splines(raster_.across(), spacing, degree);
    const auto columns = static_cast<int>(across.cols());
    std::vector<bool> still_loose(loose_.size());
    for (const int place : scattered(static_cast<int>(down.cols()), columns)) {
      const Entries shape = spline_shape(down, place / columns, across, place % columns);
      double looseness = 0;
      for (const auto& [node, height] : shape) looseness += loose_[node] ? height : -height;
      if (looseness <= 0) continue;
      const Entries response = response_of(shape);
      const Entries effects = effects_of(shape);
      if (!is_loose(squared_norm(response), effects)) continue;
      add_region(shape, response, effects);
      for (const Sighting& entry : shape) still_loose[entry.datum] = true;
    }
    loose_ = std::move(still_loose);
  }

  Entries spline_shape(const Sparse& down, int row, const Sparse& across, int column) const {
    Entries shape;
    for (Sparse::InnerIterator vertical(down, row); vertical; ++vertical)
      for (Sparse::InnerIterator horizontal(across, column); horizontal; ++horizontal)
        if (const int node = raster_.node(vertical.index(), horizontal.index()); node != Raster::kNoNode)
          shape.push_back({node, vertical.value() * horizontal.value()});
    return shape;
  }

  Entries response_of(const Entries& shape) {
    for (const Sighting& part : shape)
      image_.matrix.for_each_entry(part.datum,
                                   [&](int row, double value) { response_.add(row, part.weight * value); });
    return response_.take();
  }

  /// With both terms of any pair.
  Entries effects_of(const Entries& shape) {
    for (const auto& [node, height] : shape) {
      for (Sparse::InnerIterator entry(terms_.matrix, node); entry; ++entry) {
        effect_.add(entry.index(), height * entry.value());
        if (entry.index() < 2 * problem_.prior.pairs) effect_.add(entry.index() ^ 1, 0);
      }
    }
    return effect_.take();
  }

  void add_region(const Entries& shape, const Entries& response, const Entries& effects) {
    lists_.regions.push_back(tables_.shapes.lines());
    store(shape, effects);
    regions_.add_column(response);
  }

  void store(const Entries& shape, const Entries& effects) {
    for (const auto& [node, height] : shape) tables_.shapes.add(node, height);
    for (const auto& [term, effect] : effects) tables_.effects.add(term, effect);
    tables_.shapes.end_line();
    tables_.effects.end_line();
  }

  const Problem& problem_;
  const ImageModel& image_;
  const Raster& raster_;
  const PriorTerms& terms_;
  double odds_;  ///< The weight of a squared response, over that of a squared effect.
  AtomTables& tables_;
  StencilMatrix& regions_;
  SparseSum response_;
  SparseSum effect_;
  std::vector<bool> loose_;  ///< For each node, at the last spacing.
  ImageAtomLists lists_;
};

}  // namespace

ImageAtomLists make_image_atoms(const Problem& problem, double gain, AtomTables& tables,
                                StencilMatrix& regions) {
  return ImageAtomMaker(problem, gain, tables, regions).finish();
}

}  // namespace jumpwise

#include "sampling/image_atoms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "imaging/image_model.hpp"
#include "model/open_directions.hpp"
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
    for (int node = 0; node < problem_.grid.size; ++node) add_pixel(node);
    lists_.pixels.resize(problem_.grid.size);
    std::iota(lists_.pixels.begin(), lists_.pixels.end(), 0);
    for (int column = static_cast<int>(terms_.basis.cols()) - 1; column >= 0; --column) add_wavelet(column);
    const int longest = std::max(raster_.down().size, raster_.across().size);
    for (int spacing = 2; spacing < 2 * longest && std::ranges::count(loose_, true) > 0; spacing *= 2)
      add_splines(spacing);
    if (std::ranges::count(loose_, true) > 0) add_open_directions();
    return std::move(lists_);
  }

 private:
  /// Whether the prior holds a direction about as firmly as the data do, or more.
  bool is_loose(double squared_response, const Entries& effects) const {
    constexpr double kLeeway = 2;
    return odds_ * squared_response < kLeeway * squared_norm(effects);
  }

  void add_pixel(int node) {
    const Entries shape{{node, 1}};
    const Entries effects = pixels_move(problem_) ? effects_of(shape) : Entries();
    store(shape, effects);
    // The finest spline's response is some times as great as a pixel's, and its effects are about the same.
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
    add_unseen_part(shape);
  }

  /// The data pin a wavelet that reaches into the padding, and so would leave the padding only slow ways to
  /// move.
  void add_unseen_part(Entries shape) {
    const auto seen = [&](const Sighting& part) { return image_.matrix.stencils()[part.datum].taps > 0; };
    if (std::erase_if(shape, seen) == 0 || shape.empty()) return;
    Entries effects = effects_of(shape);
    const double rounding = 1e-24 * squared_norm(effects);
    std::erase_if(effects,
                  [&](const Sighting& effect) { return kernels::square(effect.weight) <= rounding; });
    if (!effects.empty()) add_region(shape, {}, effects);
  }

  /// Where even the widest splines are loose, the prior ties them together, and only these shift them all.
  void add_open_directions() {
    const Eigen::MatrixXd directions = open_directions(problem_);
    for (int column = 0; column < problem_.prior.flat; ++column) {
      Entries shape;
      for (int node = 0; node < problem_.grid.size; ++node) shape.push_back({node, directions(node, column)});
      add_region(shape, response_of(shape), {});
    }
  }

  /// Products of a spline down and a spline across, where the finer ones were loose.
  void add_splines(int spacing) {
    const int degree = std::max(problem_.prior.smoothness, 1);
    const Sparse down = splines(raster_.down(), spacing, degree);
    const Sparse across = splines(raster_.across(), spacing, degree);
    const auto columns = static_cast<int>(across.cols());
    // A response takes long to add up, so it is foreseen from how far those of the middle spline's pixels
    // agree.
    const Entries middle = spline_shape(down, static_cast<int>(down.cols()) / 2, across, columns / 2);
    const Entries response = response_of(middle);
    const double coherence =
        aligned_response(middle) > 0 ? squared_norm(response) / aligned_response(middle) : 1;
    std::vector<int> places;
    std::vector<bool> still_loose(loose_.size());
    for (int place = 0; place < down.cols() * columns; ++place) {
      const Entries shape = spline_shape(down, place / columns, across, place % columns);
      double looseness = 0;
      for (const auto& [node, height] : shape) looseness += loose_[node] ? height : -height;
      if (looseness <= 0 || !is_loose(coherence * aligned_response(shape), effects_of(shape))) continue;
      places.push_back(place);
      for (const Sighting& entry : shape) still_loose[entry.datum] = true;
    }
    loose_ = std::move(still_loose);

    // A large job goes without the finest, so that all levels together take under half the matrix's memory.
    const double most_entries = std::max(0.25 * image_.matrix.entries(), 1e7);
    if (static_cast<double>(places.size() * response.size()) > most_entries) return;
    for (const int place : places) {
      const Entries shape = spline_shape(down, place / columns, across, place % columns);
      add_region(shape, response_of(shape), effects_of(shape));
    }
  }

  /// The squared response, were all its pixels' parallel.
  double aligned_response(const Entries& shape) const {
    double length = 0;
    for (const auto& [node, height] : shape)
      length += height * std::sqrt(image_.matrix.stencils()[node].squared_norm);
    return length * length;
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

bool pixels_move(const Problem& problem) {
  return problem.prior.terms->basis.size() == 0 || problem.bounded() || problem.image->raster.masked();
}

PixelStiffness::PixelStiffness(const Problem& problem, const Parameters& parameters)
    : data(kernels::square(parameters.gain) * problem.squared_norm() / problem.grid.size),
      prior(problem.prior.terms->matrix.squaredNorm() / problem.grid.size) {}

ImageAtomLists make_image_atoms(const Problem& problem, double gain, AtomTables& tables,
                                StencilMatrix& regions) {
  return ImageAtomMaker(problem, gain, tables, regions).finish();
}

}  // namespace jumpwise

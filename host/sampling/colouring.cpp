#include "sampling/colouring.hpp"

#include <algorithm>

#include "model/band_matrix.hpp"

namespace jumpwise {
namespace {

using kernels::Block;
using kernels::Span;

/// The colours that have claimed each place on a ring. A place has few.
class Claims {
 public:
  explicit Claims(int size) : latest_(size, -1) {}

  /// Calls visit(colour) for each claim on the span.
  template <class Visit>
  void for_each(Span span, const Visit& visit) const {
    kernels::for_each_place(span, size(), [&](int place) {
      for (int claim = latest_[place]; claim >= 0; claim = claims_[claim].earlier)
        visit(claims_[claim].colour);
    });
  }

  void take(Span span, int colour) {
    kernels::for_each_place(span, size(), [&](int place) {
      claims_.push_back({colour, latest_[place]});
      latest_[place] = static_cast<int>(claims_.size()) - 1;
    });
  }

 private:
  struct Claim {
    int colour;
    int earlier;
  };

  int size() const { return static_cast<int>(latest_.size()); }

  std::vector<int> latest_;
  std::vector<Claim> claims_;
};

/// A seat is one share of the residual in one colour. On a fine grid a row has thousands.
class Seats {
 public:
  explicit Seats(int rows) : taken_(rows) {}

  bool vacant(Span rows, std::size_t seat) const {
    for (int i = 0; i < rows.count; ++i) {
      const std::vector<bool>& row = taken_[kernels::wrap(rows.first + i, size())];
      if (seat < row.size() && row[seat]) return false;
    }
    return true;
  }

  void take(Span rows, std::size_t seat) {
    kernels::for_each_place(rows, size(), [&](int row) {
      taken_[row].resize(std::max(taken_[row].size(), seat + 1));
      taken_[row][seat] = true;
    });
  }

 private:
  int size() const { return static_cast<int>(taken_.size()); }

  std::vector<std::vector<bool>> taken_;
};

}  // namespace

std::vector<std::vector<Block>> colour_blocks(const std::vector<Block>& blocks, const Sharing& sharing) {
  Claims cell_claims(sharing.nodes);
  Claims term_claims(sharing.terms);
  Seats seats(sharing.rows);
  std::vector<std::vector<Block>> colours;
  std::vector<const Block*> barred_to;  // for each colour, the last block that it does not suit
  Span last_rows;
  int vacancy = 0;  // every seat before it is taken on those rows, so that the search stays linear
  for (const Block& block : blocks) {
    // Two blocks share a difference exactly when they share a cell.
    const Span cells{modulo(block.nodes.first - sharing.reach, sharing.nodes),
                     std::min(block.nodes.count + sharing.reach, sharing.nodes)};
    const std::vector<Span> terms =
        sharing.effects ? sharing.effects->spans(block.lines) : std::vector<Span>();
    barred_to.resize(colours.size() + 1);
    const auto bar = [&](int colour) { barred_to[colour] = &block; };
    cell_claims.for_each(cells, bar);
    for (const Span span : terms) term_claims.for_each(span, bar);

    if (block.rows.first != last_rows.first || block.rows.count != last_rows.count) vacancy = 0;
    last_rows = block.rows;
    while (!seats.vacant(block.rows, vacancy)) ++vacancy;
    int seat = vacancy;
    while (!seats.vacant(block.rows, seat) || barred_to[seat / sharing.shares] == &block) ++seat;

    const int colour = seat / sharing.shares;
    seats.take(block.rows, seat);
    cell_claims.take(cells, colour);
    for (const Span span : terms) term_claims.take(span, colour);
    colours.resize(std::max<std::size_t>(colours.size(), colour + 1));
    Block& seated = colours[colour].emplace_back(block);
    seated.shares = sharing.shares;
    seated.share = seat % sharing.shares;
  }
  return colours;
}

}  // namespace jumpwise

// The Gaussian that the data and the rest of a window put on some of its cells' differences d:
//
//   energy = d' M d / 2 + pull' d + (gap - tie' d)' slack^-1 (gap - tie' d) / 2
//
// The last term holds the window's far end in place, by one tie for each order of the differences. The cells'
// own weights are not in the form: a weight is added when its cell is integrated out, and never subtracted,
// which is what single precision needs.
#pragma once

#include "jumpwise/kernels/lanes.hpp"
#include "jumpwise/kernels/metropolis.hpp"

namespace jumpwise::kernels {

JUMPWISE_INLINE constexpr int triangle(int n) { return n * (n + 1) / 2; }

/// Where entry (p, q) of a symmetric matrix lies in its packed lower triangle.
JUMPWISE_INLINE int packed_index(int p, int q) { return triangle(greatest(p, q)) + least(p, q); }

template <int Size>
inline constexpr int kTriangle = triangle(Size);  // nvcc 13.0 crashes on the call in a default argument

/// One number for each tie.
template <class Lane, int Ties>
struct Tied {
  Lane at[Ties];

  JUMPWISE_INLINE void add(const Lane& times, const Tied& other) {
    for (int t = 0; t < Ties; ++t) at[t] += times * other.at[t];
  }

  JUMPWISE_INLINE Tied times(const Lane& factor) const {
    Tied result;
    for (int t = 0; t < Ties; ++t) result.at[t] = factor * at[t];
    return result;
  }

  JUMPWISE_INLINE Lane dot(const Tied& other) const {
    Lane sum = at[0] * other.at[0];
    for (int t = 1; t < Ties; ++t) sum += at[t] * other.at[t];
    return sum;
  }
};

/// The covariance of the gaps that the cells integrated out so far can take up.
template <class Lane, int Ties>
struct Slack {
  static_assert(Ties == 1 || Ties == 2);
  Lane packed[kTriangle<Ties>];

  JUMPWISE_INLINE void add(const Tied<Lane, Ties>& a, const Tied<Lane, Ties>& parallel_to_a) {
    for (int t = 0; t < Ties; ++t)
      for (int s = 0; s <= t; ++s) packed[triangle(t) + s] += a.at[t] * parallel_to_a.at[s];
  }

  JUMPWISE_INLINE Lane inverse_determinant() const {
    if constexpr (Ties == 1)
      return RealOf<Lane>(1) / packed[0];
    else
      return RealOf<Lane>(1) / (packed[0] * packed[2] - square(packed[1]));
  }

  /// The force that closes a gap, times the determinant.
  JUMPWISE_INLINE Tied<Lane, Ties> adjugate_times(const Tied<Lane, Ties>& gap) const {
    if constexpr (Ties == 1)
      return gap;
    else
      return {{packed[2] * gap.at[0] - packed[1] * gap.at[1], packed[0] * gap.at[1] - packed[1] * gap.at[0]}};
  }
};

/// `Matrix` holds the packed M: an array of lanes, or a pointer to numbers that all chains share.
template <class Lane, int Size, int Ties, class Matrix = Lane[kTriangle<Size>]>
struct Form {
  Matrix matrix;
  Lane rounding[Size];  ///< In each entry of its diagonal, as it was before any elimination.
  Lane pull[Size];
  Tied<Lane, Ties> tie[Size];
  Tied<Lane, Ties> gap;
  Slack<Lane, Ties> slack;

  JUMPWISE_INLINE Lane at(int p, int q) const { return matrix[packed_index(p, q)]; }

  /// Cell p's precision, from what elimination has `left` of its diagonal. Where the data cannot tell cells
  /// apart that is only rounding, and dividing by less than the rounding would make it grow from cell to
  /// cell.
  JUMPWISE_INLINE Lane precision(int p, const Lane& left, const Lane& weight) const {
    return fmax(left + weight, rounding[p]);
  }

  /// Completes a form of `size` cells whose `pull` is the gradient at the first cells' present differences.
  JUMPWISE_INLINE void expand_about_zero(const Lane* differences, int cells, int size) {
    constexpr RealOf<Lane> kRounding = sizeof(RealOf<Lane>) == sizeof(float) ? 3e-7 : 1e-15;
    for (int p = 0; p < size; ++p) rounding[p] = kRounding * at(p, p);
    JUMPWISE_NO_UNROLL
    for (int p = 0; p < cells; ++p) {
      const Lane difference = differences[p];
      const auto* row = matrix + triangle(p);
      Lane sum = row[p] * difference;
      for (int q = 0; q < p; ++q) {
        sum += row[q] * differences[q];
        pull[q] -= row[q] * difference;
      }
      pull[p] -= sum;
    }
  }
};

/// Integrates `Gone` cells out of a form and leaves `Kept`, by a block step of Cholesky's method. It keeps
/// the factor, to draw the cells that are gone once the kept ones are known.
template <class Lane, int Gone, int Kept, int Ties>
class Elimination {
  using Real = RealOf<Lane>;
  using Tie = Tied<Lane, Ties>;

 public:
  /// gone(e) and kept(k) number the form's cells; `weights` are those of all its cells.
  template <class Source, class GoneIndex, class KeptIndex>
  JUMPWISE_INLINE void reduce(const Source& form, const Lane* weights, const GoneIndex& gone,
                              const KeptIndex& kept, Form<Lane, Kept, Ties>& rest) {
    factorise(form, weights, gone);
    Tie gap = form.gap;
    Slack<Lane, Ties> slack = form.slack;
    JUMPWISE_UNROLL
    for (int e = 0; e < Gone; ++e) {
      pull_[e] = solved(form.pull[gone(e)], e, pull_);
      tie_[e] = less_ties(form.tie[gone(e)], factor_ + triangle(e), e).times(factor_[triangle(e) + e]);
      gap.add(pull_[e], tie_[e]);
      slack.add(tie_[e], tie_[e]);
    }
    rest.gap = gap;
    rest.slack = slack;

    const auto keep = [&](int k) {
      Lane column[Gone];
      JUMPWISE_UNROLL
      for (int e = 0; e < Gone; ++e)
        coupling_[k][e] = column[e] = solved(form.at(kept(k), gone(e)), e, column);
      rest.rounding[k] = form.rounding[kept(k)];
      rest.pull[k] = less_dot(form.pull[kept(k)], column, pull_);
      rest.tie[k] = less_ties(form.tie[kept(k)], column, Gone);
      for (int p = 0; p <= k; ++p)
        rest.matrix[triangle(k) + p] = less_dot(form.at(kept(k), kept(p)), column, coupling_[p]);
    };
    if constexpr (Kept <= 4) {
      JUMPWISE_UNROLL
      for (int k = 0; k < Kept; ++k) keep(k);
    } else {
      JUMPWISE_NO_UNROLL
      for (int k = 0; k < Kept; ++k) keep(k);
    }
  }

  /// What standard normal `noise` on the cells that are gone uses up of the gap.
  JUMPWISE_INLINE Tie gap_after(const Tie& gap, const Lane* noise) const {
    return less_ties(gap, noise, Gone);
  }

  /// Turns that noise into their increments, given the kept cells' and the force that closes the gap.
  JUMPWISE_INLINE void draw(Lane* noise, const Lane* kept, const Tie& force) const {
    JUMPWISE_UNROLL
    for (int e = Gone - 1; e >= 0; --e) {
      Lane x = noise[e] - pull_[e] + force.dot(tie_[e]);
      for (int k = 0; k < Kept; ++k) x -= coupling_[k][e] * kept[k];
      JUMPWISE_UNROLL
      for (int f = Gone - 1; f > e; --f) x -= factor_[triangle(f) + e] * noise[f];
      noise[e] = x * factor_[triangle(e) + e];
    }
  }

 private:
  template <class Source, class GoneIndex>
  JUMPWISE_INLINE void factorise(const Source& form, const Lane* weights, const GoneIndex& gone) {
    JUMPWISE_UNROLL
    for (int e = 0; e < Gone; ++e) {
      Lane* row = factor_ + triangle(e);
      Lane pivot = form.at(gone(e), gone(e));
      JUMPWISE_UNROLL
      for (int f = 0; f < e; ++f) {
        row[f] = solved(form.at(gone(e), gone(f)), f, row);
        pivot -= square(row[f]);
      }
      row[e] = Real(1) / sqrt(form.precision(gone(e), pivot, weights[gone(e)]));
    }
  }

  /// Entry e of a forward substitution, given those before it.
  JUMPWISE_INLINE Lane solved(Lane entry, int e, const Lane* before) const {
    JUMPWISE_UNROLL
    for (int f = 0; f < e; ++f) entry -= factor_[triangle(e) + f] * before[f];
    return entry * factor_[triangle(e) + e];
  }

  JUMPWISE_INLINE static Lane less_dot(Lane start, const Lane* a, const Lane* b) {
    JUMPWISE_UNROLL
    for (int e = 0; e < Gone; ++e) start -= a[e] * b[e];
    return start;
  }

  JUMPWISE_INLINE Tie less_ties(Tie start, const Lane* shares, int count) const {
    JUMPWISE_UNROLL
    for (int e = 0; e < count; ++e) start.add(-shares[e], tie_[e]);
    return start;
  }

  Lane factor_[triangle(Gone)];  ///< Lower triangular, with the diagonal inverted.
  Lane coupling_[Kept][Gone];
  Lane pull_[Gone];
  Tie tie_[Gone];
};

/// The likelihood of two weights, with u integrated out.
template <class Lane, int Ties>
JUMPWISE_INLINE Evidence<Lane> evidence(const Form<Lane, 2, Ties>& form, const Lane& weight0,
                                        const Lane& weight1) {
  using Real = RealOf<Lane>;
  const Lane variance0 = Real(1) / form.precision(0, form.matrix[0], weight0);
  const Lane share = form.matrix[1] * variance0;
  const Lane variance1 = Real(1) / form.precision(1, form.matrix[2] - share * form.matrix[1], weight1);
  Tied<Lane, Ties> tie1 = form.tie[1];
  tie1.add(-share, form.tie[0]);
  const Lane pull1 = form.pull[1] - share * form.pull[0];
  const Lane shift0 = form.pull[0] * variance0;
  const Lane shift1 = pull1 * variance1;
  Tied<Lane, Ties> gap = form.gap;
  gap.add(shift0, form.tie[0]);
  gap.add(shift1, tie1);
  Slack<Lane, Ties> slack = form.slack;
  slack.add(form.tie[0], form.tie[0].times(variance0));
  slack.add(tie1, tie1.times(variance1));
  const Lane tension = slack.inverse_determinant();
  return {(weight0 * variance0) * (weight1 * variance1) * tension,
          form.pull[0] * shift0 + pull1 * shift1 - gap.dot(slack.adjugate_times(gap)) * tension};
}

/// Draws the last two differences in place of their noise, and returns the force that closes the gap. `spent`
/// is what the noise of all the other cells has added to the gap.
template <class Lane, int Ties>
JUMPWISE_INLINE Tied<Lane, Ties> draw_pair(const Form<Lane, 2, Ties>& form, const Lane* weights,
                                           const Tied<Lane, Ties>& spent, Lane* noise) {
  Elimination<Lane, 1, 1, Ties> first;
  Form<Lane, 1, Ties> last;
  first.reduce(form, weights, [](int) { return 0; }, [](int) { return 1; }, last);
  const Lane variance = RealOf<Lane>(1) / last.precision(0, last.matrix[0], weights[1]);
  const Lane free = noise[1] * sqrt(variance) - last.pull[0] * variance;
  last.gap.add(Lane(1), spent);
  last.gap.add(-free, last.tie[0]);
  last.slack.add(last.tie[0], last.tie[0].times(variance));
  const Tied<Lane, Ties> force =
      last.slack.adjugate_times(first.gap_after(last.gap, noise)).times(last.slack.inverse_determinant());
  noise[1] = free + force.dot(last.tie[0]) * variance;
  first.draw(noise, noise + 1, force);
  return force;
}

}  // namespace jumpwise::kernels

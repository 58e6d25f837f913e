#include "image_scores.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "files/statistics.hpp"

namespace jumpwise::bench {
namespace {

std::span<const double> row_of(const Signal& image, int row) {
  return std::span(image.values).subspan(static_cast<std::size_t>(row) * image.columns, image.columns);
}

Signal stretch_rows(const Signal& image, int columns) {
  Signal wide{.x = {}, .values = {}, .columns = columns};
  const int last = image.columns - 1;
  for (int row = 0; row < image.rows(); ++row) {
    const auto line = row_of(image, row);
    for (int column = 0; column < columns; ++column) {
      const double place = std::clamp<double>((column + 0.5) * image.columns / columns - 0.5, 0, last);
      const int left = static_cast<int>(place);
      wide.values.push_back(std::lerp(line[left], line[std::min(left + 1, last)], place - left));
    }
  }
  return wide;
}

double share_of(const Labels& labels) {
  return static_cast<double>(std::count(labels.begin(), labels.end(), true)) /
         static_cast<double>(labels.size());
}

template <typename Rule>
Labels combine(const Labels& a, const Labels& b, Rule rule) {
  Labels both(a.size());
  std::transform(a.begin(), a.end(), b.begin(), both.begin(), rule);
  return both;
}

/// Where the line first comes to this share of the way from its first value to its last.
double crossing(std::span<const double> line, double share) {
  const auto risen = [&](std::size_t i) { return (line[i] - line.front()) / (line.back() - line.front()); };
  std::size_t i = 1;
  while (risen(i) < share) ++i;
  return static_cast<double>(i) - (risen(i) - share) / (risen(i) - risen(i - 1));
}

}  // namespace

std::vector<double> enlarge(const Signal& image, ImageSize size) {
  return stretch_rows(transposed(stretch_rows(transposed(image), size.rows)), size.columns).values;
}

Signal transposed(const Signal& image) {
  Signal turned{.x = {}, .values = {}, .columns = image.rows()};
  for (int column = 0; column < image.columns; ++column)
    for (int row = 0; row < image.rows(); ++row) turned.values.push_back(row_of(image, row)[column]);
  return turned;
}

double rms_in_circle(std::span<const double> pixels, int side) {
  const double middle = (side - 1) / 2.0;
  std::vector<double> inside;
  for (int row = 0; row < side; ++row)
    for (int column = 0; column < side; ++column)
      if (std::hypot(row - middle, column - middle) <= middle) inside.push_back(pixels[row * side + column]);
  return root_mean_square(inside);
}

Labels above(std::span<const double> values, double cut) {
  Labels labels;
  for (const double value : values) labels.push_back(value > cut);
  return labels;
}

Labels disagreement(const Labels& a, const Labels& b) { return combine(a, b, std::not_equal_to()); }

double share_among(const Labels& labels, const Labels& among) {
  return share_of(combine(labels, among, std::logical_and())) / share_of(among);
}

double matthews_correlation(const Labels& a, const Labels& b) {
  const double p = share_of(a);
  const double q = share_of(b);
  return (share_of(combine(a, b, std::logical_and())) - p * q) / std::sqrt(p * (1 - p) * q * (1 - q));
}

std::vector<BarEdge> find_bar_edges(const Signal& image, int least_width) {
  std::vector<BarEdge> edges;
  for (int row = 0; row < image.rows(); ++row) {
    const auto line = row_of(image, row);
    const Labels light = above(line, std::reduce(line.begin(), line.end()) / image.columns);
    std::vector<int> starts;
    for (int column = 1; column < image.columns; ++column)
      if (light[column] != light[column - 1]) starts.push_back(column);
    for (std::size_t k = 1; k + 1 < starts.size(); ++k) {
      if (std::min(starts[k] - starts[k - 1], starts[k + 1] - starts[k]) >= least_width)
        edges.push_back(
            {row, std::midpoint(starts[k - 1], starts[k]), std::midpoint(starts[k], starts[k + 1])});
    }
  }
  return edges;
}

std::vector<double> edge_widths(const Signal& image, std::span<const BarEdge> edges) {
  std::vector<double> widths;
  for (const BarEdge& edge : edges) {
    const auto line = row_of(image, edge.row).subspan(edge.from, edge.to - edge.from + 1);
    if (line.front() != line.back()) widths.push_back(crossing(line, 0.9) - crossing(line, 0.1));
  }
  return widths;
}

double stray(const Signal& image, int from, int to) {
  constexpr int kStep = 4;
  const int last = image.rows() - 1;
  std::vector<double> each_row;
  for (int depth = from; depth < to; ++depth) {
    for (const auto& [row, inner] : {std::pair{depth, depth + kStep}, {last - depth, last - depth - kStep}})
      each_row.push_back(root_mean_square(differences(row_of(image, row), row_of(image, inner))));
  }
  return root_mean_square(each_row);
}

}  // namespace jumpwise::bench

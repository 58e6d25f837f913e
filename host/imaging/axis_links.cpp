#include "imaging/axis_links.hpp"

#include <algorithm>
#include <utility>

#include "model/band_matrix.hpp"

namespace jumpwise {

void AxisLinks::add(int pixel, Link link) {
  if (axis_.wraps) {
    pixel = modulo(pixel, axis_.pixels);
    link.datum = modulo(link.datum, axis_.data);
  }
  if (holds(pixel) && link.datum >= 0 && link.datum < axis_.data)
    links_[pixel + axis_.margin].push_back(link);
}

void AxisLinks::sort() {
  for (std::vector<Link>& links : links_)
    std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.datum, link.key); });
}

}  // namespace jumpwise

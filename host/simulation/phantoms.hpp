#pragma once

#include <span>
#include <string_view>

namespace jumpwise {

struct Phantom {
  std::string_view name;
  /// x points right and y up. Values are from 0 to 1, and 0 outside the unit disc.
  double (*at)(double x, double y);
};

std::span<const Phantom> phantoms();

}  // namespace jumpwise

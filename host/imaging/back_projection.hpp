#pragma once

#include <vector>

#include "imaging/view.hpp"

namespace jumpwise {

/// Filtered back-projection onto the view's pixels, row by row and with its margin, whatever its support. The
/// scan is as make_view() resolved it.
std::vector<double> back_project(const Signal& data, const Scan& scan, const View& view);

}  // namespace jumpwise

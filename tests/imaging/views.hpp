// What the tests of views share.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "imaging/view.hpp"
#include "jumpwise/errors.hpp"

namespace jumpwise::testing {

using Pixels = std::function<double(int row, int column)>;

std::vector<Sighting> column_of(const View& view, int row, int column);

/// The data of an image, margin included. Expects every column to rise, and nothing beyond the margin.
std::vector<double> measure(const View& view, int data, const Pixels& image);

/// Irregular values from 0 to 1.
double speckle(int row, int column);

Matrix matrix_of(ImageSize size, const Pixels& entry);

/// So many from `first`, with `last` left out.
std::vector<double> angles(double first, double last, int count);

ModelOptions scanned(Scan scan, std::optional<ImageSize> shape = {});

inline Scan scan_of(const ModelOptions& options) { return options.scan.value_or(Scan()); }

double rms_difference(std::span<const double> one, std::span<const double> other);

inline auto refuses(const std::string& words) {
  return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words));
}

}  // namespace jumpwise::testing

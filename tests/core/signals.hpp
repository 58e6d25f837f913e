// Test data, made without the product's own operators.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>

#include "jumpwise/sample.hpp"
#include "support/runs.hpp"

namespace jumpwise::testing {

/// A function on [0, 1], which goes on beyond both ends.
using Shape = std::function<double(double)>;

/// Four steps, at 0.2, 0.35, 0.6 and 0.8.
double steps(double t);

struct Recording {
  int samples = 200;
  double blur = 0;  ///< In samples.
  double noise = 0.05;
  double correlation = 0;
  std::uint32_t seed = 1;
};

/// At x = 0, 1, 2, ...
Signal measure(const Shape& shape, const Recording& recording);

ModelOptions blurred_by(double blur);
/// Options as on the command line, such as "--prior tv --scale 0.1".
ModelOptions options(const std::string& words);
Instrument psf(const std::vector<double>& taps);
Instrument matrix_of(int rows, int columns, const std::function<double(int, int)>& entry);

/// A test's name from its options.
std::string name_of(const ::testing::TestParamInfo<const char*>& test);

}  // namespace jumpwise::testing

#include "core/signals.hpp"

#include <cmath>
#include <random>
#include <sstream>

#include "support/reference_case.hpp"

namespace jumpwise::testing {

double steps(double t) {
  if (t < 0.2) return 0;
  if (t < 0.35) return 1;
  if (t < 0.6) return 0.3;
  return t < 0.8 ? 1.5 : 0.7;
}

Signal measure(const Shape& shape, const Recording& recording) {
  constexpr int kPoints = 300;  // on each side, out to six standard deviations
  std::mt19937 random(recording.seed);
  std::normal_distribution<double> normal;
  const double rho = recording.correlation;
  double error = normal(random);
  Signal signal;
  for (int i = 0; i < recording.samples; ++i) {
    double sum = 0;
    double mass = 0;
    for (int point = -kPoints; point < kPoints; ++point) {
      const double z = 6 * (point + 0.5) / kPoints;
      sum += std::exp(-z * z / 2) * shape((i + 0.5 + z * recording.blur) / recording.samples);
      mass += std::exp(-z * z / 2);
    }
    error = rho * error + std::sqrt(1 - rho * rho) * normal(random);
    signal.x.push_back(i);
    signal.values.push_back(sum / mass + recording.noise * error);
  }
  return signal;
}

ModelOptions blurred_by(double blur) {
  ModelOptions model;
  model.blur = blur;
  return model;
}

ModelOptions options(const std::string& words) {
  std::istringstream stream(words);
  return read_options(stream);
}

Instrument psf(const std::vector<double>& taps) {
  return {"psf", matrix_of(static_cast<int>(taps.size()), 1, [&](int row, int /*column*/) {
                   return taps[row];
                 }).array};
}

Instrument matrix_of(int rows, int columns, const std::function<double(int, int)>& entry) {
  Matrix matrix{rows, columns, {}};
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      if (const double value = entry(row, column); value != 0) matrix.entries.push_back({row, column, value});
  return {"matrix", matrix};
}

std::string name_of(const ::testing::TestParamInfo<const char*>& test) {
  std::string name;
  for (const char letter : std::string(test.param))
    if (std::isalnum(letter) != 0)
      name += letter;
    else if (!name.empty() && name.back() != '_')
      name += '_';
  return name;
}

}  // namespace jumpwise::testing

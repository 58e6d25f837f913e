#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "jumpwise/result.hpp"

// What the files and the report derive from a result. Values that are not finite are left out, and a figure
// with nothing left to go on is NaN.
namespace jumpwise {

/// One number from each record, by a member or a function.
template <typename Record, typename Pick>
std::vector<double> each(const std::vector<Record>& records, Pick pick) {
  std::vector<double> values;
  values.reserve(records.size());
  for (const Record& record : records) values.push_back(static_cast<double>(std::invoke(pick, record)));
  return values;
}

/// Each of `a` less its like in `b`.
std::vector<double> differences(std::span<const double> a, std::span<const double> b);

/// Data minus prediction.
std::vector<double> residuals(const Fit& fit);

/// The same, in each datum's noise standard deviations.
std::vector<double> standardised_residuals(const Fit& fit);

/// Their rms: near 1, or a little under, where the model suits the data.
double misfit(const Fit& fit);

/// The Monte Carlo error in posterior standard deviations; 0 at a node that cannot move.
std::vector<double> relative_mcse(const FieldEstimate& field);

double root_mean_square(std::span<const double> values);

/// The share of values that lie within `limit` of zero.
double share_within(std::span<const double> values, double limit);

std::int64_t count_finite(std::span<const double> values);

struct TruthScore {
  double rms_error = 0;
  std::optional<double>
      coverage;  ///< The share of nodes whose 95% interval holds the truth; a mode has none.
};

// `truth` has a value for each node.
TruthScore score_against(std::span<const double> truth, const Result& result);
TruthScore score_against(std::span<const double> truth, const Mode& mode);

}  // namespace jumpwise

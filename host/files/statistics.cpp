#include "files/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jumpwise {

std::vector<double> differences(std::span<const double> a, std::span<const double> b) {
  std::vector<double> values(a.size());
  std::ranges::transform(a, b, values.begin(), std::minus());
  return values;
}

std::vector<double> residuals(const Fit& fit) { return differences(fit.data, fit.predicted); }

std::vector<double> standardised_residuals(const Fit& fit) {
  std::vector<double> values = residuals(fit);
  std::ranges::transform(values, fit.sd, values.begin(), std::divides());
  return values;
}

double misfit(const Fit& fit) { return root_mean_square(standardised_residuals(fit)); }

std::vector<double> relative_mcse(const FieldEstimate& field) {
  std::vector<double> ratios(field.mcse.size());
  std::ranges::transform(field.mcse, field.sd, ratios.begin(),
                         [](double mcse, double sd) { return sd == 0 ? 0 : mcse / sd; });
  return ratios;
}

double root_mean_square(std::span<const double> values) {
  // The squares of tiny or huge units would vanish or overflow.
  double unit = std::numeric_limits<double>::min();
  for (const double value : values) unit = std::max(unit, std::isfinite(value) ? std::abs(value) : 0);
  double sum = 0;
  for (const double value : values) sum += std::isfinite(value) ? (value / unit) * (value / unit) : 0;
  return unit * std::sqrt(sum / static_cast<double>(count_finite(values)));
}

double share_within(std::span<const double> values, double limit) {
  const auto within = std::ranges::count_if(values, [&](double value) { return std::abs(value) <= limit; });
  return static_cast<double>(within) / static_cast<double>(count_finite(values));
}

std::int64_t count_finite(std::span<const double> values) {
  return std::ranges::count_if(values, [](double value) { return std::isfinite(value); });
}

TruthScore score_against(std::span<const double> truth, const Result& result) {
  const std::vector<double> errors = differences(truth, result.u.mean);
  double covered = 0;
  double tested = 0;
  for (std::size_t j = 0; j < truth.size(); ++j) {
    // A pixel that is rightly held at 0 would flatter the band.
    if (!std::isfinite(errors[j]) || (errors[j] == 0 && result.u.sd[j] == 0)) continue;
    ++tested;
    if (result.u_lo[j] <= truth[j] && truth[j] <= result.u_hi[j]) ++covered;
  }
  return {root_mean_square(errors), covered / tested};
}

TruthScore score_against(std::span<const double> truth, const Mode& mode) {
  return {root_mean_square(differences(truth, mode.u)), std::nullopt};
}

}  // namespace jumpwise

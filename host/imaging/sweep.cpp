#include "imaging/sweep.hpp"

#include <algorithm>
#include <cmath>

namespace jumpwise {

Sweep::Sweep(std::span<const double> angles, double period) : period_(period) {
  for (int view = 0; const double angle : angles) stops_.push_back({std::remainder(angle, period), view++});
  std::ranges::sort(stops_, {}, &Stop::angle);
  std::vector<double> gaps{period - span()};
  for (std::size_t i = 1; i < stops_.size(); ++i) gaps.push_back(stops_[i].angle - stops_[i - 1].angle);
  const auto first = stops_.begin() + (std::ranges::max_element(gaps) - gaps.begin());
  for (Stop& stop : std::span(stops_.begin(), first)) stop.angle += period;
  std::ranges::rotate(stops_, first);

  std::erase_if(gaps, [](double gap) { return gap < 1e-6; });
  if (gaps.size() < 2) return;
  std::ranges::sort(gaps, std::greater{});
  step_ = span() / static_cast<double>(gaps.size() - 1);
  closed_ = gaps[0] <= 2.01 * gaps[1] && gaps[0] < 179;
}

double Sweep::nearest_turn(double angle) const {
  const double middle = stops_.front().angle + span() / 2;
  return middle + std::remainder(angle - middle, period_);
}

std::vector<double> Sweep::shares() const {
  const double outer_gap = closed_ || step_ == 0 ? period_ - span() : step_;
  std::vector<double> shares(stops_.size());
  for (std::size_t i = 0; i < stops_.size(); ++i) {
    const Stop& next = stops_[(i + 1) % stops_.size()];
    const double gap = i + 1 < stops_.size() ? next.angle - stops_[i].angle : outer_gap;
    shares[stops_[i].view] += gap / 2;
    shares[next.view] += gap / 2;
  }
  return shares;
}

}  // namespace jumpwise

#include "jumpwise/catalogue.hpp"

#include <algorithm>
#include <array>

#include "instruments/kind.hpp"
#include "model/registry.hpp"
#include "model/require.hpp"
#include "priors/kind.hpp"

namespace jumpwise {
namespace {

constexpr auto kPriorOptions = std::to_array<PriorOption>({
    {"epsilon", "EPS", "Smaller makes edges sharper [0.128 / samples]", &ModelOptions::epsilon},
    {"q", "Q", "Helin's exponent, above 1 [inf]", &ModelOptions::q},
    {"v-scale", "S", "The edge field's scale [1]", &ModelOptions::v_scale},
    {"order", "P", "The order of the differences [1]", &ModelOptions::order},
    {"isotropic", "", "Treat an image's edges alike in all directions", &ModelOptions::isotropic},
    {"length", "L", "The correlation length, in units of x [from the data]", &ModelOptions::length},
    {"mean", "M", "The level that u returns to [from the data]", &ModelOptions::mean},
    {"wavelet", "haar|dbN", "The wavelets [haar]", &ModelOptions::wavelet},
    {"smoothness", "T", "The Besov space's smoothness [1]", &ModelOptions::smoothness},
    {"p", "P", "The power of the coefficients, 1 or more [1]", &ModelOptions::p},
});

template <class Kind>
auto list() {
  std::vector<decltype(Kind::info)> infos;
  for (const Kind& kind : registered<Kind>()) infos.push_back(kind.info);
  return infos;
}

template <class Kind>
const Kind& find(std::string_view name, std::string_view what) {
  std::string names;
  for (const Kind& kind : registered<Kind>()) {
    if (kind.info.name == name) return kind;
    names.append(names.empty() ? "" : ", ").append(kind.info.name);
  }
  throw InputError(fmt::format("{} must be one of {}", what, names));
}

}  // namespace

std::span<const PriorOption> list_prior_options() { return kPriorOptions; }
std::vector<PriorInfo> list_priors() { return list<PriorKind>(); }
std::vector<InstrumentInfo> list_instruments() { return list<InstrumentKind>(); }

const PriorKind& prior_kind(std::string_view name) { return find<PriorKind>(name, "--prior"); }
const InstrumentKind& instrument_kind(std::string_view name) {
  return find<InstrumentKind>(name, "the instrument");
}
PriorInfo find_prior(std::string_view name) { return prior_kind(name).info; }

}  // namespace jumpwise

#include "api/job_size.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "imaging/view.hpp"
#include "instruments/kind.hpp"
#include "model/require.hpp"
#include "model/signal_facts.hpp"
#include "priors/kind.hpp"
#include "sampling/diagnostics.hpp"

namespace jumpwise {
namespace {

/// The instrument's array, if that is the forward matrix itself.
const Matrix* matrix_of(const ModelOptions& model) {
  if (!model.instrument || instrument_kind(model.instrument->name).info.takes_vector) return nullptr;
  return &model.instrument->array;
}

double reach_of(const Signal& signal, const ModelOptions& model) {
  constexpr double kWidths = 5.5;
  if (model.instrument) return instrument_kind(model.instrument->name).reach(model.instrument->array);
  return kWidths * static_cast<double>(signal.x.size()) * std::min(model.blur / covered_length(signal), 1.0);
}

std::string in_gigabytes(double bytes) { return fmt::format("{:.3g} GB", bytes / 1e9); }

}  // namespace

JobSize::JobSize(const Signal& signal, const ModelOptions& model, int chains)
    : model_(&model),
      needs_(prior_kind(model.prior).needs(model)),
      samples_(static_cast<double>(signal.values.size())),
      nodes_(model.nodes.value_or(matrix_of(model) ? matrix_of(model)->columns : 0)),
      chains_(chains) {
  if (!is_image(signal, model)) {
    reach_ = reach_of(signal, model);
    return;
  }
  ModelOptions whole = model;
  whole.support.reset();
  const View view = make_view(signal, whole);
  nodes_ = 1.0 * view.shape.rows * view.shape.columns;
  // A blur's columns repeat, unless the data's weights differ.
  const double irregular =
      !view.local || !signal.noise.empty()
          ? 1
          : view.column_entries * (1 - static_cast<double>(measured_values(signal).size()) / samples_);
  image_ = {view.shape, 1.0 * view.margin,
            view.column_entries * std::min(nodes_, irregular * nodes_ + 4 * view.column_entries)};
}

JobSize JobSize::with_chains(int chains) const {
  JobSize other = *this;
  other.chains_ = chains;
  return other;
}

JobSize JobSize::of_mode() const {
  JobSize other = *this;
  other.tallies_ = false;
  return other;
}

double JobSize::image_side(int pixels) const {
  const double side = shrinkage() * (pixels + 2 * image_.margin);
  return needs_.power_of_two ? std::exp2(std::ceil(std::log2(side))) : side;
}

double JobSize::all_nodes() const {
  if (of_image()) return image_side(image_.shape.rows) * image_side(image_.shape.columns);
  const double all = nodes() * (model_->boundary == Boundary::kFree ? 1 + 2 * reach_ / samples_ : 1);
  return needs_.power_of_two ? std::exp2(std::ceil(std::log2(all))) : all;
}

double JobSize::entries() const {
  constexpr double kCondensedColumn = 64;
  if (of_image()) return image_.stored_entries * (matrix_of(*model_) ? 1 : shrinkage());
  if (const Matrix* matrix = matrix_of(*model_)) return static_cast<double>(matrix->entries.size());
  const bool projection = model_->measurement == Measurement::kProjection;
  const double column = std::min(2 * reach_ + (projection ? 16 : 0), samples_);
  return nodes() * (model_->instrument || projection ? column : std::min(column, kCondensedColumn)) +
         2 * samples_;
}

// The bytes below are fitted to the peak resident memory of runs under each prior.

double JobSize::table_bytes() const {
  const double nodes = all_nodes();
  if (of_image()) {
    const double side = image_side(std::max(image_.shape.rows, image_.shape.columns));
    const double of_prior = prior_kind(model_->prior).entries_per_pixel(*model_, side);
    // Splines' responses are held to half the matrix. Wavelets' grow as their width, and with their levels.
    const double regions = needs_.power_of_two ? 3 * std::sqrt(3 * of_prior / std::log2(side + 1)) : 0.5;
    return nodes * (800 + 80 * of_prior) + 8 * (1 + regions) * entries() + 100 * samples_;
  }
  const double of_prior = std::min<double>(needs_.entries_per_node, nodes);
  return nodes * (4500 + (model_->min || model_->max ? 3000 : 0) + 70 * of_prior) + 40 * entries() +
         600 * samples_;
}

double JobSize::chain_bytes() const {
  if (of_image()) return (tallies_ ? 130 : 80) * all_nodes() + 8 * samples_;
  // Coarse cells keep a number for every eighth entry.
  return (model_->min || model_->max ? 208 : 160) * all_nodes() + entries() +
         16 * std::min(samples_, entries());
}

/// With room for the shares of the residual, and for the threads' stacks.
double JobSize::device_bytes() const { return 1.2 * chains_ * chain_bytes() + table_bytes(); }

double JobSize::bytes(const Machine& machine) const {
  constexpr double kProgram = 2e7;
  constexpr double kHistogram = 1024;
  // The noise and the scale are settled on the CPU, and few chains keep as many sums as enough do.
  const double chains = std::max<double>(machine.device_memory ? 0 : chains_, kEnoughChains);
  const double histograms = tallies_ || !of_image() ? std::min<double>(machine.threads, chains / 8) : 0;
  return kProgram + table_bytes() + chains * chain_bytes() + histograms * kHistogram * all_nodes();
}

bool JobSize::fits(const Machine& machine) const {
  return (of_image() || nodes() <= kMostNodes) && bytes(machine) <= machine.memory &&
         (!machine.device_memory || device_bytes() <= *machine.device_memory);
}

double JobSize::most(double JobSize::* member, const Machine& machine) const {
  JobSize trial = *this;
  for (int unit = 100'000; unit >= 1; unit /= 10) {
    for (int digits = 99; digits >= (unit > 1 ? 10 : 2); --digits) {
      trial.*member = digits * unit;
      if (trial.fits(machine) &&
          (of_image() || (trial.entries() <= kMostMatrixEntries && trial.all_nodes() <= needs_.most_nodes)))
        return trial.*member;
    }
  }
  return 0;
}

void JobSize::require_fit(const Machine& machine) const {
  if (fits(machine)) return;
  std::vector<std::string> remedies;
  const auto offer = [&](double JobSize::* member, fmt::format_string<double&> remedy) {
    if (double size = most(member, machine); size > 0) remedies.push_back(fmt::format(remedy, size));
  };
  offer(&JobSize::chains_, "--chains {:.0f}");
  const bool any_grid = matrix_of(*model_) == nullptr;
  if (const double pixels = any_grid && of_image() ? most(&JobSize::nodes_, machine) : 0; pixels > 0) {
    const double share = std::sqrt(pixels / nodes_);
    remedies.push_back(fmt::format("--shape {:.0f}x{:.0f}", std::floor(share * image_.shape.rows),
                                   std::floor(share * image_.shape.columns)));
  }
  if (any_grid && !of_image()) offer(&JobSize::nodes_, "--nodes {:.0f}");
  if (any_grid && !of_image() && (nodes_ == 0 || remedies.empty()))
    offer(&JobSize::samples_, "a --range of {:.0f} samples");

  std::string cause = fmt::format("this run needs about {} of memory, and there is {}",
                                  in_gigabytes(bytes(machine)), in_gigabytes(machine.memory));
  if (!of_image() && nodes() > kMostNodes)
    cause = fmt::format("{:.0f} nodes are past the limit of {} for --nodes", nodes(), kMostNodes);
  else if (machine.device_memory && bytes(machine) <= machine.memory)
    cause = fmt::format("these chains need about {} on the GPU, which has {}", in_gigabytes(device_bytes()),
                        in_gigabytes(*machine.device_memory));
  require(!remedies.empty(), "{}", cause);
  throw InputError(fmt::format("{}; {} would fit", cause, fmt::join(remedies, " or ")));
}

double host_memory() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  double bytes = std::min(static_cast<double>(limit.rlim_cur),
                          static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(getpagesize()));
  // A scheduler's limit may be on any group above the job's own. The file says "max" where there is none.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    std::filesystem::path group = "/sys/fs";
    for (const auto& name : std::filesystem::path("cgroup" + line.substr(3))) {
      group /= name;
      if (double most = 0; std::ifstream(group / "memory.max") >> most) bytes = std::min(bytes, most);
    }
  }
  return bytes;
}

}  // namespace jumpwise

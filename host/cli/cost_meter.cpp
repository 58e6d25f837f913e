#include "cli/cost_meter.hpp"

#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <utility>

namespace jumpwise {
namespace {

/// A figure of the kernel's on this process, or 0 where it keeps none.
std::int64_t status_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(key)) return 1024 * std::stoll(line.substr(key.size()));
  }
  return 0;
}

std::int64_t resident_bytes() { return status_bytes("VmRSS:"); }
std::int64_t peak_bytes() { return status_bytes("VmHWM:"); }

/// Pages that earlier runs freed are handed back, or this run would use them unseen.
std::int64_t bytes_in_use() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  return resident_bytes();
}

}  // namespace

CostMeter::CostMeter() : resident_before_(bytes_in_use()), peak_before_(peak_bytes()) {}

Monitor CostMeter::attach(Monitor monitor) {
  return [this, monitor = std::move(monitor)](const Progress& progress) {
    most_seen_ = std::max(most_seen_, resident_bytes());
    chain_bytes_ = std::max(chain_bytes_, static_cast<std::int64_t>(progress.bytes));
    return monitor(progress);
  };
}

Cost CostMeter::read() const {
  // The process's peak is exact, but it is this run's only if this run raised it.
  const std::int64_t peak = peak_bytes();
  const std::int64_t most = std::max({peak > peak_before_ ? peak : 0, most_seen_, resident_before_});
  return {.seconds = clock_.seconds(),
          .cpu_seconds = static_cast<double>(std::clock() - cpu_start_) / CLOCKS_PER_SEC,
          .bytes = most - resident_before_,
          .chain_bytes = chain_bytes_};
}

}  // namespace jumpwise

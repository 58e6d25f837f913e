#include <benchmark/benchmark.h>

#include "jumpwise/devices.hpp"
#include "suites.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const jumpwise::Device& device : jumpwise::list_devices().devices) {
    benchmark::AddCustomContext(device.id, device.description);
    jumpwise::bench::register_kernels(device.id);
    jumpwise::bench::register_runs(device.id);
    jumpwise::bench::register_priors(device.id);
    jumpwise::bench::register_scaling(device.id);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

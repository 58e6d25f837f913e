#pragma once

#include "cli/request.hpp"

namespace jumpwise {

enum class ExitStatus {
  kDone = 0,
  kMachineFailed = 1,
  kBadInput = 2,
  kStoppedEarly = 3,  ///< The results so far are written.
};

// Each throws InputError or MachineError.
ExitStatus run_command(const SampleRequest& request);
ExitStatus run_command(const MapRequest& request);
ExitStatus run_command(const CompareRequest& request);
ExitStatus run_command(const RefineRequest& request);
ExitStatus run_command(const SimulateRequest& request);
ExitStatus run_command(const DevicesRequest& request);

}  // namespace jumpwise

// A run lasts as long as its slowest node needs, and that is often one tangle of edges in a long record.
// Warm-up finds such places, and sweeps then visit them more often than the rest.
#pragma once

#include <span>
#include <vector>

#include "sampling/chains.hpp"
#include "sampling/schedule.hpp"

namespace jumpwise {

/// The passes of windows that each node should get in a sweep, from a stretch in which it got `passes`.
std::vector<int> plan_passes(const Grid& grid, const Tallied& tallied, int chains,
                             const std::vector<int>& passes, std::span<const JumpRun> jumps);

/// Adds the passes beyond the first. Each borrows the windows of another sweep, so that their ends fall
/// elsewhere.
Timetable emphasise(const Timetable& timetable, const std::vector<int>& passes);

}  // namespace jumpwise

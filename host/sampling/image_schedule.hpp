#pragma once

#include "sampling/schedule.hpp"

namespace jumpwise {

/// Fills in the atoms and the timetable of a schedule that has its moves.
void schedule_image(const Problem& problem, Schedule& schedule);

}  // namespace jumpwise

#pragma once

// One slime, written as a behaviour and as the state machine that it replaces.

#include <tickweave/gameplay.hpp>

namespace bench {

namespace tw = tickweave;

/// Each begins a game of so many slimes.
void begin_behaviour_slimes(tw::Simulation& simulation, int slimes);
void begin_switch_slimes(tw::Simulation& simulation, int slimes);

/// How far the slimes of either game have moved in all.
[[nodiscard]] double distance_moved(const tw::Simulation& simulation, bool of_behaviours);

}  // namespace bench

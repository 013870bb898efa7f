#pragma once

#include <tickweave/engine/player_saves.hpp>

namespace tickweave {

/// What run() gives every game: the engine, also as its Loop, its Simulation, Input and Stage, a new Ui, and
/// PlayerSaves on `slots`. For a test or a `main` of your own.
[[nodiscard]] Services standard_services(Engine& engine, Result<SaveSlots> slots);

}  // namespace tickweave

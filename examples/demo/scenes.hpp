#pragma once

#include "world.hpp"

// Dialogue and cutscenes. The action stands still while one plays, and none of them changes the world.

namespace demo {

tw::Task<> speech(World& world, std::string speaker, std::string text);
tw::Task<> small_talk(World& world, std::string person);

/// Gives 0 for a blade and 1 for mail.
tw::Task<int> smiths_offer(World& world);

tw::Task<> intro(World& world);
tw::Task<> procession(World& world);
tw::Task<> ending(Game& game);

}  // namespace demo

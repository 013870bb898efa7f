#pragma once

#include "app.hpp"

// Dialogue and cutscenes. The action stands still while one plays, and none of them changes the world.

namespace demo {

tw::Task<> speech(App& app, std::string speaker, std::string text);
tw::Task<> small_talk(App& app, std::string person);

/// Gives 0 for a blade and 1 for mail.
tw::Task<int> smiths_offer(App& app);

tw::Task<> intro(App& app);
tw::Task<> procession(App& app);
tw::Task<> ending(App& app, const Game& game);

}  // namespace demo

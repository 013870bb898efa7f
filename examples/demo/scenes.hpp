#pragma once

#include "app.hpp"

// Dialogue and cutscenes. The action stands still while one plays, and none of them changes the world.

namespace demo {

tw::Task<> speech(App& app, std::string speaker, std::string text);
tw::Task<> small_talk(App& app, std::string person);

/// Gives the index of the answer.
tw::Task<int> question(App& app, std::string speaker, std::string text, std::vector<std::string> answers);

tw::Task<> intro(App& app);
tw::Task<> procession(App& app);
tw::Task<> ending(App& app, const Game& game);

}  // namespace demo

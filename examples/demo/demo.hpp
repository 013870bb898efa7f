#pragma once

#include <algorithm>
#include <tickweave/engine.hpp>

namespace demo {

namespace tw = tickweave;
using namespace std::chrono_literals;

inline constexpr tw::Size screen{320, 180};
inline constexpr tw::Vec2 miller{60, 60};
inline constexpr float arm = 16;

struct World {
  static constexpr std::string_view name = "tickweave demo";

  tw::Vec2 hero{40, 120};
  std::map<int, tw::Vec2> rats{{1, {200, 50}}, {2, {260, 90}}, {3, {220, 140}}};
  std::vector<tw::Vec2> tails;
  int tails_held = 0;
  int gold = 0;

  void sync(auto& archive) { archive(hero, rats, tails, tails_held, gold); }
};

using Game = tw::Game<World>;

[[nodiscard]] tw::QuestCatalog<World> quests();

/// Draws the game and lets the player play it.
tw::Task<> play(tw::Engine& engine, Game& game);

/// Plays through input events, and ends on winning.
tw::Task<> autoplay(tw::Engine& engine, const Game& game);

}  // namespace demo

#pragma once

// What is saved, and the quest. The game and its test both include this.

#include <tickweave/gameplay.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

struct World {
  static constexpr std::string_view name = "Lamplighter";
  tw::Vec2 hero{160, 110};
  std::array<bool, 3> lit{};
  int coins = 0;
  void sync(auto& archive) { archive("hero", hero, "lit", lit, "coins", coins); }
};

struct LampLit {
  static constexpr std::string_view name = "lamp lit";
  void sync(auto& /*archive*/) {}
};

using Game = tw::Game<World>;

inline tw::Quest<> light_the_street(tw::QuestContext<World>& q) {
  auto first = co_await q.race("evening", q.count<LampLit>("lamps", 3).text("Light the lamps"),
                               q.delay("dusk", 1min).text("Night falls in"));
  if (first.index() == 1) co_await q.fail();
  q.once("wage", [](World& world) { world.coins += 5; });  // Exactly once, however often the game is loaded.
}

inline tw::QuestCatalog<World> quests() { return tw::QuestCatalog<World>{}.add("street", light_the_street); }

#pragma once

#include <iostream>
#include <tickweave/gameplay.hpp>

namespace tw = tickweave;

struct World {
  int gold = 0;
  void sync(auto& archive) { archive(gold); }
};

inline tw::Quest<> errand(tw::QuestContext<World>& q) {
  co_await q.count<tw::Killed>("rats", "rat", 2);
  q.once("reward", [](World& world) { world.gold += 50; });
}

/// Plays the errand across a save, and prints the gold.
inline tw::Task<> play(const tw::Scheduler& scheduler) {
  const auto catalog = tw::QuestCatalog<World>{}.add("errand", errand);
  tw::Game<World> first{scheduler, catalog};
  first.quests.start("errand");
  first.log.emit(tw::Killed{"rat"});
  co_await tw::tick_end();
  const auto second = tw::Game<World>::load(scheduler, catalog, first.save()).value();
  second->log.emit(tw::Killed{"rat"});
  co_await tw::tick_end();
  std::cout << "gold " << second->world.gold << '\n';
}

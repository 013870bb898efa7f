#pragma once

#include <tickweave/gameplay.hpp>

// The quests that the benchmarks play, save and load.

namespace bench {

namespace tw = tickweave;
using namespace std::chrono_literals;

struct Town {
  int gold = 0;
  void sync(auto& archive) { archive("gold", gold); }
};

using TownGame = tw::Game<Town>;

inline tw::Quest<tw::Pass<int>> hunt(tw::QuestContext<Town>& q, int round) {
  co_await q.event<tw::Talked>("accept", "miller");
  q.once("advance", [](Town& town) { ++town.gold; });
  co_await q.race("hunt", q.count<tw::Killed>("rats", "rat", 5).text("Kill rats"), q.delay("dusk", 3min));
  q.once("reward", [](Town& town) { ++town.gold; });
  co_return tw::again(round + 1);
}

/// One quest, `rounds`, which repeats a hunt for ever.
inline tw::QuestCatalog<Town> town_catalog() {
  return tw::QuestCatalog<Town>{}.add(
      "rounds", [](tw::QuestContext<Town>& q) -> tw::Quest<> { co_await q.repeat("rounds", 0, hunt); });
}

}  // namespace bench

// A quest that is saved in mid-co_await and finished in another game. No window and no loop are needed.

#include <iostream>
#include <tickweave/gameplay.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

struct World {
  int gold = 0;
  void sync(auto& archive) { archive("gold", gold); }
};

tw::Quest<> rat_hunt(tw::QuestContext<World>& q) {
  q.once("advance", [](World& world) { world.gold += 5; });
  co_await q.count<tw::Killed>("rats", "rat", 3);
  q.once("reward", [](World& world) { world.gold += 50; });
}

int main() {
  tw::Scheduler scheduler;
  const auto catalog = tw::QuestCatalog<World>{}.add("rat_hunt", rat_hunt);
  auto game = std::make_unique<tw::Game<World>>(scheduler, catalog);
  game->quests.start("rat_hunt");

  for (int rat = 1; rat <= 3; ++rat) {
    game->log.emit(tw::Killed{"rat"});
    scheduler.tick(16ms);

    const tw::Bytes file = game->save().encode();
    auto loaded = tw::SaveGame::decode(file).and_then(
        [&](const tw::SaveGame& save) { return tw::Game<World>::load(scheduler, catalog, save); });
    if (!loaded) return tw::report(loaded.error());
    game = std::move(*loaded);
    std::cout << "after rat " << rat << ": " << to_text(game->quests.status("rat_hunt")) << ", " << game->world.gold
              << " gold\n";
  }
}

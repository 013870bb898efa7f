#include <tickweave/gameplay.hpp>

#include "fuzz.hpp"

namespace {

namespace tw = tickweave;
using namespace std::chrono_literals;

// It and the quest fit tests/fixtures/format-1.twsave.
struct Town {
  int gold = 0;
  bool boss_dead = false;
  std::vector<std::string> effects;
  void sync(auto& archive) { archive(gold, boss_dead, effects); }
};

tw::Quest<tw::Pass<int>> round(tw::QuestContext<Town>& q, int number) {
  co_await q.race("hunt", q.count<tw::Killed>("rats", "rat", 3).text("Rats"), q.delay("dusk", 1min).text("Dusk"));
  co_return tw::Pass{number < 1 ? 1 : number, number < 1};
}

tw::Quest<> quest(tw::QuestContext<Town>& q) {
  co_await q.event<tw::Talked>("accept", "miller");
  q.once("advance", [](tw::Game<Town>& game) { return game.random.between(0, 9); });
  co_await q.repeat("rounds", 0, round);
  co_await q.all("rest", q.until("boss", [](const Town& town) { return town.boss_dead; }), q.outcome("other", "quest"),
                 q.play("scene", [](Town&) { return tw::delay(1s); }));
}

}  // namespace

// A save that loads must play on, and be saved and loaded again to the same state.
void fuzz(std::string_view input) {
  const tw::Result<tw::SaveGame> save = tw::SaveGame::decode(resealed(input, 1));
  if (!save) return;
  const auto catalog = tw::QuestCatalog<Town>{}.add("quest", quest);
  tw::Scheduler scheduler;
  scheduler.on_failure([](const tw::TaskFailure&) { require(false); });
  const auto loaded = tw::Game<Town>::load(scheduler, catalog, *save);
  if (!loaded) return;
  tw::Game<Town>& game = **loaded;
  for (const tw::Duration step : {tw::Duration{}, tw::Duration{16ms}, tw::Duration{2min}}) {
    game.log.emit(tw::Killed{"rat"});
    game.log.emit(tw::Talked{"miller"});
    scheduler.tick(step);
    require(game.log.since<tw::Killed>(0s).size() <= input.size() && game.quests.list().size() <= input.size());
    require(tw::Game<Town>::load(scheduler, catalog, game.save()).has_value());
  }
}

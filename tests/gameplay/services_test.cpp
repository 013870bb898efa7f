#include "support/quests.hpp"

namespace {

struct Voice {
  Trace said;
};

struct Prices {
  int sword = 30;
};

tw::Task<> say(Voice& voice, std::string line) {
  co_await tw::next_tick();
  voice.said.push_back(line);
}

tw::Quest<> shopping(Context& q) {
  co_await q.play("greeting", say, "hello");
  co_await q.until("rich", [](const Town& town, const Prices& prices) { return town.gold >= prices.sword; });
  q.once("buy", [](const Prices& prices, TownGame& game, int count) { game.world.gold -= count * prices.sword; }, 1);
}

}  // namespace

TEST_CASE_METHOD(QuestRig, "a quest's callables get the services that they ask for, after a load too") {
  Voice voice;
  const auto services = tw::Services{}.add(voice).own(std::make_shared<const Prices>());
  game = std::make_unique<TownGame>(scheduler, only(shopping), 0, Town{}, services);
  game->quests.start("quest");
  game = must(TownGame::load(scheduler, only(shopping), game->save(), {}, services));
  game->world.gold = 35;
  run(3);
  CHECK(voice.said == Trace{"hello"});
  CHECK(game->world.gold == 5);
  CHECK_THROWS_WITH(services.get<Prices>(), has("was added as const"));
}

TEST_CASE_METHOD(QuestRig, "a service that is missing is named") {
  CHECK_THROWS_WITH(begin(only(shopping)), has("no service of type") && has("Voice"));
}

#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::QuestStatus;
using tw::Talked;

tw::Task<int> thanks(Town& /*town*/, int answer) {
  co_await tw::delay(30ms);
  co_return answer;
}

tw::Quest<> rat_hunt(Context& q) {
  const Talked talk = co_await q.event<Talked>("accept", "miller");
  auto hunt = co_await q.race("hunt", q.count<Killed>("rats", "rat", 3).text("Kill rats for " + talk.person),
                              q.delay("dusk", 1s));
  if (hunt.index() == 1) co_await q.fail();
  co_await q.until("boss", [](const Town& town) { return town.boss_dead; });
  const int answer = co_await q.play("thanks", thanks, 7);
  q.once("reward", [](Town& town, int amount) { town.gold += amount; }, answer);
  co_await q.event<Talked>("farewell");
}

Catalog hunt_catalog() {
  return Catalog{}.add("quest", rat_hunt,
                       {.title = "Rat hunt",
                        .on_fail = [](TownGame& game) { game.world.effects.emplace_back("failed"); },
                        .on_abandon = [](TownGame& game) { game.world.effects.emplace_back("abandoned"); }});
}

tw::Quest<int> errand(Context& q, int kills) {
  co_await q.count<Killed>("kills", kills);
  pay(q, "wage");
  co_return kills;
}

tw::Quest<> bounties(Context& q) {
  const int paid = co_await q.repeat("bounty", 0, [](Context& pass, int so_far) -> tw::Quest<tw::Pass<int>> {
    const Killed killed = co_await pass.event<Killed>("kill");
    pass.once("pay", [](Town& town) { ++town.gold; });
    co_return killed.kind == "last" ? tw::stop(so_far + 1) : tw::again(so_far + 1);
  });
  pay(q, "paid " + std::to_string(paid));
}

}  // namespace

TEST_CASE_METHOD(QuestRig, "a quest runs from top to bottom, and its changes are logged") {
  begin(hunt_catalog());
  const auto statuses = game->log.listen<tw::QuestChanged>(
      [&](const tw::QuestChanged& change) { trace.emplace_back(to_text(change.status)); });
  const auto progress = game->log.listen<tw::ObjectiveChanged>([&](const tw::ObjectiveChanged& change) {
    trace.push_back(std::to_string(change.objective.progress) + (change.done ? " done" : ""));
  });
  CHECK_FALSE(game->quests.start("quest"));
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 2);
  CHECK(objectives() == Trace{"rats 2/3", "dusk 10000000/1000000000"});
  CHECK(game->quests.list().at(0).title == "Rat hunt");
  CHECK(game->quests.list().at(0).objectives.at(0).text == "Kill rats for miller");

  // The boss died before the quest asked for it.
  game->world.boss_dead = true;
  happen(Killed{"rat"});
  CHECK(objectives() == Trace{"thanks"});
  run(3);
  happen(Talked{"anyone"});
  CHECK(game->world.gold == 7);
  CHECK(trace == Trace{"active", "0", "1", "2", "3 done", "done"});
}

TEST_CASE_METHOD(QuestRig, "failure and abandon logic runs once, and never on a load") {
  begin(hunt_catalog());
  happen(Talked{"miller"});
  run(99);
  reload(hunt_catalog());
  CHECK(effects().empty());
  run(1);
  CHECK(status() == QuestStatus::failed);
  reload(hunt_catalog());
  CHECK(game->quests.restart("quest"));
  CHECK(objectives() == Trace{"accept"});
  CHECK(game->quests.abandon("quest"));
  CHECK_FALSE(game->quests.abandon("quest"));
  CHECK(effects() == Trace{"failed", "abandoned"});
}

TEST_CASE_METHOD(QuestRig, "after a save in mid-cutscene it plays again, and its reward is paid once") {
  begin(hunt_catalog());
  game->world.boss_dead = true;
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 3);
  run(2);
  CHECK(game->quests.playing());
  reload(hunt_catalog());
  run(3);
  CHECK(game->world.gold == 0);
  run(1);
  reload(hunt_catalog());
  run(10);
  CHECK(game->world.gold == 7);
}

TEST_CASE_METHOD(QuestRig, "loading completes no restored wait, and delivers the entries that were pending") {
  begin(hunt_catalog());
  happen(Talked{"miller"});
  game->log.emit(Killed{"rat"});
  reload(hunt_catalog());
  happen(Killed{"rat"}, 2);
  game->world.boss_dead = true;
  const std::uint64_t hash = game->state_hash();
  reload(hunt_catalog());
  CHECK(objectives() == Trace{"boss"});
  CHECK(game->state_hash() == hash);
  CHECK(game->log.since<Killed>(0s).size() == 3);
  run(1);
  CHECK(objectives() == Trace{"thanks"});
}

TEST_CASE_METHOD(QuestRig, "loading ends every task of the old game") {
  begin(hunt_catalog());
  game->tasks.spawn(guarded(note(tw::delay(20ms), trace, "old timer"), trace, "old task"));
  scope.spawn(then(tw::tick_end(), [&] { reload(hunt_catalog()); }));
  run(5);
  CHECK(trace == Trace{"~old task"});
  CHECK(game->clock.now() == 50ms);
}

TEST_CASE_METHOD(QuestRig, "quests wake before ordinary tasks") {
  game = std::make_unique<TownGame>(scheduler, only([](Context& q) -> tw::Quest<> {
                                      co_await q.delay("wait", 10ms);
                                      pay(q, "quest timer");
                                      co_await q.event<Talked>("talk");
                                      pay(q, "quest event");
                                    }));
  scope.spawn(note(tw::delay(1ms), game->world.effects, "task timer"));
  scope.spawn(note(game->log.next<Talked>(), game->world.effects, "task event"));
  game->quests.start("quest");
  happen(Talked{"x"});
  CHECK(effects() == Trace{"quest timer", "task timer", "quest event", "task event"});
}

TEST_CASE_METHOD(QuestRig, "a sub-quest used twice needs a prefix") {
  SECTION("with one") {
    begin(only([](Context& q) -> tw::Quest<> {
      const auto [a, b] =
          co_await q.all("both", q.sub("first", errand(q, 1)).prefix("a"), q.sub("second", errand(q, 2)).prefix("b"));
      pay(q, std::to_string(a + b));
    }));
    CHECK(objectives() == Trace{"a/kills 0/1", "b/kills 0/2"});
    happen(Killed{"rat"}, 2);
    CHECK(effects() == Trace{"wage", "wage", "3"});
  }
  SECTION("without") {
    begin(only([](Context& q) -> tw::Quest<> {
      co_await q.sub("first", errand(q, 1));
      co_await q.sub("second", errand(q, 1));
    }));
    CHECK_THROWS_WITH(happen(Killed{"rat"}), has("'kills' twice") && has("q.repeat()"));
    CHECK(status() == QuestStatus::suspended);
  }
}

TEST_CASE_METHOD(QuestRig, "a repeatable quest's save is no larger after 10,000 passes") {
  begin(only(bounties));
  const auto size_after = [&](int passes) {
    happen(Killed{"rat"}, passes);
    run(1, 2min);
    return game->save().state.size();
  };
  const std::size_t early = size_after(1);
  CHECK(size_after(9999) == early);
  reload(only(bounties));
  happen(Killed{"last"});
  CHECK(game->world.gold == 10'001);
  CHECK(effects() == Trace{"paid 10001"});
}

TEST_CASE_METHOD(QuestRig, "a quest awaits another's outcome, and an effect may abandon its own quest") {
  const Catalog catalog = hunt_catalog().add("sequel", [](Context& q) -> tw::Quest<> {
    const QuestStatus outcome = co_await q.outcome("first", "quest");
    pay(q, q.id() + " after " + std::string{to_text(outcome)});
    q.once("leave", [](TownGame& own, const std::string& id) { own.quests.abandon(id); }, q.id());
    pay(q, "too late");
  });
  begin(catalog);
  game->quests.start("early", "sequel");
  game->quests.abandon("quest");
  reload(catalog);
  game->quests.start("late", "sequel");
  run(1);
  CHECK(effects() == Trace{"abandoned", "late after abandoned", "early after abandoned"});
  CHECK(game->quests.status("early") == QuestStatus::abandoned);
  CHECK_THROWS_WITH(game->quests.start("nonesuch"), has("'nonesuch'"));
}

TEST_CASE_METHOD(QuestRig, "a repeat that never waits is stopped") {
  const auto spin = [](Context& q) -> tw::Quest<> {
    co_await q.repeat("spin", 0,
                      [](Context&, int passes) -> tw::Quest<tw::Pass<int>> { co_return tw::again(passes + 1); });
  };
  CHECK_THROWS_WITH(begin(only(spin)), has("'spin'") && has("without waiting"));
}

TEST_CASE_METHOD(QuestRig, "saving in mid-tick or in mid-effect is refused") {
  begin(hunt_catalog());
  scope.spawn(then(tw::next_tick(), [&] { trace.push_back(game->save().state); }));
  CHECK_THROWS_WITH(run(1), has("tick_end"));
  CHECK_THROWS_WITH(begin(only([](Context& q) -> tw::Quest<> {
                      q.once("save", [](TownGame& own) { return own.state_hash(); });
                      co_return;
                    })),
                    has("inside"));
}

TEST_CASE("the reload check passes a sound quest, and names the step of one that reads a global") {
  const tw::Playthrough<Town> play{.script =
                                       [](TownGame& game, int tick) {
                                         if (tick == 0) game.quests.start("quest");
                                         game.log.emit(Talked{"miller"});
                                         game.log.emit(Killed{"rat"});
                                         game.world.boss_dead = tick > 5;
                                       },
                                   .ticks = 20};
  must(tw::check_reloading(hunt_catalog(), play));

  const Catalog leaky = only([](Context& q) -> tw::Quest<> {
    static int runs = 0;
    const int amount = ++runs;
    co_await q.count<Killed>("rats", 3);
    q.once("reward", [](Town& town, int gold) { town.gold += gold; }, amount);
  });
  CHECK_THAT(error_of(tw::check_reloading(leaky, play)), has("tick 2") && has("step 'reward' of quest 'quest'"));
}

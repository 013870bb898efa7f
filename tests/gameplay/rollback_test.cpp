// Builds in any order: forwards, backwards, and with some left out.

#include <tickweave/gameplay/save/save_view.hpp>

#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::QuestStatus;
using tw::StepName;
using tw::Talked;

tw::Quest<> short_errand(Context& q) {
  co_await talk(q, "miller");
  pay(q, "wage");
}

tw::Quest<> long_errand(Context& q) {
  co_await talk(q, "miller");
  pay(q, "wage");
  co_await q.count<Killed>("rats", "rat", 5);
  pay(q, "medal");
}

template <Catalog::Script Part>
tw::Quest<> then_home(Context& q) {
  co_await q.sub("part", Part(q));
  co_await talk(q, "home");
}

template <int Version>
tw::Quest<> guarded(Context& q) {
  const bool past_map = Version < 3 || q.reached("past the map", "scout");
  if (!past_map) co_await talk(q, "map");
  const bool past_scout = Version < 2 || q.reached("past the scout", "miller");
  if (!past_scout) co_await talk(q, "scout");
  co_await talk(q, "miller");
  co_await talk(q, "home");
}

template <bool CanBribe>
tw::Quest<> gate(Context& q) {
  std::vector<tw::Step<void>> ways;
  ways.push_back(q.count<Killed>("fight", "guard", 1));
  ways.push_back(q.delay("dusk", 3min));
  if (CanBribe) ways.push_back(q.count<Talked>("bribe", "guard", 1));
  const auto way = co_await q.race("gate", std::move(ways));
  if (way.index == 1) co_await q.fail();
  co_await talk(q, "home");
  pay(q, "wage");
}

void note_end(TownGame& game, const std::string& id, QuestStatus status) {
  game.world.effects.push_back(id + ' ' + std::string{to_text(status)});
}

}  // namespace

TEST_CASE_METHOD(QuestRig, "a renamed step is one step to every build") {
  const Catalog before = only(then_home<short_errand>);
  const Catalog after = only([](Context& q) -> tw::Quest<> {
    co_await talk(q, "miller");
    pay(q, StepName{"fee"}.was("wage"));
    co_await talk(q, "home");
  });
  const bool paid_before = GENERATE(true, false);
  begin(paid_before ? before : after);
  happen(Talked{"miller"});
  for (const Catalog& build : {after, before, after, before}) reload(build);
  CHECK(effects() == Trace{paid_before ? "wage" : "fee"});
}

TEST_CASE_METHOD(QuestRig, "a rename inside a finished sub-quest frees its old name") {
  begin(only(then_home<short_errand>));
  happen(Talked{"miller"});
  const Catalog after = only([](Context& q) -> tw::Quest<> {
    co_await q.sub("part", [](Context& part) -> tw::Quest<> {
      co_await talk(part, "miller");
      pay(part, StepName{"fee"}.was("wage"));
    }(q));
    co_await talk(q, "boss");
    pay(q, "wage");
    co_await talk(q, "home");
  });
  reload(after);
  happen(Talked{"boss"});
  for (const Catalog& build : {only(then_home<short_errand>), after}) reload(build);
  CHECK(effects() == Trace{"wage", "wage"});
}

TEST_CASE_METHOD(QuestRig, "a new step cannot take a name before the step that had it is reached") {
  CHECK_THROWS_WITH(begin(only([](Context& q) -> tw::Quest<> {
                      pay(q, "wage");
                      pay(q, StepName{"fee"}.was("wage"));
                      co_return;
                    })),
                    has("an earlier step has that name now"));
}

TEST_CASE_METHOD(QuestRig, "a quest that an older build ended goes on in the newer, and its hook runs once") {
  const Catalog longer = Catalog{}.add("quest", long_errand, {.on_end = note_end});
  begin(longer);
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 3);
  game->log.emit(Killed{"rat"});
  reload(Catalog{}.add("quest", short_errand, {.on_end = note_end}));
  run(1);
  CHECK(status() == QuestStatus::done);
  reload(longer);
  CHECK(objectives() == Trace{"rats 4/5"});
  happen(Killed{"rat"});
  CHECK(effects() == Trace{"wage", "quest done", "medal"});
  CHECK(game->log.since<tw::QuestChanged>(0s)[3].event.again);
}

TEST_CASE_METHOD(QuestRig, "steps appended to what a player has finished run only if it says to reopen") {
  SECTION("a quest") {
    begin(only(short_errand));
    happen(Talked{"miller"});
    reload(only(long_errand));
    CHECK(status() == QuestStatus::done);
    reload(Catalog{}.add("quest", long_errand, {.reopen = true}));
  }
  SECTION("a sub-quest") {
    begin(only(then_home<short_errand>));
    happen(Talked{"miller"});
    reload(only(then_home<long_errand>));
    CHECK(game->quests.info("quest").skipped == Trace{"rats", "medal"});
    reload(only([](Context& q) -> tw::Quest<> { co_await q.sub("part", long_errand(q)).reopen(); }));
  }
  CHECK(objectives() == Trace{"rats 0/5"});
  happen(Killed{"rat"}, 5);
  CHECK(effects() == Trace{"wage", "medal"});
}

TEST_CASE_METHOD(QuestRig, "a finished sub-quest reopens if the player's step has moved into it") {
  begin(only([](Context& q) -> tw::Quest<> {
    co_await q.sub("part", short_errand(q));
    co_await q.count<Killed>("rats", "rat", 5);
    pay(q, "medal");
  }));
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 2);
  SECTION("at its end") { reload(only(then_home<long_errand>)); }
  SECTION("behind a new step") {
    reload(only([](Context& q) -> tw::Quest<> {
      co_await q.sub("part", [](Context& part) -> tw::Quest<> {
        co_await talk(part, "scout");
        co_await part.sub("rest", long_errand(part));
      }(q));
    }));
    happen(Talked{"scout"});
  }
  CHECK(objectives() == Trace{"rats 2/5"});
  happen(Killed{"rat"}, 3);
  CHECK(effects() == Trace{"wage", "medal"});
}

TEST_CASE_METHOD(QuestRig, "a guard may name a step that another guard skips, with or without the build between") {
  begin(only(guarded<1>));
  happen(Talked{"miller"});
  if (GENERATE(true, false)) reload(only(guarded<2>));
  reload(only(guarded<3>));
  CHECK(objectives() == Trace{"home"});
  begin(only(guarded<3>));
  CHECK(objectives() == Trace{"map"});
}

TEST_CASE_METHOD(QuestRig, "a race that was won in time is not lost in a build without its winner") {
  begin(only(gate<true>));
  run(1, 170s);
  happen(Talked{"guard"});
  reload(only(gate<false>));
  run(2, 1min);
  CHECK(objectives() == Trace{"fight 0/1"});
  reload(only(gate<true>));
  happen(Talked{"home"});
  CHECK(effects() == Trace{"wage"});
}

TEST_CASE_METHOD(QuestRig, "a renamed quest answers to both ids, in both builds") {
  const auto sequel = [](Context& q) -> tw::Quest<> {
    co_await q.outcome("first", "mill");
    pay(q, "sequel");
  };
  const Catalog renamed = Catalog{}.add("mill", short_errand, {.was = {"quest"}}).add("sequel", sequel);
  begin(GENERATE(true, false) ? renamed : only(short_errand));
  game->quests.start("other", "quest");
  happen(Talked{"miller"});
  reload(renamed);
  CHECK(game->quests.info("quest").id == "mill");
  CHECK_FALSE(game->quests.start("mill"));
  CHECK(game->quests.start("sequel"));
  reload(only(short_errand));
  CHECK_FALSE(game->quests.start("quest"));
  CHECK(game->quests.restart("other"));
  CHECK(effects() == Trace{"wage", "wage", "sequel"});
}

TEST_CASE_METHOD(QuestRig, "steps that move to another quest keep their progress, there and back") {
  const Catalog split = only([](Context& q) -> tw::Quest<> {
                          co_await talk(q, "miller");
                          q.once("sequel", [](TownGame& own) { own.quests.start("hunt"); });
                        }).add("hunt", [](Context& q) -> tw::Quest<> {
    pay(q, StepName{"advance"}.was_in("quest", "wage"));
    co_await q
        .sub("work",
             [](Context& part) -> tw::Quest<> {
               co_await part.count<Killed>("rats", "rat", 5);
               pay(part, "medal");
             }(q))
        .was_in("quest");
  });
  const bool began_split = GENERATE(true, false);
  begin(began_split ? split : only(long_errand));
  happen(Talked{"miller"});
  for (const Catalog& build : {split, only(long_errand), split, only(long_errand), split}) {
    reload(build);
    happen(Killed{"rat"});
  }
  CHECK(effects() == Trace{began_split ? "advance" : "wage", "medal"});
  CHECK(game->quests.status("hunt") == QuestStatus::done);
  CHECK(game->quests.restart("hunt"));
  CHECK(effects().back() == "advance");
}

TEST_CASE_METHOD(QuestRig, "a count of other events starts from zero, and the old count is kept") {
  begin(only(long_errand));
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 4);
  reload(only([](Context& q) -> tw::Quest<> { co_await q.count<Killed>("rats", "dragon", 3); }));
  CHECK(objectives() == Trace{"rats 0/3"});
  reload(only([](Context& q) -> tw::Quest<> { co_await q.count<Talked>("rats", "rat", 3); }));
  CHECK(objectives() == Trace{"rats 0/3"});
  reload(only(long_errand));
  CHECK(objectives() == Trace{"rats 4/5"});
}

TEST_CASE_METHOD(QuestRig, "an event that was logged before the save reaches its step, whatever comes between") {
  const auto boss = [](Context& q) -> tw::Quest<> {
    co_await q.event<Killed>("boss", "boss");
    pay(q, "bounty");
  };
  begin(only(boss));
  game->log.emit(Killed{"rat"});
  game->log.emit(Killed{"boss"});
  SECTION("a new scene") {
    reload(only([](Context& q) -> tw::Quest<> {
      co_await q.play("speech", [](Town&) { return tw::delay(2min); });
      co_await q.event<Killed>("boss", "boss");
      pay(q, "bounty");
    }));
    run(3, 1min);
  }
  SECTION("a build without the quest") {
    reload(Catalog{});
    run(3, 1min);
    reload(only(boss));
    reload(only(boss));
  }
  run(1);
  CHECK(effects() == Trace{"bounty"});
}

TEST_CASE_METHOD(QuestRig, "a quest that a load suspends is saved just as it was loaded, and pays nothing new") {
  begin(only(long_errand));
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 2);
  const tw::SaveGame before = game->save();
  reload(only([](Context& q) -> tw::Quest<> {
    co_await q.event<Talked>("meet", "miller").was("miller");
    pay(q, "gift");
    co_await q.delay("rats", 1s);
  }));
  run(5);
  CHECK(status() == QuestStatus::suspended);
  for (const tw::SaveDifference& difference : must(tw::compare_saves(before, game->save())))
    CHECK_THAT(difference.path, !has("quests.") && !has("world."));
}

TEST_CASE_METHOD(QuestRig, "a guard may name a step that has since been renamed or put in a group") {
  begin(only(long_errand));
  happen(Talked{"miller"});
  reload(only([](Context& q) -> tw::Quest<> {
    const bool past = q.reached("past the baker", "work");
    if (!past) co_await talk(q, "baker");
    const bool past_too = q.reached("past the cook", "vermin");
    if (!past_too) co_await talk(q, "cook");
    co_await q.all("work", q.count<Killed>("vermin", "rat", 5).was("rats"));
  }));
  CHECK(objectives() == Trace{"vermin 0/5"});
}

TEST_CASE_METHOD(QuestRig, "a guarded wait that an older build let the player pass stays passed") {
  begin(only(guarded<2>));
  reload(only(guarded<1>));
  happen(Talked{"miller"});
  reload(only(guarded<2>));
  CHECK(objectives() == Trace{"home"});
}

TEST_CASE_METHOD(QuestRig, "finished steps win a race that a patch puts around them") {
  begin(only(then_home<short_errand>));
  happen(Talked{"miller"});
  reload(only([](Context& q) -> tw::Quest<> {
    const auto first =
        co_await q.race("race", q.until("dead", [](const Town&) { return true; }), q.sub("work", short_errand(q)));
    pay(q, "branch " + std::to_string(first.index()));
  }));
  CHECK(effects() == Trace{"wage", "branch 1"});
}

TEST_CASE_METHOD(QuestRig, "a sub-quest keeps its steps under a new prefix") {
  begin(only([](Context& q) -> tw::Quest<> { co_await q.sub("part", long_errand(q)).prefix("old"); }));
  happen(Talked{"miller"});
  reload(only(
      [](Context& q) -> tw::Quest<> { co_await q.sub("part", long_errand(q)).prefix("new").was_prefixed("old"); }));
  CHECK(objectives() == Trace{"new/rats 0/5"});
  CHECK(effects() == Trace{"wage"});
}

TEST_CASE_METHOD(QuestRig, "a build that forgets a quest keeps the steps that it does not have") {
  begin(only(long_errand));
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 4);
  const auto forget = [](TownGame& own, const std::string& id, QuestStatus) { own.quests.forget(id); };
  reload(Catalog{}.add("quest", short_errand, {.on_end = forget}));
  CHECK(status() == QuestStatus::unstarted);
  CHECK(game->quests.list().empty());
  reload(only(long_errand));
  CHECK(objectives() == Trace{"rats 4/5"});
  CHECK(effects() == Trace{"wage"});
}

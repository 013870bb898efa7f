// check_reloading and check_patch must not give an all-clear for a game that is not sound.

#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::Talked;

struct Leaky {
  int gold = 0;
  int promised = 0;  // Not saved.
  float guard_at = 0;
  void sync(auto& archive) { archive("gold", gold, "guard_at", guard_at); }
};

using LeakyContext = tw::QuestContext<Leaky>;

tw::Quest<tw::Pass<bool>> pace(LeakyContext& q, bool out) {
  co_await q.play(
      "walk", [](Leaky& world, float to) { return tw::tween(world.guard_at, to, 50ms); }, out ? 9.0F : 0.0F);
  co_return tw::again(!out);
}

tw::Quest<> patrol(LeakyContext& q) { co_await q.repeat("patrol", true, pace); }

template <bool Sound>
tw::Quest<> promise(LeakyContext& q) {
  q.once("promise", [](Leaky& world) { world.promised = 50; });
  co_await q.event<Talked>("return");
  q.once("pay", [](Leaky& world) { world.gold += Sound ? 50 : world.promised; });
}

tw::Task<> gift_then(Town& town, tw::Duration time) {
  town.gold += 10;
  co_await tw::delay(time);
}

tw::Playthrough<Town> talking_to(const Trace& people, const std::string& id = "quest") {
  const auto script = [=](TownGame& game, int tick) {
    game.quests.start(id, "quest");
    if (tick < std::ssize(people)) game.log.emit(Talked{people[static_cast<std::size_t>(tick)]});
  };
  return {.script = script, .ticks = 8};
}

tw::Quest<> original(Context& q) {
  co_await talk(q, "a");
  pay(q, "advance");
  co_await talk(q, "b");
  co_await talk(q, "c");
  pay(q, "wage");
}

struct CheckRig : QuestRig {
  CheckRig() {
    begin(only(original));
    happen(Talked{"a"});
    happen(Talked{"b"});
  }

  [[nodiscard]] std::string findings(Catalog::Script script, const Trace& people) const {
    return must(tw::check_patch(only(original), only(script), game->save(), talking_to(people))).text();
  }
};

struct Slain {
  static constexpr std::string_view name = Killed::name;
  int kind = 0;
  void sync(auto& archive) { archive("kind", kind); }
};

}  // namespace

TEST_CASE("a scene that never stops does not blind the reload check") {
  const tw::Playthrough<Leaky> play{.script =
                                        [](tw::Game<Leaky>& game, int tick) {
                                          game.quests.start("patrol");
                                          game.quests.start("promise");
                                          if (tick == 8) game.log.emit(Talked{"elder"});
                                        },
                                    .ticks = 12};
  const auto check = [&](tw::QuestCatalog<Leaky>::Script script) {
    return tw::check_reloading(
        tw::QuestCatalog<Leaky>{}.add("patrol", patrol).add("promise", script).add("unused", patrol), play);
  };
  CHECK_THAT(error_of(check(promise<false>)), has("step 'pay' of quest 'promise'") && has("world.gold: 50, then 0"));
  CHECK(check(promise<true>).text() ==
        "reloaded after 12 of 12 ticks, over 5 steps and 1 scenes\n"
        "not checked: the rest of quest 'patrol'\n"
        "not checked: the quests that did not start: 'unused'\n");
}

TEST_CASE("the reload check finds a reward inside a scene, whether or not that ends") {
  const auto brief = [](Context& q) -> tw::Quest<> { co_await q.play("scene", gift_then, 100ms); };
  const auto endless = [](Context& q) -> tw::Quest<> { co_await q.play("scene", gift_then, 9h); };
  CHECK_THAT(error_of(tw::check_reloading(only(GENERATE_COPY(+brief, +endless)), talking_to({}))),
             has("scene of step 'scene'") && has("world.gold"));
  CHECK_THAT(error_of(tw::check_reloading(only(brief), {})), has("nothing was checked"));
}

TEST_CASE("the reload check says that it did not check a scene's events") {
  const auto loud = [](TownGame& game) {
    game.log.emit(Killed{"rat"});
    return tw::delay(20ms);
  };
  static constexpr auto scene = +loud;
  const Catalog catalog = only([](Context& q) -> tw::Quest<> { co_await q.play("scene", scene); });
  CHECK_THAT(tw::check_reloading(catalog, talking_to({})).text(), has("not checked: the events that the scene"));
}

TEST_CASE_METHOD(CheckRig, "the patch check says what it did not check") {
  CHECK(findings(original, {"c"}).empty());
  const tw::PatchReport report = must(tw::check_patch(only(original), game->save()));
  CHECK(report.empty());
  CHECK_THAT(report.text(), has("not checked: playing on") && has("not checked: the rollback"));

  const tw::SaveGame unnamed = tw::Game<std::pair<tw::Ease, int>>{scheduler, {}}.save();
  CHECK_THAT(must(tw::check_patch(tw::QuestCatalog<std::pair<tw::Ease, int>>{}, unnamed)).text(),
             has("without names, as in world[0]"));
}

TEST_CASE_METHOD(CheckRig, "the patch check finds a second payment") {
  SECTION("in a quest that the load ends") {
    CHECK_THAT(findings(
                   [](Context& q) -> tw::Quest<> {
                     pay(q, "deposit");
                     co_return;
                   },
                   {}),
               has("is done; ran 'deposit'") && has("a second time for 'advance'"));
  }
  SECTION("that comes only when the player goes on") {
    CHECK_THAT(findings(
                   [](Context& q) -> tw::Quest<> {
                     co_await talk(q, "c");
                     pay(q, "deposit");
                     pay(q, "wage");
                   },
                   {"c"}),
               has("later ran 'deposit'; may have paid a second time for 'advance'"));
  }
  SECTION("that comes only on a rollback") {
    CHECK_THAT(findings(
                   [](Context& q) -> tw::Quest<> {
                     co_await talk(q, "a");
                     pay(q, "advance");
                     co_await talk(q, "c");
                     pay(q, "pay");
                     co_await talk(q, "d");
                   },
                   {"c", "d"}),
               has("on a rollback, quest 'quest' is done; ran 'wage'") && has("never ran 'wage'"));
  }
}

TEST_CASE_METHOD(CheckRig, "the patch check has nothing to say of a rename that is declared") {
  CHECK(findings(
            [](Context& q) -> tw::Quest<> {
              co_await talk(q, "a");
              pay(q, tw::StepName{"deposit"}.was("advance"));
              co_await talk(q, "c");
              pay(q, tw::StepName{"pay"}.was("wage"));
            },
            {"c"})
            .empty());
}

TEST_CASE_METHOD(CheckRig, "the patch check finds a player who is sent back or left stuck") {
  const auto with_toll = [](Context& q) -> tw::Quest<> {
    co_await talk(q, "toll");
    co_await talk(q, "a");
    co_await talk(q, "d");
  };
  const tw::Playthrough<Town> radiant = talking_to({"toll", "a", "d"}, "another id");
  CHECK(must(tw::check_patch(only(with_toll), game->save(), radiant)).at(0).sent_backwards);
  CHECK_THAT(findings(with_toll, {"c"}), has("never ran 'wage'; did not end"));
}

TEST_CASE_METHOD(CheckRig, "the patch check finds what a player who has finished misses or can repeat") {
  happen(Talked{"c"});
  CHECK_THAT(must(tw::check_patch(Catalog{}.add("renamed", original), game->save())).text(), has("can be done again"));
  const auto longer = [](Context& q) -> tw::Quest<> {
    co_await q.sub("first part", original(q));
    pay(q, "medal");
  };
  CHECK(must(tw::check_patch(only(longer), game->save())).at(0).skipped == Trace{"medal"});
}

TEST_CASE_METHOD(QuestRig, "an event that no longer decodes suspends the quest that waits for it, and is kept") {
  const Catalog before = only([](Context& q) -> tw::Quest<> { co_await q.event<Killed>("boss"); });
  const Catalog after = only([](Context& q) -> tw::Quest<> { co_await q.event<Slain>("boss"); });
  begin(before);
  game->log.emit(Killed{"boss"});
  CHECK_THAT(must(tw::check_patch(after, game->save())).text(),
             has("is suspended (step 'boss'") && has("1 saved 'killed' events no longer decode"));
  reload(after);
  run(2, 1min);
  reload(before);
  run(1);
  CHECK(status() == tw::QuestStatus::done);
}

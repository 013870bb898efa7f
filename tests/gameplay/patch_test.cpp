#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::QuestStatus;
using tw::Talked;

tw::Quest<> original(Context& q) {
  co_await q.event<Talked>("accept", "miller");
  pay(q, "advance");
  co_await q.race("hunt", q.count<Killed>("rats", "rat", 5), q.delay("dusk", 1s));
  pay(q, "reward");
  co_await q.event<Talked>("return", "miller");
}

tw::Quest<> opening(Context& q) {
  co_await q.event<Talked>("accept", "miller");
  pay(q, "advance");
  co_await q.count<Killed>("rats", "rat", 5);
}

tw::Quest<> with_toll(Context& q) {
  co_await q.event<Talked>("toll", "guard");
  co_await q.sub("rest", original(q));
}

struct Slain {
  static constexpr std::string_view name = Killed::name;
  std::array<int, 9> wounds{};
  void sync(auto& archive) { archive(wounds); }
};

// Saved with the advance paid, three rats killed and 20 ms gone.
struct PatchRig : QuestRig {
  PatchRig() {
    begin(only(original));
    happen(Talked{"miller"});
    happen(Killed{"rat"}, 3);
    run(1);
    save = game->save();
  }

  void patch(Catalog::Script script) { load(only(script), save); }

  tw::SaveGame save;
};

}  // namespace

TEST_CASE_METHOD(PatchRig, "a patch loses no progress and pays nothing twice") {
  Trace expected{"advance", "reward"};
  SECTION("a step added") {
    patch([](Context& q) -> tw::Quest<> {
      pay(q, "gift");
      co_await q.sub("all of it", original(q));
    });
    expected = {"advance", "gift", "reward"};
  }
  SECTION("a step removed, and one moved out of a race") {
    patch([](Context& q) -> tw::Quest<> {
      pay(q, "advance");
      co_await q.count<Killed>("rats", "rat", 5);
      pay(q, "reward");
    });
  }
  SECTION("steps reordered") {
    patch([](Context& q) -> tw::Quest<> {
      co_await q.race("hunt", q.delay("dusk", 1s), q.count<Killed>("rats", "rat", 5));
      pay(q, "advance");
      co_await q.event<Talked>("accept", "miller");
      pay(q, "reward");
    });
  }
  SECTION("steps renamed") {
    patch([](Context& q) -> tw::Quest<> {
      co_await q.event<Talked>("agree", "miller").was("accept");
      pay(q, tw::StepName{"deposit"}.was("older").was("advance"));
      co_await q.race("chase", q.count<Killed>("vermin", "rat", 5).was("rats")).was("hunt");
      pay(q, "reward");
    });
  }
  SECTION("steps moved into a sub-quest inside a race") {
    patch([](Context& q) -> tw::Quest<> {
      co_await q.race("outer", q.event<Talked>("quit", "mayor"), q.sub("opening", opening(q)));
      pay(q, "reward");
    });
  }
  happen(Killed{"rat"});
  CHECK(effects().back() != "reward");
  happen(Killed{"rat"});
  CHECK(effects() == expected);
}

TEST_CASE_METHOD(QuestRig, "steps moved out of a finished sub-quest stay done, and a finished one never reopens") {
  begin(only([](Context& q) -> tw::Quest<> {
    co_await q.sub("opening", opening(q));
    co_await q.event<Talked>("return", "miller");
  }));
  happen(Talked{"miller"});
  happen(Killed{"rat"}, 5);
  reload(only([](Context& q) -> tw::Quest<> {
    co_await q.sub("opening", with_toll(q));
    co_await q.event<Talked>("return", "miller");
  }));
  CHECK(objectives() == Trace{"return"});
  reload(only(original));
  CHECK(objectives() == Trace{"return"});
  CHECK(effects() == Trace{"advance", "reward"});
}

TEST_CASE_METHOD(PatchRig, "a count and a delay meet their new targets on the first tick") {
  patch([](Context& q) -> tw::Quest<> {
    co_await q.all("both", q.count<Killed>("rats", "rat", 2), q.delay("dusk", 15ms));
    pay(q, "reward");
  });
  CHECK(status() == QuestStatus::active);
  run(1, 0s);
  CHECK(effects() == Trace{"advance", "reward"});
}

TEST_CASE_METHOD(PatchRig, "a race keeps its winner by name, and runs again if that is gone") {
  run(100);
  save = game->save();
  patch([](Context& q) -> tw::Quest<> {
    const auto winner = co_await q.race("hunt", q.delay("dusk", 1h), q.count<Killed>("rats", "rat", 1));
    pay(q, "branch " + std::to_string(winner.index()));
  });
  CHECK(effects().back() == "branch 0");
  patch([](Context& q) -> tw::Quest<> { co_await q.race("hunt", q.count<Killed>("rats", "rat", 5)); });
  CHECK(objectives() == Trace{"rats 3/5"});
}

TEST_CASE_METHOD(PatchRig, "a race that was decided stays so when its winner moves") {
  happen(Killed{"rat"}, 2);
  save = game->save();
  SECTION("into a branch that goes on") {
    const Catalog longer = only([](Context& q) -> tw::Quest<> {
      const auto inner = [](Context& own) -> tw::Quest<> {
        co_await own.sub("opening", opening(own));
        co_await own.delay("rest", 5s);
      };
      const auto winner = co_await q.race("hunt", q.delay("dusk", 1s), q.sub("work", inner(q)));
      pay(q, "branch " + std::to_string(winner.index()));
    });
    load(longer, save);
    reload(longer);
    run(500);
  }
  SECTION("into a new race, behind a condition that holds") {
    patch([](Context& q) -> tw::Quest<> {
      const auto winner =
          co_await q.race("new", q.until("night", [](const Town&) { return true; }), q.count<Killed>("rats", "rat", 5));
      pay(q, "branch " + std::to_string(winner.index()));
    });
  }
  CHECK(effects() == Trace{"advance", "reward", "branch 1"});
}

TEST_CASE_METHOD(QuestRig, "an effect that threw is not paid again, and one that starts a broken quest finishes") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
                            q.once("start", [](TownGame& own) { own.quests.start("broken"); });
                            pay(q, "went on");
                            co_await q.event<Talked>("wait");
                          }).add("broken", [](Context& q) -> tw::Quest<> {
    q.once("half", [](Town& town) {
      town.gold += 50;
      throw std::runtime_error{"part way"};
    });
    co_return;
  });
  begin(catalog);
  CHECK_THROWS_WITH(run(1), "part way");
  reload(catalog);
  CHECK(game->world.gold == 50);
  CHECK(effects() == Trace{"went on"});
  CHECK_THAT(game->quests.info("broken").problem, has("step 'half' threw"));
}

TEST_CASE_METHOD(QuestRig, "a patch that adds a dialogue choice keeps the old answer and what followed") {
  begin(only([](Context& q) -> tw::Quest<> {
    co_await q.play("answer", [](Town&) -> tw::Task<int> { co_return 1; });
    co_await q.count<Killed>("rats", 2);
  }));
  happen(Killed{"rat"});
  reload(only([](Context& q) -> tw::Quest<> {
    const int answer = co_await q.play("answer", [](Town&) -> tw::Task<int> { co_return 2; });
    if (answer == 2) co_await q.fail();
    co_await q.count<Killed>("rats", 2);
  }));
  CHECK(objectives() == Trace{"rats 1/2"});
}

TEST_CASE_METHOD(PatchRig, "a quest that no longer fits is suspended alone, and its data is kept") {
  std::string cause;
  Catalog catalog;
  SECTION("a step's kind changed") {
    catalog = only([](Context& q) -> tw::Quest<> { co_await q.delay("rats", 1s); });
    cause = "step 'rats' was saved as count and is now delay";
  }
  SECTION("a result no longer decodes, and the script swallows exceptions") {
    catalog = only([](Context& q) -> tw::Quest<> {
      try {
        co_await q.event<Killed>("accept");
      } catch (...) {  // NOLINT(bugprone-empty-catch)
      }
      pay(q, "wrongly paid");
    });
    cause = "step 'accept' no longer decodes";
  }
  SECTION("the quest is unknown") { cause = "no quest named 'quest'"; }
  load(catalog.add("other", opening), save);
  CHECK(status() == QuestStatus::suspended);
  CHECK_THAT(game->quests.info("quest").problem, has(cause));
  CHECK(game->quests.start("other"));
  run(500);
  reload(only(original));
  CHECK(objectives() == Trace{"rats 3/5", "dusk 20000000/1000000000"});
  CHECK(effects() == Trace{"advance"});
}

TEST_CASE_METHOD(PatchRig, "the patch check reports a save that is sent backwards, and q.reached prevents it") {
  const std::vector<tw::QuestChange> changes = must(tw::check_patch(only(with_toll), save));
  REQUIRE(changes.size() == 1);
  CHECK(changes[0].sent_backwards);
  CHECK(changes[0].text() ==
        "quest 'quest' is active and was sent backwards; now waits for 'toll'; did not reach 'hunt', 'rats', 'dusk'");
  CHECK(must(tw::check_patch(only(original), save)).empty());

  const Catalog guarded = only([](Context& q) -> tw::Quest<> {
    const bool past = q.reached("past the gate", "rats");
    if (!past) co_await q.event<Talked>("toll", "guard");
    co_await q.sub("rest", original(q));
  });
  CHECK_FALSE(must(tw::check_patch(guarded, save)).at(0).sent_backwards);
  begin(guarded);
  CHECK(objectives() == Trace{"toll"});
}

TEST_CASE_METHOD(PatchRig, "with a playthrough, the patch check tells a removed step from one that lies ahead") {
  const Catalog shorter = only([](Context& q) -> tw::Quest<> { co_await q.event<Talked>("return", "miller"); });
  const tw::Playthrough<Town> play{.script =
                                       [](TownGame& own, int) {
                                         own.quests.start("quest");
                                         for (const char* person : {"guard", "miller"}) own.log.emit(Talked{person});
                                       },
                                   .ticks = 3};
  CHECK_FALSE(must(tw::check_patch(shorter, save, play)).at(0).sent_backwards);
  CHECK(must(tw::check_patch(only(with_toll), save, play)).at(0).sent_backwards);
}

TEST_CASE_METHOD(QuestRig, "saved events that no longer decode are set aside, not misread") {
  begin(only(original));
  game->log.emit(Killed{"rat"});
  game->log.emit(Talked{"miller"});
  reload(Catalog{});
  CHECK(game->log.since<Slain>(0s).empty());
  CHECK(game->log.problems() == Trace{"1 saved 'killed' events no longer decode"});
  CHECK_THROWS_WITH(game->log.emit(Killed{"rat"}), has("two event types are named 'killed'"));
  scope.spawn(note(game->log.next<Talked>(), trace, "heard"));
  run(1);
  CHECK(trace == Trace{"heard"});
}

// What steps give: choices, failures, and results whose types a patch has changed.

#include "support/quests.hpp"

namespace {

using tw::Killed;
using tw::QuestStatus;
using tw::Talked;

tw::Task<int> last_answer(Town& town, std::vector<std::string> texts) {
  town.effects = texts;
  co_return static_cast<int>(texts.size()) - 1;
}

bool has_gold(const Town& town, int gold) { return town.gold >= gold; }

tw::Quest<> sell_or_keep(Context& q) {
  const std::string answer = co_await q.choose("ring", last_answer)
                                 .option("sell", "Sell it")
                                 .option("keep", "Keep it")
                                 .option("gild", tw::Phrase{"Gild it for {0}", 100}, has_gold, 100);
  co_await talk(q, "home");
  pay(q, answer);
}

tw::Task<int> broken_once(Town& town) {
  co_await tw::next_tick();
  if (!std::exchange(town.boss_dead, true)) throw std::out_of_range{"no such line"};
  co_return 1;
}

template <class T>
tw::Quest<tw::Pass<T>> wait_for(Context& q, T time) {
  co_await q.delay("limit", time);
  co_return tw::stop(time);
}

struct Wave {
  int number = 3;
  void sync(auto& archive) { archive(number); }
};

struct Threat {
  float level = 3;
  void sync(auto& archive) { archive(level); }
};

template <class T>
tw::Quest<> keeps(Context& q) {
  q.once("kept", [](Town&) { return T{}; });
  co_await talk(q, "home");
}

template <int Least>
tw::Quest<> by_fame(Context& q) {
  const int fame = q.once("fame", [](Town&) { return 7; });
  pay(q, q.remember("famous", fame >= Least) ? "sword" : "gold");
  co_await talk(q, "home");
}

}  // namespace

TEST_CASE_METHOD(QuestRig, "a choice offers the options whose conditions hold") {
  game = std::make_unique<TownGame>(scheduler, only(sell_or_keep), 0, Town{.gold = GENERATE(0, 100), .effects = {}});
  game->quests.start("quest");
  happen(Talked{"home"});
  CHECK(effects() == (game->world.gold == 0 ? Trace{"Sell it", "Keep it", "keep"}
                                            : Trace{"Sell it", "Keep it", "Gild it for 100", "gild"}));
}

TEST_CASE_METHOD(QuestRig, "a choice is saved by its id") {
  begin(only(sell_or_keep));
  game->world.effects.clear();
  SECTION("so options can be added before it, or it can be retired") {
    reload(only([](Context& q) -> tw::Quest<> {
      pay(q, co_await q.choose("ring", last_answer).option("betray", "Betray").retired("keep").option("sell", "Sell"));
    }));
    CHECK(effects() == Trace{"keep"});
  }
  SECTION("so one that is gone suspends the quest") {
    reload(only([](Context& q) -> tw::Quest<> { co_await q.choose("ring", last_answer).option("sell", "Sell"); }));
    CHECK_THAT(game->quests.info("quest").problem, has("'keep' is not one of its options"));
  }
  SECTION("unless it is converted") {
    reload(only([](Context& q) -> tw::Quest<> {
      const auto rename = [](const std::string& id) { return id == "keep" ? "wear" : id; };
      pay(q, co_await q.choose("ring", last_answer).option("wear", "Wear it").converted(rename));
    }));
    CHECK(effects() == Trace{"wear"});
  }
}

TEST_CASE_METHOD(QuestRig, "a converted result stays as it was for an older build") {
  begin(only(keeps<Wave>));
  reload(only([](Context& q) -> tw::Quest<> {
    const auto convert = [](Wave wave) { return Threat{static_cast<float>(wave.number) / 2}; };
    const Threat threat = q.once(tw::StepName{"kept"}.converted(convert), [](Town&) { return Threat{}; });
    pay(q, std::to_string(threat.level));
    co_await talk(q, "home");
  }));
  CHECK(effects() == Trace{"1.500000"});
  reload(only(keeps<Wave>));
  CHECK(objectives() == Trace{"home"});
}

TEST_CASE_METHOD(QuestRig, "a result is never read as another type") {
  begin(only(keeps<Wave>));
  reload(only(keeps<Threat>));
  CHECK_THAT(game->quests.info("quest").problem, has("step 'kept'") && has("was saved as an integer"));
}

TEST_CASE_METHOD(QuestRig, "a repeat's state changes its unit of time") {
  begin(only([](Context& q) -> tw::Quest<> { co_await q.repeat("wait", 600s, wait_for<std::chrono::seconds>); }));
  run(1, 1s);
  reload(only([](Context& q) -> tw::Quest<> { co_await q.repeat("wait", 1ms, wait_for<std::chrono::milliseconds>); }));
  CHECK(objectives() == Trace{"limit 1000000000/600000000000"});
}

TEST_CASE_METHOD(QuestRig, "a remembered decision holds when its condition changes") {
  begin(only(by_fame<10>));
  reload(only(by_fame<5>));
  CHECK(effects() == Trace{"gold"});
}

TEST_CASE_METHOD(QuestRig, "a failure that the quest caught is saved, and thrown again after a load") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
    std::string outcome = "prize";
    try {
      co_await q.all("show", q.delay("bell", 1min).text("Wait"), q.play("scene", broken_once));
    } catch (const tw::StepFailed& failed) {
      outcome = failed.step + ": " + failed.what();
    }
    pay(q, outcome);
    try {
      q.once("half", [](Town&) { throw std::runtime_error{"part way"}; });
    } catch (const std::exception& error) {
      pay(q, error.what());
    }
    co_await talk(q, "home");
  });
  begin(catalog);
  run(2);
  const std::uint64_t hash = game->state_hash();
  reload(catalog);
  CHECK(game->state_hash() == hash);
  run(3, 1min);
  CHECK(effects() == Trace{"scene: no such line", "part way"});
}

TEST_CASE_METHOD(QuestRig, "a scene whose failure suspended its quest plays again after a load") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> { co_await q.play("scene", broken_once); });
  begin(catalog);
  CHECK_THROWS_AS(run(1), std::out_of_range);
  reload(catalog);
  run(2);
  CHECK(status() == QuestStatus::done);
}

TEST_CASE_METHOD(QuestRig, "a name that a race's loser or a finished sub-quest had is taken, also after a load") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
    const auto both = [](Context& part) -> tw::Quest<> { co_await part.all("both", talk(part, "a"), talk(part, "b")); };
    const auto prize = [](Context& part) -> tw::Quest<> {
      co_await talk(part, "winner");
      pay(part, "prize");
    };
    co_await q.race("race", q.sub("won", prize(q)), talk(q, "loser"), q.sub("lost", both(q)));
    const Killed next = co_await q.event<Killed>("next");
    next.kind == "prize" ? pay(q, "prize") : void();
    co_await talk(q, next.kind);
  });
  begin(catalog);
  happen(Talked{"winner"});
  if (GENERATE(true, false)) reload(catalog);
  const std::string name = GENERATE("loser", "b", "prize");
  CHECK_THROWS_WITH(happen(Killed{name}), has("'" + name + "' twice"));
}

TEST_CASE_METHOD(QuestRig, "a restart after a load runs again what a caught failure had cut short") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
    const auto work = [](Context& part) -> tw::Quest<> {
      pay(part, "wage");
      co_await talk(part, "home");
    };
    try {
      co_await q.all("show", q.play("scene", broken_once), q.sub("work", work(q)));
    } catch (const tw::StepFailed&) {  // NOLINT(bugprone-empty-catch)
    }
  });
  begin(catalog);
  run(2);
  reload(catalog);
  CHECK(game->quests.restart("quest"));
  CHECK(effects() == Trace{"wage", "wage"});
}

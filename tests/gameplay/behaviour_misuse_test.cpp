// Behaviours that are patched, that throw, or that break the rules.

#include <tickweave/gameplay/quest_checks.hpp>
#include <unordered_map>

#include "support/behaviours.hpp"

namespace {

template <class T>
T some(const Meadow& /*meadow*/) {
  return T{};
}

template <class T, int Milliseconds = 100, int Most = 9>
tw::Behaviour<> guard(Me self) {
  static_cast<void>(self.read(some<T>));
  static_cast<void>(self.random(Most, Most));
  self.set(&Critter::health, 0);
  co_await self.delay(Milliseconds * 1ms);
  self.act(say, "done");
  self.stop();
}

template <class... Args>
tw::Behaviour<> idle(Me self, Args... /*args*/) {
  co_await self.delay(1h);
}

struct Patched : MeadowRig {
  Patched() {
    begin(Behaviours{}.add("guard", guard<int>, &Meadow::critters));
    for (int critter = 0; critter < 2; ++critter) game().behaviours.start(guard<int>, world().critters.add({}));
    run(6);
  }

  std::string changes_with(tw::BehaviourFunction<Meadow, Critter> behaviour) {
    const auto heal = [](Meadow& meadow, const Critter& critter) {
      say(meadow, "had " + std::to_string(critter.health));
    };
    patch(Behaviours{}.add("guard", behaviour, &Meadow::critters, {.on_restart = heal}));
    return changes();
  }

  [[nodiscard]] std::string changes() const {
    std::string text;
    for (const tw::BehaviourChange& change : game().behaviours.changes()) text += change.text();
    return text;
  }
};

}  // namespace

TEST_CASE_METHOD(Patched, "a patch that only changes a time takes effect in the wait under way") {
  CHECK(changes_with(guard<long, 70>).empty());
  run(2);
  CHECK(effects() == Trace{"done", "done"});
}

TEST_CASE_METHOD(Patched, "a behaviour that no longer fits starts again after its hook, and the load says why") {
  SECTION("another type") {
    CHECK(changes_with(guard<tw::Id<Critter>>) ==
          "2 of behaviour 'guard' start again: its code has 'read Id(Critter)' where the save has 'read integer'");
  }
  SECTION("another range") { CHECK_THAT(changes_with(guard<int, 100, 5>), has("outside its present range")); }
  SECTION("fewer steps") { CHECK_THAT(changes_with(idle<>), has("its code has 'in delay'")); }
  CHECK(effects().empty());
  must(simulation.reload());
  run(1);
  CHECK(effects() == Trace{"had 0", "had 0"});
}

TEST_CASE_METHOD(Patched, "a patch may add an effect that gives a result, even in a destructor or a loop") {
  const auto in_destructor = +[](Me self) -> tw::Behaviour<> {
    {
      const tw::Finally tidy{[self] { self.act([](Meadow& meadow) { return ++meadow.score; }); }};
    }
    co_await self.delay(1s);
  };
  const auto in_loop = +[](Me self) -> tw::Behaviour<> {
    while (self.act([](Meadow& meadow) { return ++meadow.score; }) < 3) self.set(&Critter::x, 1);
    co_await self.delay(1s);
  };
  const bool loops = GENERATE(false, true);
  CHECK_THAT(changes_with(loops ? in_loop : in_destructor), has("its code has 'act integer'"));
  CHECK(world().score == 0);
}

TEST_CASE_METHOD(Patched, "a behaviour can be renamed, and one that a build lacks is reported") {
  patch(Behaviours{}.add("sentry", guard<int>, &Meadow::critters, {.was = {"guard"}}));
  CHECK(changes().empty());
  SECTION("other parameters") {
    patch(Behaviours{}.add("sentry", idle<float>, &Meadow::critters));
    CHECK_THAT(changes(), has("are gone: it now takes arguments"));
  }
  SECTION("no such name") {
    patch({});
    CHECK(changes() == "2 of behaviour 'sentry' are gone: this build has none of that name");
  }
  CHECK(world().critters.size() == 2);
}

TEST_CASE_METHOD(MeadowRig, "starting a behaviour wrongly says what to write") {
  begin(Behaviours{}.add("one", idle<>, &Meadow::hero).add("many", guard<int>, &Meadow::critters));
  CHECK_THROWS_WITH(game().behaviours.start(guard<float>), has("not in the game's catalog"));
  CHECK_THROWS_WITH(game().behaviours.start(guard<int>), has("Give it the tw::Id"));
  CHECK_THROWS_WITH(game().behaviours.start(idle<>, tw::Id<Critter>{}), has("takes no id"));
  CHECK_THROWS_WITH(game().behaviours.spawn_actor(idle<>, {}), has("not for a container"));
  CHECK_THROWS_WITH(Behaviours{}.add("a", idle<>, &Meadow::hero).add("a", guard<int>, &Meadow::hero),
                    has("two behaviours"));
}

TEST_CASE_METHOD(MeadowRig, "an endless pass points to repeat") {
  const auto endless = +[](Nobody self) -> tw::Behaviour<> {
    for (;;) co_await self.next_tick();
  };
  begin(Behaviours{}.add("endless", endless));
  game().behaviours.start(endless);
  run(1000);
  CHECK_THROWS_WITH(run(5), has("self.repeat()"));
  CHECK_FALSE(game().behaviours.running(endless));
}

TEST_CASE_METHOD(MeadowRig, "a behaviour whose step throws ends, even if it catches that") {
  const auto clumsy = +[](Nobody self, bool catches) -> tw::Behaviour<> {
    try {
      co_await self.race(self.delay(1s), self.each_tick([](tw::Duration) { throw std::runtime_error{"boom"}; }));
    } catch (const std::exception&) {
      if (!catches) throw;
    }
    co_await self.delay(10ms);
    self.act(say, "went on");
  };
  const bool catches = GENERATE(false, true);
  begin(Behaviours{}.add("clumsy", clumsy));
  game().behaviours.start(clumsy, catches);
  CHECK_THROWS_WITH(run(3), has(catches ? "Catch it inside the callable" : "boom"));
  run(5);
  CHECK(effects().empty());
  must(simulation.reload());
}

TEST_CASE("check_reloading finds a behaviour that goes round its Self, and says what it covered") {
  static thread_local int hidden = 0;
  const auto honest = +[](Nobody self) -> tw::Behaviour<> {
    co_await self.delay(self.random(20ms, 60ms));
    self.act([](Meadow& meadow) { ++meadow.score; });
  };
  const auto sly = +[](Nobody self) -> tw::Behaviour<> {
    const int seen = hidden;
    co_await self.delay(50ms);
    self.set(&Meadow::score, seen);
  };
  const auto check = [&](tw::BehaviourFunction<Meadow, tw::NoActor> behaviour) {
    const auto script = [behaviour](MeadowGame& game, int tick) {
      hidden = tick;
      game.behaviours.start(behaviour);
    };
    return tw::check_reloading(Behaviours{}.add("honest", honest).add("sly", sly), {.script = script, .ticks = 20});
  };
  CHECK_THAT(check(honest).text(), has("20 of 20 ticks") && has("1 behaviour") && has("did not run: 'sly'"));
  CHECK_THAT(error_of(check(sly)), has("in tick 4") && has("world.score: 0, then 3"));
}

namespace {

struct Hoard {
  std::unordered_map<int, int> loot;
  void sync(auto& archive) { archive("loot", loot); }
};

}  // namespace

TEST_CASE("reloading names the tick and the field of an unordered container whose order a load changes") {
  const auto play = [](Hoard& hoard) -> tw::Task<> {
    for (;;) {
      co_await tw::next_tick();
      hoard.loot[100 - (7 * static_cast<int>(hoard.loot.size()))] = 1;
    }
  };
  tw::Simulation simulation;
  simulation.set_rules(tw::Rules<Hoard>{.play = play});
  simulation.new_game(1);
  simulation.reload_every(5);
  while (!simulation.over() && simulation.tick() < 50) simulation.step();
  CHECK_THAT(error_of(simulation.finish()), has("after tick 5") && has("world.loot") && has("std::map"));
}

#ifndef NDEBUG
TEST_CASE_METHOD(MeadowRig, "a debug load refuses a behaviour that writes to the world directly") {
  static thread_local MeadowGame* loading = nullptr;
  const auto vandal = +[](Nobody self) -> tw::Behaviour<> {
    if (loading != nullptr) ++loading->world.score;
    co_await self.delay(1s);
  };
  begin(Behaviours{}.add("vandal", vandal));
  game().behaviours.start(vandal);
  run(1);
  const auto note = [](MeadowGame& game) {
    loading = &game;
    return tw::Result<>{};
  };
  simulation.set_rules(tw::Rules<Meadow>{.quests = Behaviours{}.add("vandal", vandal), .check = note});
  CHECK_THAT(error_of(simulation.reload()), has("changed the world as the load ran it again"));
}
#endif

#include <tickweave/gameplay/inspection.hpp>

#include "support/behaviours.hpp"

namespace {

tw::Quest<> delivery(tw::QuestContext<Meadow>& q) {
  co_await q.event<tw::Talked>("accept", "miller");
  q.once("advance",
         [](tw::Requests& outside) { outside.add(tw::Requests::Kind::lasting, [] { FAIL("an effect ran"); }); });
  const auto way = co_await q.race("way", q.delay("road", 1h), q.delay("river", 2h));
  co_await q.delay(way.index() == 0 ? "inn" : "ferry", 1h);
}

tw::Behaviour<> graze(Me self, int patch) { co_await self.delay(self.read(&Critter::health) * patch * 1h); }

struct Inspected : MeadowRig {
  Inspected() {
    tw::Services services;
    simulation.set_rules(
        tw::Rules<Meadow>{Behaviours{}.add("delivery", delivery).add("graze", graze, &Meadow::critters)},
        services.add(simulation.requests()));
    simulation.new_game(1);
  }
};

}  // namespace

TEST_CASE_METHOD(Inspected, "the steps ahead are found without running an effect or changing the game") {
  game().quests.start("delivery");
  const std::uint64_t before = simulation.hash();
  CHECK(simulation.steps_ahead("delivery") == Trace{"advance", "way", "road", "river", "inn"});
  CHECK(simulation.steps_ahead("delivery", {"river"}).back() == "ferry");
  simulation.carry_out_requests();
  CHECK(simulation.hash() == before);

  const std::vector<tw::StepView> steps = steps_of(game(), "delivery");
  REQUIRE(steps.size() == 1);
  CHECK(Trace{steps[0].name, steps[0].kind, steps[0].state} == Trace{"accept", "event", "under way"});
}

TEST_CASE_METHOD(MeadowRig, "looking ahead stops at an effect that gives a result, and in an endless quest") {
  const auto shares = [](tw::QuestContext<Meadow>& q) -> tw::Quest<> {
    co_await q.delay("gather", 1h);
    const int helpers = q.once("helpers", [](Meadow&) { return 3; });
    co_await q.delay("rest", 90s / helpers);
  };
  const auto days = [](tw::QuestContext<Meadow>& q) -> tw::Quest<> {
    for (int day = 0;; ++day) co_await q.delay("day " + std::to_string(day), 1min);
  };
  begin(Behaviours{}.add("shares", shares).add("days", days));
  game().quests.start("shares");
  game().quests.start("days");
  CHECK(simulation.steps_ahead("shares") == Trace{"helpers"});
  CHECK(simulation.steps_ahead("days").size() == 100);
}

TEST_CASE_METHOD(Inspected, "actors are shown by their serial numbers, with their fields and journals") {
  const tw::Id<Critter> gone = world().critters.add({});
  game().behaviours.start(graze, world().critters.add({.health = 9}), 2);
  world().critters.remove(gone);
  run(2);

  const tw::SaveNode critters = *world_of(game()).find("critters");
  REQUIRE(critters.members.size() == 1);
  CHECK(critters.find("[2]")->find("health")->value == "9");

  const std::vector<tw::ActorView> actors = actors_of(game());
  REQUIRE(actors.size() == 1);
  CHECK(actors[0].type == "Critter");
  CHECK(actors[0].serial == 2);
  CHECK(actors[0].fields.find("health")->value == "9");
  CHECK(actors[0].behaviours.at(0).find("read integer")->value == "9");
  CHECK(actors[0].behaviours.at(0).members.back().name == "in delay");
}

TEST_CASE_METHOD(Inspected, "the latest events of all types come in their order") {
  for (const char* const name : {"a", "b"}) {
    game().log.emit(tw::Talked{name});
    game().log.emit(tw::Killed{name});
  }
  run(1);
  const std::vector<tw::EventView> events = latest_events_of(game(), 3);
  REQUIRE(events.size() == 3);
  CHECK(Trace{events[0].event.name, events[1].event.name} == Trace{"killed", "talked"});
  CHECK(events[1].event.find("person")->value == "\"b\"");
}

#include "play.hpp"
#include "scenes.hpp"

namespace demo {
namespace {

using Villager = tw::Self<World, Person>;

/// A person works at home, and then goes by way of a lane to rest somewhere.
struct Round {
  tw::Duration works_for;
  float lane;  ///< How far down the map it runs.
  tw::Vec2 rest;
};

Round round_of(const std::string& person) {
  if (person == "smith") return {25s, 139, {200, 171}};
  if (person == "elder") return {35s, 139, {264, 171}};
  if (person == "healer") return {20s, 139, {296, 203}};
  if (person == "cook") return {30s, 219, {184, 203}};
  return {30s, 347, {568, 347}};
}

tw::Behaviour<> stroll(Villager self, tw::Vec2 from, float lane, tw::Vec2 to) {
  constexpr float pixels_per_second = 18;
  for (const tw::Vec2 corner : {tw::Vec2{from.x, lane}, tw::Vec2{to.x, lane}, to}) {
    const tw::Vec2 way = corner - std::exchange(from, corner);
    co_await self.tween(&Person::at, corner, way.length() / pixels_per_second * 1s);
  }
}

tw::Behaviour<> daily_round(Villager self, tw::Vec2 home) {
  const Round round = round_of(self.read(&Person::name));
  co_await self.delay(round.works_for);
  co_await stroll(self, home, round.lane, round.rest);
  co_await self.delay(self.random(10s, 20s));
  co_await stroll(self, round.rest, round.lane, home);
}

tw::Behaviour<> chat(tw::Self<World> self) {
  const tw::Talked talked = co_await self.event<tw::Talked>();
  if (talked.person == "healer") self.act([](World& world) { world.hero.health = world.hero.hearts; });
  // Quests hear of it first.
  const bool has_a_scene = self.read([](const Game& game) { return game.quests.playing(); });
  if (!has_a_scene) co_await self.play(small_talk, talked.person);
}

}  // namespace

void add_people(Catalog& catalog) {
  catalog.add("daily round", daily_round, &World::people, {.clock = action_clock}).add("chat", chat);
}

void start_people(Game& game, const App& app) {
  game.behaviours.start(chat);
  if (!game.world.people.empty()) return;
  for (const auto& [name, area] : app.assets.areas) {
    for (const tw::MapObject* const person : tw::objects_in(area.view.map(), "person"))
      game.behaviours.start(daily_round, game.world.people.add({person->name, name, person->at}), person->at);
  }
}

const Person* person_near(const World& world) {
  const tw::Rect reach = feet.moved(world.hero.at.rounded()).grown(18);
  const auto distance = [&world](const Person& person) { return (person.at - world.hero.at).length(); };
  const Person* nearest = nullptr;
  for (const auto& [id, person] : world.people) {
    if (person.area != world.area || !reach.contains(person.at.rounded())) continue;
    if (nearest == nullptr || distance(person) < distance(*nearest)) nearest = &person;
  }
  return nearest;
}

}  // namespace demo

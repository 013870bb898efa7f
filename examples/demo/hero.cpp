#include "play.hpp"

namespace demo {
namespace {

using Player = tw::Self<World, Hero>;

constexpr float sword_reach = 22;

void take_step(World& world, Hero& hero, const App& app, const tw::Input& input, tw::Duration step) {
  const tw::Vec2 way{input.axis("left", "right"), input.axis("up", "down")};
  hero.walking = way != tw::Vec2{};
  if (hero.walking) hero.facing = way;
  const double speed = world.held("swift boots") > 0 ? 80 : 62;
  hero.at = app.area().solids.move(hero.at, way.unit() * (speed * tw::to_seconds(step)), feet);
  hero.safe_for = std::max(hero.safe_for - step, tw::Duration{});
}

void pick_up(Game& game, Hero& hero, App& app, tw::Duration /*step*/) {
  World& world = game.world;
  const auto around = [](const auto& item) { return feet.moved(item.second.at.rounded()).grown(5); };
  for (const auto* const found : tw::overlapping(world.items, feet.moved(hero.at.rounded()), around)) {
    const auto [id, item] = *found;
    if (item.area != world.area) continue;
    world.items.erase(id);
    app.sound("pickup");
    if (item.kind == "heart") {
      hero.health = std::min(hero.health + 1, hero.hearts);
    } else {
      give(game, item.kind);
    }
  }
}

tw::Behaviour<> walk(Player self) { co_await self.all(self.each_tick(take_step), self.each_tick(pick_up)); }

/// False if nobody is near.
bool talk(Game& game) {
  const Person* const person = person_near(game.world);
  if (person != nullptr) game.log.emit(tw::Talked{person->name});
  return person != nullptr;
}

void swing(Game& game, const Hero& hero, App& app) {
  const tw::Vec2 middle = hero.at + (hero.facing.unit() * (sword_reach / 2));
  const auto within = tw::Rect::at(middle.rounded(), {1, 1}).grown(static_cast<int>(sword_reach / 2));
  const auto body = [](const auto& foe) {
    return feet.moved(foe.second.at.rounded()).grown(foe.second.kind == "king" ? 6 : 1);
  };
  for (const auto* const foe : tw::overlapping(game.world.foes, within, body)) strike(game, app, foe->first);
  app.sound("swing");
}

tw::Behaviour<> talk_or_fight(Player self) {
  co_await self.pressed("confirm");
  if (self.act(talk)) co_return;
  self.act(swing);
  const tw::Vec2 at = self.read(&Hero::at);
  co_await self.all(sword_arc(self, at - tw::Vec2{0, 6}, self.read(&Hero::facing)), self.delay(250ms));
}

}  // namespace

void add_hero(Catalog& catalog) {
  catalog.add("walk", walk, &World::hero, {.clock = action_clock})
      .add("talk or fight", talk_or_fight, &World::hero, {.clock = action_clock});
}

void start_hero(Game& game) {
  game.behaviours.start(walk);
  game.behaviours.start(talk_or_fight);
}

void hurt_hero(Game& game, App& app, tw::Vec2 from) {
  Hero& hero = game.world.hero;
  if (hero.safe_for > 0s) return;
  hero.safe_for = 1200ms;
  --hero.health;
  hero.at = app.area().solids.move(hero.at, (hero.at - from).unit() * 12, feet);
  app.sound("hurt");
}

}  // namespace demo

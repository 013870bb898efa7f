#include "play.hpp"

namespace demo {
namespace {

using Mob = tw::Self<World, Foe>;

constexpr int slam_radius = 24;

tw::Vec2 to_hero(const World& world, const Foe& foe) { return world.hero.at - foe.at; }

tw::Vec2 hero_at(const World& world) { return world.hero.at; }

tw::Vec2 any_way(Mob self) {
  const int across = self.random(-3, 3);
  return tw::Vec2{across, self.random(-3, 3)}.unit();
}

void glide(Foe& foe, const App& app, tw::Duration step, tw::Vec2 velocity) {
  foe.at = app.area().solids.move(foe.at, velocity * tw::to_seconds(step), feet);
}

// When one of these returns, it starts again.

tw::Behaviour<> slime(Mob self) {
  co_await self.delay(self.random(400ms, 1200ms));
  const tw::Vec2 way = self.read(to_hero);
  if (way.length() > 64) co_return co_await self.during(600ms, glide, any_way(self) * 20);
  co_await self.tween(&Foe::scale, {1.3, 0.6}, 400ms);
  self.set(&Foe::scale, {1, 1});
  co_await self.during(300ms, glide, way.unit() * 110);
}

tw::Behaviour<> bat(Mob self) {
  co_await self.delay(self.random(50ms, 400ms));
  const tw::Vec2 way = self.read(to_hero);
  const tw::Vec2 lure = way.length() < 80 ? way.unit() * 1.3 : tw::Vec2{};
  co_await self.during(450ms, glide, (any_way(self) + lure).unit() * 55);
}

/// Every foe has this beside its own.
tw::Behaviour<> touch(Mob self) {
  co_await self.each_late([](Game& game, Foe& foe, App& app, tw::Duration) {
    if (to_hero(game.world, foe).length() < (foe.kind == "king" ? 11.0F : 8.0F)) hurt_hero(game, app, foe.at);
  });
}

tw::Behaviour<> flinch(Mob self) {
  self.set(&Foe::tint, ink::red);
  co_await self.tween(&Foe::tint, tw::colors::white, 200ms);
}

// The king shows a red mark that deepens until his blow falls.

Mark show_disc(tw::Stage& stage, tw::Vec2 at) {
  tw::Canvas disc{{(2 * slam_radius) + 1, (2 * slam_radius) + 1}};
  disc.fill_circle({slam_radius, slam_radius}, slam_radius, ink::red);
  const tw::Image image{std::move(disc)};
  return {stage, {.image = image, .at = at, .origin = {slam_radius, slam_radius}, .layer = -1, .opacity = 0.15F}};
}

Mark show_lane(tw::Stage& stage, tw::Vec2 from, tw::Vec2 way) {
  tw::Sprite lane{.image = tw::Image::filled({120, 18}, ink::red), .at = from, .origin = {0, 9}, .layer = -1};
  lane.opacity = 0.15F;
  lane.rotation = tw::maths::atan2(way.y, way.x) * 57.2958F;
  return {stage, lane};
}

tw::Behaviour<> telegraph(tw::Self<World> self, tw::Duration time, auto show, auto... where) {
  auto mark = self.hold(show, where...);
  co_await self.tween(mark->sprite.opacity, 0.7F, time, tw::Ease::in_quad);
}

tw::Behaviour<> slam(Mob self, tw::Duration warning) {
  const tw::Vec2 spot = self.read(hero_at);
  co_await telegraph(self, warning, show_disc, spot);
  self.act(&App::sound, "slam");
  if ((self.read(hero_at) - spot).length() < slam_radius) self.act(hurt_hero, spot);
  co_await puff(self, spot, 3);
}

tw::Behaviour<> charge(Mob self) {
  const tw::Vec2 way = self.read(to_hero).unit();
  co_await telegraph(self, 800ms, show_lane, self.read(&Foe::at), way);
  co_await self.during(500ms, glide, way * 240);
}

/// True once it has hit a wall.
bool fly(Game& game, Spark& spark, App& app, tw::Duration step, tw::Vec2 from, tw::Vec2 way) {
  spark.at += way * (70 * tw::to_seconds(step));
  if ((game.world.hero.at - spark.at).length() < 6) hurt_hero(game, app, from);
  return app.area().solids.blocked(feet.moved(spark.at.rounded()));
}

tw::Behaviour<> spark(tw::Self<World, Spark> self, tw::Vec2 from, tw::Vec2 way) {
  co_await self.delay(800ms);
  co_await self.each_tick(fly, from, way);
}

int announce_phase(Foe& king, tw::Ui& ui) {
  const int phase = 3 - ((king.health - 1) * 3 / king_full_health);
  if (std::exchange(king.phase, phase) != phase)
    ui.toast(phase == 1 ? "\"The ember is MINE.\""
                        : (phase == 2 ? "\"Must I get up?\"" : "\"Then have a taste of it!\""));
  return phase;
}

bool is_roused(const World& world, const Foe& king) { return king.phase > 0 || to_hero(world, king).length() < 90; }

tw::Behaviour<> hollow_king(Mob self) {
  co_await self.until(is_roused);
  const int phase = self.act(announce_phase);
  co_await slam(self, phase == 3 ? 700ms : 1000ms);
  co_await self.during(900ms, glide, self.read(to_hero).unit() * 22);
  if (phase >= 2) co_await charge(self);
  const tw::Vec2 at = self.read(&Foe::at);
  for (const tw::Point side : {tw::Point{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
    const tw::Vec2 way = tw::Vec2{side}.unit();
    if (phase == 3) self.spawn_actor(spark, {at + (way * 16)}, at, way);
  }
  co_await self.delay(1200ms);
}

}  // namespace

void add_foes(Catalog& catalog) {
  catalog.add("slime", slime, &World::foes, {.clock = action_clock, .on_restart = [](Foe& foe) { foe.scale = {1, 1}; }})
      .add("bat", bat, &World::foes, {.clock = action_clock})
      .add("hollow king", hollow_king, &World::foes, {.clock = action_clock})
      .add("touch", touch, &World::foes, {.clock = action_clock})
      .add("flinch", flinch, &World::foes, {.clock = action_clock})
      .add("spark", spark, &World::sparks, {.clock = action_clock});
}

void start_foes(Game& game) {
  for (const auto& [id, foe] : game.world.foes) {
    game.behaviours.start(foe.kind == "king" ? hollow_king : (foe.kind == "bat" ? bat : slime), id);
    game.behaviours.start(touch, id);
  }
}

void strike(Game& game, App& app, tw::Id<Foe> id) {
  World& world = game.world;
  Foe& foe = world.foes.at(id);
  app.sound("hit");
  foe.health -= world.hero.damage;
  if (foe.kind == "king") world.king_health = foe.health;
  foe.at = app.area().solids.move(foe.at, (foe.at - world.hero.at).unit() * (foe.kind == "king" ? 2 : 12), feet);
  game.behaviours.spawn(flinch, id);
  if (foe.health > 0) return;

  game.behaviours.spawn(puff, foe.at - tw::Vec2{0, 4}, 1.0F);
  game.log.emit(tw::Killed{foe.kind, foe.number});
  if (foe.kind == "king") drop(world, {"ember", world.area, foe.at});
  if (foe.kind == "bat" && world.held("bat wing") < 2) drop(world, {"bat wing", world.area, foe.at});
  if (foe.kind == "slime" && world.hero.health < world.hero.hearts && game.random.chance(0.5))
    drop(world, {"heart", world.area, foe.at});
  world.foes.remove(id);
}

}  // namespace demo

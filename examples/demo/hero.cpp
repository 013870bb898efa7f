#include "play.hpp"

namespace demo {
namespace {

constexpr float sword_reach = 22;

tw::Task<> walk(Visit& visit) {
  Hero& hero = visit.world.hero;
  const tw::Input& input = visit.app.engine.input();
  Actor actor{visit.app, "stand down", hero.at};
  for (tw::Vec2 way;;) {
    const std::string side = hero.facing.x != 0 ? "side" : (hero.facing.y < 0 ? "up" : "down");
    actor.pose((way == tw::Vec2{} ? "stand " : "walk ") + side);
    actor.sprite.at = hero.at;
    actor.sprite.flip_x = hero.facing.x < 0;
    const tw::Duration safe_for = visit.safe_until - visit.app.action.now();
    actor.sprite.opacity = safe_for > 0s && safe_for % 160ms < 80ms ? 0.4F : 1;

    const tw::Duration step = co_await tw::next_tick();
    way = {input.axis("left", "right"), input.axis("up", "down")};
    if (way != tw::Vec2{}) hero.facing = way;
    const double speed = visit.world.held("swift boots") > 0 ? 80 : 62;
    hero.at = visit.solids.move(hero.at, way.unit() * (speed * tw::to_seconds(step)), feet);
  }
}

tw::Task<> pick_up(Visit& visit) {
  World& world = visit.world;
  for (;;) {
    co_await tw::next_tick();
    const auto around = [](const auto& item) { return feet.moved(item.second.at.rounded()).grown(5); };
    for (const auto* const found : tw::overlapping(world.items, feet.moved(world.hero.at.rounded()), around)) {
      const auto [id, item] = *found;
      if (item.area != world.area) continue;
      world.items.erase(id);
      visit.app.sound("pickup");
      if (item.kind == "heart") {
        world.hero.health = std::min(world.hero.health + 1, world.hero.hearts);
      } else {
        give(visit.game, item.kind);
      }
    }
  }
}

tw::Task<> swing(Visit& visit) {
  const Hero& hero = visit.world.hero;
  const tw::Vec2 ahead = hero.facing.unit();
  const auto within =
      tw::Rect::at((hero.at + (ahead * (sword_reach / 2))).rounded(), {1, 1}).grown(static_cast<int>(sword_reach / 2));
  const auto body = [](const auto& foe) {
    return feet.moved(foe.second.at.rounded()).grown(foe.second.kind == "king" ? 6 : 1);
  };
  for (const auto* const foe : tw::overlapping(visit.world.foes, within, body)) visit.strike(foe->first);
  visit.app.sound("swing");
  const tw::Sprite arc{.at = hero.at - tw::Vec2{0, 6},
                       .origin = {-3, 16},
                       .layer = 1,
                       .rotation = std::round(tw::maths::atan2(ahead.y, ahead.x) * 57.2958F)};
  co_await tw::all(effect(visit.app, "swing", arc), tw::delay(250ms));
}

tw::Task<> act(Visit& visit) {
  for (;;) {
    co_await visit.app.controls.pressed("confirm");
    if (const tw::MapObject* const person = person_near(visit.app)) {
      visit.game.log.emit(tw::Talked{person->name});
    } else {
      co_await swing(visit);
    }
  }
}

}  // namespace

const tw::MapObject* person_near(const App& app) {
  const auto people =
      tw::objects_in(app.area().view.map(), "person", feet.moved(app.world().hero.at.rounded()).grown(18));
  return people.empty() ? nullptr : people[0];
}

void Visit::hurt_hero(tw::Vec2 from) {
  if (app.action.now() < safe_until) return;
  safe_until = app.action.now() + 1200ms;
  --world.hero.health;
  world.hero.at = solids.move(world.hero.at, (world.hero.at - from).unit() * 12, feet);
  app.sound("hurt");
}

tw::Task<> control_hero(Visit& visit) { co_await tw::all(walk(visit), pick_up(visit), act(visit)); }

}  // namespace demo

#include "play.hpp"

namespace demo {
namespace {

tw::Vec2 to_hero(const Visit& visit, const Foe& foe) { return visit.world.hero.at - foe.at; }

tw::Vec2 any_way(tw::Random& random) {
  const int across = random.between(-3, 3);
  return tw::Vec2{across, random.between(-3, 3)}.unit();
}

tw::Task<> glide(Visit& visit, Foe& foe, tw::Vec2 velocity, tw::Duration time) {
  while (time > 0s) {
    const tw::Duration step = co_await tw::next_tick();
    foe.at = visit.solids.move(foe.at, velocity * tw::to_seconds(std::min(step, time)), feet);
    time -= step;
  }
}

tw::Task<> slime(Visit& visit, Foe& foe, tw::Sprite& sprite) {
  for (;;) {
    co_await tw::delay(visit.game.random.between(400, 1200) * 1ms);
    if (to_hero(visit, foe).length() > 64) {
      co_await glide(visit, foe, any_way(visit.game.random) * 20, 600ms);
      continue;
    }
    const tw::Vec2 way = to_hero(visit, foe).unit();
    co_await tw::tween(sprite.scale, {1.3, 0.6}, 400ms);
    sprite.scale = {1, 1};
    co_await glide(visit, foe, way * 110, 300ms);
  }
}

tw::Task<> bat(Visit& visit, Foe& foe) {
  for (;;) {
    co_await tw::delay(visit.game.random.between(50, 400) * 1ms);
    const tw::Vec2 lure = to_hero(visit, foe).length() < 80 ? to_hero(visit, foe).unit() * 1.3 : tw::Vec2{};
    co_await glide(visit, foe, (any_way(visit.game.random) + lure).unit() * 55, 450ms);
  }
}

/// Shows a red mark that deepens until the blow falls.
tw::Task<> telegraph(Visit& visit, tw::Sprite mark, tw::Duration time) {
  mark.layer = -1;
  mark.opacity = 0.15F;
  const tw::Shown shown = visit.app.engine.stage().show(mark);
  co_await tw::tween(mark.opacity, 0.7F, time, tw::Ease::in_quad);
}

tw::Task<> slam(Visit& visit, tw::Duration warning) {
  constexpr int radius = 24;
  tw::Canvas disc{{(2 * radius) + 1, (2 * radius) + 1}};
  disc.fill_circle({radius, radius}, radius, ink::red);
  const tw::Sprite mark{.image = tw::Image{std::move(disc)}, .at = visit.world.hero.at, .origin = {radius, radius}};
  co_await telegraph(visit, mark, warning);
  visit.app.sound("slam");
  if ((visit.world.hero.at - mark.at).length() < radius) visit.hurt_hero(mark.at);
  const tw::Sprite dust{.at = mark.at, .origin = {10, 10}, .scale = {3, 3}};
  co_await effect(visit.app, "puff", dust);
}

tw::Task<> charge(Visit& visit, Foe& king) {
  const tw::Vec2 way = to_hero(visit, king).unit();
  const tw::Sprite lane{.image = tw::Image::filled({120, 18}, ink::red),
                        .at = king.at,
                        .origin = {0, 9},
                        .rotation = tw::maths::atan2(way.y, way.x) * 57.2958F};
  co_await telegraph(visit, lane, 800ms);
  co_await glide(visit, king, way * 240, 500ms);
}

tw::Task<> spark(Visit& visit, tw::Vec2 from, tw::Vec2 way) {
  Actor actor{visit.app, "spark", from + (way * 16)};
  co_await tw::delay(800ms);
  while (!visit.solids.blocked(feet.moved(actor.sprite.at.rounded()))) {
    const tw::Duration step = co_await tw::next_tick();
    actor.sprite.at += way * (70 * tw::to_seconds(step));
    if ((visit.world.hero.at - actor.sprite.at).length() < 6) visit.hurt_hero(from);
  }
}

tw::Task<> hollow_king(Visit& visit, Foe& king) {
  co_await tw::next_tick();
  co_await tw::until([&] { return to_hero(visit, king).length() < 90; });
  tw::Scope sparks = co_await tw::open_scope();
  for (int announced = 0;;) {
    const int phase = 3 - ((king.health - 1) * 3 / king_full_health);
    if (std::exchange(announced, phase) != phase) {
      visit.app.ui.toast(phase == 1 ? "\"The ember is MINE.\""
                                    : (phase == 2 ? "\"Must I get up?\"" : "\"Then have a taste of it!\""));
    }
    co_await slam(visit, phase == 3 ? 700ms : 1000ms);
    co_await glide(visit, king, to_hero(visit, king).unit() * 22, 900ms);
    if (phase >= 2) co_await charge(visit, king);
    for (const tw::Point way : {tw::Point{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
      if (phase == 3) sparks.spawn(spark(visit, king.at, tw::Vec2{way}.unit()));
    }
    co_await tw::delay(1200ms);
  }
}

}  // namespace

tw::Task<> live(Visit& visit, Foe& foe) {
  Actor actor{visit.app, foe.kind, foe.at};
  tw::Scope mind = co_await tw::open_scope();
  co_await tw::next_tick();
  if (foe.kind == "slime") mind.spawn(slime(visit, foe, actor.sprite));
  if (foe.kind == "bat") mind.spawn(bat(visit, foe));
  if (foe.kind == "king") mind.spawn(hollow_king(visit, foe));
  for (int health = foe.health;;) {
    co_await tw::late();
    actor.sprite.at = foe.at;
    if (to_hero(visit, foe).length() < (foe.kind == "king" ? 11.0F : 8.0F)) visit.hurt_hero(foe.at);
    if (std::exchange(health, foe.health) == foe.health) continue;
    actor.sprite.tint = ink::red;
    mind.spawn(tw::tween(actor.sprite.tint, tw::colors::white, 200ms));
  }
}

void Visit::strike(int id) {
  Foe& foe = world.foes.at(id);
  app.sound("hit");
  foe.health -= world.hero.damage;
  if (foe.kind == "king") world.king_health = foe.health;
  foe.at = solids.move(foe.at, (foe.at - world.hero.at).unit() * (foe.kind == "king" ? 2 : 12), feet);
  if (foe.health > 0) return;

  effects.spawn(effect(app, "puff", {.at = foe.at, .origin = {10, 14}}));
  game.log.emit(tw::Killed{foe.kind, id});
  if (foe.kind == "king") drop(world, {"ember", world.area, foe.at});
  if (foe.kind == "bat" && world.held("bat wing") < 2) drop(world, {"bat wing", world.area, foe.at});
  if (foe.kind == "slime" && world.hero.health < world.hero.hearts && game.random.chance(0.5))
    drop(world, {"heart", world.area, foe.at});
  foes.erase(id);
  world.foes.erase(id);
}

}  // namespace demo

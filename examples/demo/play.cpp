#include "play.hpp"

#include "scenes.hpp"

namespace demo {
namespace {

/// Ends when the hero steps into a door that will open, and gives the area behind it.
tw::Task<std::string> leave(Visit& visit) {
  World& world = visit.world;
  for (;;) {
    co_await tw::next_tick();
    const auto doors =
        tw::objects_in(visit.app.area().view.map(), "door", tw::Rect::at(world.hero.at.rounded(), {1, 1}));
    if (doors.empty()) continue;
    if (doors[0]->name != "crypt" || world.held("crypt key") > 0) co_return doors[0]->name;
    world.hero.at.y += 12;
    visit.app.ui.toast("The crypt is locked. The elder has its key.");
  }
}

tw::Task<> chat(App& app) {
  for (;;) {
    const tw::Talked talked = co_await app.game().log.next<tw::Talked>();
    if (talked.person == "healer") app.world().hero.health = app.world().hero.hearts;
    // Quests hear of it first.
    if (!app.game().quests.playing()) co_await small_talk(app, talked.person);
  }
}

tw::Task<> stay_in_area(App& app) {
  World& world = app.world();
  const tw::Playback music = app.engine.start(app.assets.sounds.at(world.area == "crypt" ? "crypt" : "meadow"),
                                              app.game().clock, {.volume = 0, .looping = true});
  Visit visit{app};
  tw::Scope scenery = co_await tw::open_scope();
  scenery.spawn(show_area(app));
  scenery.spawn(tw::all(app.ui.fade_to(0, 250ms), music.fade_to(0.7F, 1s)));
  visit.effects.spawn(control_hero(visit));
  for (auto& [id, foe] : world.foes) visit.foes[id] = app.action.spawn(live(visit, foe));

  co_await tw::next_tick();
  app.game().log.emit(Arrived{});
  const auto exit =
      co_await tw::on(app.action, tw::race(leave(visit), tw::until([&world] { return world.hero.health <= 0; })));
  const tw::Pause pause = app.action.pause();
  co_await tw::all(app.ui.fade_to(1, exit.index() == 0 ? 250ms : 1000ms), music.fade_to(0, 250ms));
  visit.foes.clear();
  if (exit.index() == 0) {
    enter(world, app.assets, std::get<0>(exit), "from " + world.area);
  } else {
    world.hero.health = world.hero.hearts;
    enter(world, app.assets, "village", "start");
    app.ui.toast("You wake in the village, patched up and rather sore.");
  }
}

}  // namespace

tw::Task<> play(App& app) {
  const tw::Job hud = app.game().clock.spawn(tw::all(show_hud(app), chat(app)));
  for (;;) co_await stay_in_area(app);
}

}  // namespace demo

#include "play.hpp"

namespace demo {
namespace {

/// The area behind the door that the hero has stepped into, or an empty name if he has fallen.
std::optional<std::string> way_out(World& world, App& app, tw::Duration /*step*/) {
  if (world.hero.health <= 0) return "";
  const auto doors = tw::objects_in(app.area().view.map(), "door", tw::Rect::at(world.hero.at.rounded(), {1, 1}));
  if (doors.empty()) return std::nullopt;
  if (doors[0]->name != "crypt" || world.held("crypt key") > 0) return doors[0]->name;
  world.hero.at.y += 12;
  app.ui.toast("The crypt is locked. The elder has its key.");
  return std::nullopt;
}

void move_on(World& world, App& app, const std::string& next) {
  if (!next.empty()) return enter(world, app.assets, next, "from " + world.area);
  world.hero.health = world.hero.hearts;
  enter(world, app.assets, "village", "start");
  app.ui.toast("You wake in the village, patched up and rather sore.");
}

tw::Behaviour<> stay_in_area(tw::Self<World> self) {
  self.act(start_hero);
  self.act(start_foes);
  self.act(start_people);
  self.emit(Arrived{});
  const auto stayed =
      co_await self.all(self.tween(&World::fade, 0, 250ms), self.on(action_clock, self.each_tick(way_out)));
  const std::string next = std::get<1>(stayed);
  const auto pause = self.pause(action_clock);
  co_await self.tween(&World::fade, 1, next.empty() ? 1000ms : 250ms);
  self.act(move_on, next);
}

}  // namespace

void add_areas(Catalog& catalog) { catalog.add("stay in area", stay_in_area); }

void start_play(Game& game) { game.behaviours.start(stay_in_area); }

}  // namespace demo

#include <algorithm>

#include "play.hpp"

namespace demo {

void World::sync(tw::Archive& archive) {
  archive("area", area, "hero", hero);
  if (archive.unnamed()) {
    for (auto [number, foe] : archive.dropped<std::map<int, Foe>>()) {
      foe.number = number;
      foes.add(foe);
    }
  }
  archive("items", items, "next_item", next_item, "bag", bag, "king_health", king_health, "lantern_lit", lantern_lit);
  if (!archive.unnamed()) archive("at_title", at_title, "fade", fade, "foes", foes, "sparks", sparks, "people", people);
}

void give(Game& game, const std::string& item, int count) {
  game.world.bag[item] += count;
  game.log.emit(tw::Looted{item, count});
}

void drop(World& world, Item item) { world.items[world.next_item++] = std::move(item); }

void enter(World& world, const Assets& assets, const std::string& area, const std::string& arrival) {
  const tw::TileMap& map = assets.areas.at(area).view.map();
  world.area = area;
  world.hero.at = map.object(arrival)->at;
  world.foes.clear();
  for (const tw::MapObject* const foe : tw::objects_in(map, "foe")) {
    const int health = foe->name == "king" ? world.king_health : (foe->name == "slime" ? 3 : 2);
    if (health > 0) world.foes.add({foe->name, foe->at, health, foe->id});
  }
}

namespace {

void begin(Game& game, const App& app) {
  game.world.at_title = true;
  for (const auto& [name, area] : app.assets.areas) {
    for (const tw::MapObject* const item : tw::objects_in(area.view.map(), "item"))
      drop(game.world, {item->name, name, item->at});
  }
  enter(game.world, app.assets, "village", "start");
  start_people(game, app);
  game.quests.start("lantern");
  game.quests.start("king");
}

tw::Result<> check(const World& world, const App& app) {
  const auto drawn = [&](const auto& entry) { return app.assets.actors.tags.contains(entry.second.kind); };
  const auto known = [&](const auto& entry) { return app.assets.actors.tags.contains(entry.second.name); };
  if (!app.assets.areas.contains(world.area) || !std::ranges::all_of(world.foes, drawn) ||
      !std::ranges::all_of(world.items, drawn) || !std::ranges::all_of(world.people, known)) {
    return tw::fail("it names an area, foe, person or item that this game does not have");
  }
  return {};
}

}  // namespace

tw::Rules<World> rules() {
  Catalog catalog = quest_catalog();
  for (const auto add : {add_areas, add_hero, add_foes, add_people, add_effects}) add(catalog);
  return {.quests = catalog,
          .play = direct,
          .begin = begin,
          .check = check,
          .title = [](const World& world) { return "In the " + world.area; },
          .can_save = [](const World& world) { return !world.at_title; }};
}

}  // namespace demo

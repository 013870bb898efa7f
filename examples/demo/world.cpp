#include <algorithm>

#include "app.hpp"

namespace demo {

void give(Game& game, const std::string& item, int count) {
  game.world.bag[item] += count;
  game.log.emit(tw::Looted{item, count});
}

void drop(World& world, Item item) { world.items[world.next_item++] = std::move(item); }

void enter(World& world, const std::string& area, const std::string& arrival) {
  const tw::TileMap& map = world.app->assets.areas.at(area).view.map();
  world.area = area;
  world.hero.at = map.object(arrival)->at;
  world.foes.clear();
  for (const tw::MapObject* const foe : tw::objects_in(map, "foe")) {
    const int health = foe->name == "king" ? world.king_health : (foe->name == "slime" ? 3 : 2);
    if (health > 0) world.foes[foe->id] = {foe->name, foe->at, health};
  }
}

std::unique_ptr<Game> new_game(App& app) {
  auto game = std::make_unique<Game>(app.engine.scheduler(), quest_catalog(), app.seed);
  game->world.app = &app;
  for (const auto& [name, area] : app.assets.areas) {
    for (const tw::MapObject* const item : tw::objects_in(area.view.map(), "item"))
      drop(game->world, {item->name, name, item->at});
  }
  enter(game->world, "village", "start");
  game->quests.start("lantern");
  game->quests.start("king");
  return game;
}

tw::Result<std::unique_ptr<Game>> load_game(App& app, const tw::SaveGame& save) {
  World blank;
  blank.app = &app;
  auto game = Game::load(app.engine.scheduler(), quest_catalog(), save, std::move(blank));
  if (!game) return game;
  const World& world = (*game)->world;
  const auto drawn = [&](const auto& entry) { return app.assets.actors.tags.contains(entry.second.kind); };
  if (!app.assets.areas.contains(world.area) || !std::ranges::all_of(world.foes, drawn) ||
      !std::ranges::all_of(world.items, drawn)) {
    return tw::fail(tw::Error{"it names an area, foe or item that this game does not have"});
  }
  return game;
}

}  // namespace demo

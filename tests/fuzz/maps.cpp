#include <tickweave/engine/collision.hpp>

#include "content.hpp"
#include "fuzz.hpp"

namespace tw = tickweave;

// The input is a map and then, after a `~`, a tileset or template that the map can name as other.xml or other.json.
void fuzz(std::string_view input) {
  const std::string_view first = input.substr(0, input.find('~'));
  const bool xml = first.starts_with('<');
  beside_image(xml ? "other.xml" : "other.json", input.substr(std::min(first.size() + 1, input.size())));
  tw::Result<tw::TileMap> map = tw::TileMap::load(beside_image(xml ? "map.tmx" : "map.json", first));
  if (!map) return require(!map.error().message.empty());

  const tw::Solids solids{*map};
  for (const tw::MapObject* object : tw::objects_in(*map, "door", tw::Rect{0, 0, 64, 64}))
    static_cast<void>(solids.move(object->at, {3, -2}, {0, 0, 4, 4}));
  const tw::Rect bounds = map->bounds();
  const tw::MapView view{std::move(*map)};
  tw::Stage stage{{24, 16}};
  const tw::Shown shown = stage.show(view);
  stage.render();
  stage.time = std::chrono::milliseconds{150};
  stage.render();
  stage.camera = {bounds.right() - 8, bounds.bottom() - 8};
  stage.render();
}

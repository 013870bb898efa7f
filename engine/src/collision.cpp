#include <algorithm>
#include <cmath>
#include <tickweave/engine/collision.hpp>

namespace tickweave {

Solids::Solids(const TileMap& map) : area_(map.area), tile_size_(map.tile_size) {
  std::vector<bool> solid_tiles;
  for (const Tile& tile : map.tiles->list) solid_tiles.push_back(tile.properties.get<bool>("solid"));
  for (const MapLayer& layer : map.layers) {
    layer.cells.for_each([&](Point at, Cell cell) {
      const Tile* const tile = map.tile(cell);
      if (tile != nullptr && solid_tiles[static_cast<std::size_t>(tile - map.tiles->list.data())]) cells_.set(at, cell);
    });
  }
}

Point Solids::cell_at(Point pixel) const {
  return {floor_divide(pixel.x, tile_size_.width), floor_divide(pixel.y, tile_size_.height)};
}

bool Solids::blocked(Rect pixels) const {
  if (pixels.empty()) return false;
  const Point first = cell_at(pixels.corner());
  const Point last = cell_at({pixels.right() - 1, pixels.bottom() - 1});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (solid({x, y})) return true;
    }
  }
  return false;
}

Vec2 Solids::move(Vec2 from, Vec2 by, Rect body) const {
  constexpr float furthest = 65'536;
  const auto free = [&](Vec2 at) { return !blocked(body.moved(at.rounded())); };
  const float length = std::max(std::abs(by.x), std::abs(by.y));
  if (!(length > 0 && by.length() < INFINITY)) return from;
  // A pixel at a time, one axis after the other.
  const float steps = std::ceil(length);
  const Vec2 step = by * (1 / steps);
  for (int left = static_cast<int>(std::min(steps, furthest)); left > 0; --left) {
    const Vec2 before = from;
    for (const Vec2 along : {Vec2{step.x, 0}, Vec2{0, step.y}}) {
      if (free(from + along) || !free(from)) from += along;
    }
    if (from == before) break;
  }
  return from;
}

Rect bounds_of(const MapObject& object) {
  const Point size = object.size.rounded();
  Rect bounds = Rect::at(object.at.rounded(), {std::max(size.x, 1), std::max(size.y, 1)});
  for (const Vec2 point : object.points) bounds = bounds | Rect::at((object.at + point).rounded(), {1, 1});
  return object.shape == MapObject::Shape::tile ? bounds.moved({0, -size.y}) : bounds;
}

std::vector<const MapObject*> objects_in(const TileMap& map, std::string_view type, std::optional<Rect> area) {
  std::vector<const MapObject*> found;
  for (const MapLayer& layer : map.layers) {
    for (const MapObject& object : layer.objects) {
      if (object.type == type && (!area || area->overlaps(bounds_of(object)))) found.push_back(&object);
    }
  }
  return found;
}

}  // namespace tickweave

#pragma once

#include <functional>
#include <tickweave/render/tile_map.hpp>
#include <vector>

namespace tickweave {

/// Which cells of a map cannot be walked on: those outside it, and those where any layer, hidden or not, has a tile
/// whose bool property `solid` is set. Layers' offsets are ignored.
class Solids {
public:
  explicit Solids(const TileMap& map);

  [[nodiscard]] bool solid(Point cell) const { return !area_.contains(cell) || cells_[cell].id() != 0; }
  [[nodiscard]] Point cell_at(Point pixel) const;

  /// Whether these pixels touch a solid cell.
  [[nodiscard]] bool blocked(Rect pixels) const;

  /// Where something at `from` ends up when it tries to move `by`. It slides along walls, and never passes through one
  /// however far it goes. `body` is relative to its position. One that starts inside a wall can move freely until it is
  /// out.
  [[nodiscard]] Vec2 move(Vec2 from, Vec2 by, Rect body) const;

private:
  Rect area_;
  Size tile_size_;
  TileGrid cells_;
};

/// The pixels that an object covers, ignoring its rotation. A point covers one.
[[nodiscard]] Rect bounds_of(const MapObject& object);

/// The elements of `things` whose `bounds(thing)` overlap `area`, in order.
template <class Range, class Bounds>
[[nodiscard]] auto overlapping(Range& things, Rect area, Bounds bounds) {
  std::vector<decltype(&*std::begin(things))> found;
  for (auto& thing : things) {
    if (area.overlaps(std::invoke(bounds, thing))) found.push_back(&thing);
  }
  return found;
}

/// The map's objects of class `type`, in order: all of them, or those that overlap `area`.
[[nodiscard]] std::vector<const MapObject*> objects_in(const TileMap& map, std::string_view type,
                                                       std::optional<Rect> area = std::nullopt);

}  // namespace tickweave

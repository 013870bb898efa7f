#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tickweave/render/anchor.hpp>
#include <tickweave/render/sheet.hpp>
#include <unordered_map>
#include <variant>
#include <vector>

namespace tickweave {

/// Tiled's custom properties. The members of a class are named `property.member`. An object reference is its id, and a
/// file is its path as written.
struct Properties {
  using Value = std::variant<bool, std::int64_t, double, std::string, Color>;

  /// `fallback` if there is none of that name and kind. Any number can be read as any type of number.
  template <class T>
  [[nodiscard]] T get(std::string_view name, T fallback = {}) const {
    const auto found = values.find(name);
    if (found == values.end()) return fallback;
    return std::visit(
        [&]<class Held>(const Held& held) {
          constexpr bool numbers = Number<T> && Number<Held> && !std::is_same_v<T, bool> && !std::is_same_v<Held, bool>;
          if constexpr (numbers || std::is_same_v<T, Held>) {
            return static_cast<T>(held);
          } else {
            return fallback;
          }
        },
        found->second);
  }

  std::map<std::string, Value, std::less<>> values;
};

/// A tile id with Tiled's flip bits. Id 0 is no tile.
struct Cell {
  std::uint32_t bits = 0;

  [[nodiscard]] constexpr std::uint32_t id() const { return bits & 0x0fff'ffffU; }
  [[nodiscard]] constexpr bool flip_x() const { return (bits & 0x8000'0000U) != 0; }
  [[nodiscard]] constexpr bool flip_y() const { return (bits & 0x4000'0000U) != 0; }
  [[nodiscard]] constexpr bool transpose() const { return (bits & 0x2000'0000U) != 0; }
  friend constexpr bool operator==(Cell, Cell) = default;
};

/// Cells on an unbounded plane. Only the 16×16 chunks that hold a tile take memory.
class TileGrid {
public:
  static constexpr int chunk_side = 16;

  [[nodiscard]] Cell operator[](Point at) const;
  void set(Point at, Cell cell);

  /// The cells from `at` to the right edge of its chunk, or null if that chunk is empty.
  [[nodiscard]] const Cell* run_from(Point at) const;

  /// Sets the cells of one row, from `start` rightwards.
  void set_row(Point start, std::span<const Cell> cells);

  /// Calls `visit` with each cell that holds a tile, in no particular order.
  void for_each(const std::function<void(Point, Cell)>& visit) const;

  /// In tiles: around every chunk that has ever held one.
  [[nodiscard]] Rect extent() const { return extent_; }

private:
  using Chunk = std::array<Cell, std::size_t{chunk_side} * chunk_side>;

  std::unordered_map<std::uint64_t, Chunk> chunks_;
  Rect extent_;
};

struct MapObject {
  enum class Shape : std::uint8_t { rectangle, point, ellipse, polygon, polyline, tile, text };

  int id = 0;
  std::string name;
  std::string type;  ///< Tiled's class. A tile object without one has its tile's.
  Shape shape = Shape::rectangle;
  Vec2 at;  ///< As Tiled shows it, without the layer's offset: the top left, or by default the bottom left of a tile.
  Vec2 size;
  float rotation = 0;
  bool visible = true;
  Cell cell;
  std::vector<Vec2> points;  ///< Relative to `at`.
  std::string text;
  Properties properties;  ///< Its own, over its template's, over its tile's.
};

struct Tile {
  Image image;
  Point offset;
  Vec2 scale{1, 1};  ///< Other than 1 where the tileset fits its tiles to the grid.
  std::string type;
  Properties properties;
  Animation animation;
  std::vector<MapObject> shapes;  ///< From Tiled's collision editor.
};

/// Groups are flattened: a layer's visibility, opacity, tint, offset and parallax include those of its groups.
struct MapLayer {
  enum class Kind : std::uint8_t { tiles, image, objects };

  Kind kind = Kind::tiles;
  std::string name;
  std::string group;  ///< Such as `town/houses`.
  std::string type;
  bool visible = true;
  float opacity = 1;
  Color tint = colors::white;
  Vec2 offset;
  Vec2 parallax{1, 1};
  Properties properties;

  TileGrid cells;
  Image image;
  bool repeat_x = false;
  bool repeat_y = false;
  std::vector<MapObject> objects;
};

/// An orthogonal Tiled map. Copies share their tiles.
struct TileMap {
  /// Reads TMX or JSON, by the file's extension, and all that it refers to. The error names the file and the cause.
  [[nodiscard]] static Result<TileMap> load(const std::filesystem::path& path);

  /// Null for an empty cell.
  [[nodiscard]] const Tile* tile(Cell cell) const {
    const std::uint32_t place = cell.id() < tiles->places.size() ? tiles->places[cell.id()] : 0;
    return place != 0 ? &tiles->list[place - 1] : nullptr;
  }

  /// The first of that name, or null.
  [[nodiscard]] const MapLayer* layer(std::string_view name) const;
  [[nodiscard]] MapLayer* layer(std::string_view name);
  [[nodiscard]] const MapObject* object(std::string_view name) const;

  /// In pixels: the map, with room for its layers' offsets.
  [[nodiscard]] Rect bounds() const;

  Rect area;  ///< In tiles. That of an infinite map may start anywhere.
  Size tile_size;
  Color background = colors::clear;
  Vec2 parallax_origin;
  bool draws_leftwards = false;  ///< Tiled's render order, which matters where large tiles overlap.
  bool draws_upwards = false;
  std::string type;
  Properties properties;
  std::vector<MapLayer> layers;  ///< Bottom first.

  struct Tiles {
    std::vector<Tile> list;
    std::vector<std::uint32_t> places;  ///< By id: one more than its place in `list`, or zero.
    Rect reach;                         ///< What a tile can cover, from the bottom left of its cell.
    bool animated = false;
  };
  std::shared_ptr<const Tiles> tiles = std::make_shared<const Tiles>();
};

/// Shows the tile and image layers of a map on a Stage. Use two to put sprites between its layers.
struct MapView {
  explicit MapView(TileMap shown) : shared_(std::make_shared<Shared>(Shared{std::move(shown), 0})) {}

  /// Another view of the same map.
  [[nodiscard]] MapView layers(std::size_t first, std::size_t end, int on_layer) const;

  [[nodiscard]] const TileMap& map() const { return shared_->map; }

  /// For changing cells or layers. Call it afresh for each change; every view of the map is redrawn.
  [[nodiscard]] TileMap& edit();

  /// Changes with each edit(), and when another map is assigned.
  [[nodiscard]] std::pair<std::shared_ptr<const void>, std::uint64_t> edition() const {
    return {shared_, shared_->edits};
  }

  Vec2 at;
  int layer = -1;
  bool visible = true;
  bool parallax = true;
  std::size_t first_layer = 0;             ///< Of the map's layers, it shows those from this
  std::size_t end_layer = ~std::size_t{};  ///< up to, but not including, this.
  Anchor anchor;

private:
  struct Shared {
    TileMap map;
    std::uint64_t edits;
  };

  std::shared_ptr<Shared> shared_;
};

}  // namespace tickweave

#pragma once

#include <map>
#include <tickweave/render/tile_map.hpp>

#include "fields.hpp"

namespace tickweave::detail {

/// Gathers the tiles and images of one map, within limits on their total.
class Tilesets {
public:
  explicit Tilesets(Size grid) : grid_(grid) {}

  /// Adds an embedded tileset, or the one that `entry` refers to.
  void add(const Fields& entry, const std::filesystem::path& folder);

  /// The first id of the tileset in that file, which is added if the map did not list it, as Tiled does for templates.
  std::uint32_t first_id_of(const std::filesystem::path& file);

  /// Reads a tileset or template, within a limit on their total.
  Json read_document(const std::filesystem::path& file);

  /// The "image" of `owner`, without its "transparentcolor". Each file is read once.
  Image image_of(const Fields& owner, const std::filesystem::path& folder);

  [[nodiscard]] const std::shared_ptr<TileMap::Tiles>& tiles() const { return tiles_; }

private:
  void add_file(const std::filesystem::path& file, std::uint32_t first_id);
  void add_tiles(const Fields& tileset, const std::filesystem::path& folder, std::uint32_t first_id);
  void cut_sheet(const Fields& tileset, const Image& sheet, std::uint32_t first_id);
  void place(const Fields& tileset, Tile& tile);
  void count_pixels(Size size);
  Tile& add_tile(std::uint32_t id, Image image);
  Tile* find_tile(std::uint32_t id);

  Size grid_;
  std::shared_ptr<TileMap::Tiles> tiles_ = std::make_shared<TileMap::Tiles>();
  std::map<std::filesystem::path, std::uint32_t> first_ids_;
  std::map<std::pair<std::filesystem::path, std::string>, Image> images_;
  std::int64_t pixels_ = 0;
  std::uintmax_t document_bytes_ = 0;
};

}  // namespace tickweave::detail

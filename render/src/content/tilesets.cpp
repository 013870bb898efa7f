#include "tilesets.hpp"

#include "tiled_document.hpp"
#include "tiled_objects.hpp"

namespace tickweave::detail {
namespace {

namespace fs = std::filesystem;

constexpr int max_tile_id = 1 << 20;
constexpr std::int64_t max_map_pixels = std::int64_t{1} << 29;

std::uint32_t read_id(const Fields& owner, const char* key, int lowest = 0) {
  return static_cast<std::uint32_t>(owner.integer(key, lowest, max_tile_id));
}

}  // namespace

void Tilesets::add(const Fields& entry, const fs::path& folder) {
  const std::uint32_t first_id = read_id(entry, "firstgid", 1);
  if (entry.has("source")) {
    add_file(entry.file("source", folder), first_id);
  } else {
    within("tileset '" + entry.text("name") + "'", [&] { add_tiles(entry, folder, first_id); });
  }
}

std::uint32_t Tilesets::first_id_of(const fs::path& file) {
  if (!first_ids_.contains(file.lexically_normal()))
    add_file(file, static_cast<std::uint32_t>(tiles_->places.size() + 1));
  return first_ids_.at(file.lexically_normal());
}

Json Tilesets::read_document(const fs::path& file) {
  Json document = read_tiled_document(file);
  std::error_code error;
  document_bytes_ += fs::file_size(file, error);
  if (!error && document_bytes_ > max_document_size)
    throw Refusal{"the map's tilesets and templates are over the limit of 256 MiB together"};
  return document;
}

void Tilesets::add_file(const fs::path& file, std::uint32_t first_id) {
  if (!first_ids_.emplace(file.lexically_normal(), first_id).second) throw Refusal{file.string() + ": is listed twice"};
  const Json document = read_document(file);
  within(file.string(), [&] {
    if (Fields{document}.text("type", "tileset") != "tileset") throw Refusal{"is not a Tiled tileset"};
    add_tiles(Fields{document}, file.parent_path(), first_id);
  });
}

void Tilesets::count_pixels(Size size) {
  pixels_ += size.area();
  if (pixels_ > max_map_pixels)
    throw Refusal{"the map's images and tiles are over the limit of " + std::to_string(max_map_pixels) + " pixels"};
}

Image Tilesets::image_of(const Fields& owner, const fs::path& folder) {
  const fs::path file = owner.file("image", folder);
  const std::string key = owner.text("transparentcolor");
  Image& image = images_[{file.lexically_normal(), key}];
  if (!image.empty()) return image;
  image = or_refuse(Image::load(file));
  count_pixels(image.size());
  if (!key.empty()) image = image.without(owner.color("transparentcolor", {}));
  return image;
}

Tile* Tilesets::find_tile(std::uint32_t id) {
  return id < tiles_->places.size() && tiles_->places[id] != 0 ? &tiles_->list[tiles_->places[id] - 1] : nullptr;
}

// A later tileset takes an id over from an earlier one whose image has grown, as in Tiled.
Tile& Tilesets::add_tile(std::uint32_t id, Image image) {
  if (id > max_tile_id || tiles_->list.size() > max_tile_id)
    throw Refusal{"tile ids are over the limit of " + std::to_string(max_tile_id)};
  count_pixels(image.size());
  if (id >= tiles_->places.size()) tiles_->places.resize(id + 1);
  tiles_->places[id] = static_cast<std::uint32_t>(tiles_->list.size() + 1);
  Tile& tile = tiles_->list.emplace_back();
  tile.image = std::move(image);
  return tile;
}

void Tilesets::cut_sheet(const Fields& tileset, const Image& sheet, std::uint32_t first_id) {
  const Size size{tileset.integer("tilewidth", 1, Image::max_side), tileset.integer("tileheight", 1, Image::max_side)};
  const int margin = tileset.integer("margin", 0, Image::max_side, 0);
  const int spacing = tileset.integer("spacing", 0, Image::max_side, 0);
  const int columns = (sheet.size().width - margin + spacing) / (size.width + spacing);
  const int stated = tileset.integer("columns", 0, INT32_MAX, 0);
  if (stated != 0 && stated != columns) {
    throw Refusal{"its image has " + std::to_string(columns) + " columns of tiles, not " + std::to_string(stated) +
                  "; save it again in Tiled"};
  }
  std::uint32_t id = first_id;
  for (int y = margin; y + size.height <= sheet.size().height; y += size.height + spacing) {
    for (int column = 0; column < columns; ++column)
      add_tile(id++, sheet.part(Rect::at({margin + (column * (size.width + spacing)), y}, size)));
  }
}

void Tilesets::add_tiles(const Fields& tileset, const fs::path& folder, std::uint32_t first_id) {
  const std::size_t first_added = tiles_->list.size();
  if (tileset.has("image")) cut_sheet(tileset, image_of(tileset, folder), first_id);
  for (const Json& entry : tileset.list("tiles")) {
    const Fields tile{entry};
    if (!tile.has("image")) continue;
    const Image image = image_of(tile, folder);
    const auto side = [&](const char* key, int whole) { return tile.integer(key, 0, Image::max_side, whole); };
    add_tile(first_id + read_id(tile, "id"), image.part({side("x", 0), side("y", 0), side("width", image.size().width),
                                                         side("height", image.size().height)}));
  }

  // Only now, since an animation may name a tile that comes later.
  for (const Json& entry : tileset.list("tiles")) {
    const Fields fields{entry};
    Tile* const tile = find_tile(first_id + read_id(fields, "id"));
    if (tile == nullptr) continue;
    tile->type = read_type(fields);
    read_properties(fields, tile->properties);
    for (const Json& frame : fields.list("animation")) {
      const Tile* const shown = find_tile(first_id + read_id(Fields{frame}, "tileid"));
      if (shown == nullptr) throw Refusal{"an animation names a tile that it does not have"};
      tile->animation.frames.push_back(
          {shown->image, std::chrono::milliseconds{Fields{frame}.integer("duration", 0, INT32_MAX)}});
    }
    for (const Json& shape :
         fields.has("objectgroup") ? fields["objectgroup"].list("objects") : std::span<const Json>{}) {
      read_properties(Fields{shape}, tile->shapes.emplace_back(read_object(Fields{shape})).properties);
    }
  }
  for (Tile& tile : std::span{tiles_->list}.subspan(first_added)) place(tileset, tile);
}

void Tilesets::place(const Fields& tileset, Tile& tile) {
  if (tileset.has("tileoffset")) {
    const Fields offset = tileset["tileoffset"];
    tile.offset = {offset.integer("x", -Image::max_side, Image::max_side, 0),
                   offset.integer("y", -Image::max_side, Image::max_side, 0)};
  }
  Size largest = tile.image.size();
  if (tileset.text("tilerendersize") == "grid" && !tile.image.empty()) {
    tile.scale = {grid_.width / static_cast<double>(largest.width), grid_.height / static_cast<double>(largest.height)};
    if (tileset.text("fillmode") == "preserve-aspect-fit")
      tile.scale.x = tile.scale.y = std::min(tile.scale.x, tile.scale.y);
    const Vec2 spare{grid_.width - (static_cast<double>(largest.width) * tile.scale.x),
                     grid_.height - (static_cast<double>(largest.height) * tile.scale.y)};
    tile.offset =
        (Vec2{static_cast<double>(tile.offset.x) * tile.scale.x, static_cast<double>(tile.offset.y) * tile.scale.y} +
         Vec2{spare.x / 2, -spare.y / 2})
            .rounded();
  }
  for (const AnimationFrame& frame : tile.animation.frames) {
    largest = {std::max(largest.width, frame.image.size().width), std::max(largest.height, frame.image.size().height)};
    tiles_->animated = true;
  }
  // A cell may be transposed.
  const Point drawn =
      Vec2{static_cast<double>(largest.width) * tile.scale.x, static_cast<double>(largest.height) * tile.scale.y}
          .rounded();
  const int side = std::max(drawn.x, drawn.y);
  tiles_->reach = tiles_->reach | Rect{tile.offset.x, tile.offset.y - side, side, side};
}

}  // namespace tickweave::detail

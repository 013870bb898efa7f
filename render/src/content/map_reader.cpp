#include <tickweave/render/tile_map.hpp>

#include "cell_data.hpp"
#include "tiled_document.hpp"
#include "tiled_objects.hpp"
#include "tilesets.hpp"

namespace tickweave {
namespace detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_layers = 65'536;

// What objects copy from their templates and tiles, over all objects.
constexpr std::size_t max_inherited_bytes = std::size_t{1} << 30;

std::size_t bytes_in(const MapObject& object) {
  constexpr std::size_t map_node = 128;
  std::size_t bytes =
      object.name.size() + object.type.size() + object.text.size() + (object.points.size() * sizeof(Vec2));
  for (const auto& [name, value] : object.properties.values) {
    const auto* const text = std::get_if<std::string>(&value);
    bytes += map_node + name.size() + (text != nullptr ? text->size() : 0);
  }
  return bytes;
}

class MapReader {
public:
  MapReader(const Fields& root, fs::path folder) : folder_(std::move(folder)), tilesets_(read_header(root)) {
    map_.tiles = tilesets_.tiles();
    for (const Json& entry : root.list("tilesets")) tilesets_.add(Fields{entry}, folder_);
    read_layers(root, MapLayer{}, "", 0);
    if (infinite_) {
      map_.area = {};
      for (const MapLayer& layer : map_.layers) map_.area = map_.area | layer.cells.extent();
      if (map_.area.empty()) map_.area = {0, 0, 1, 1};
    }
  }

  TileMap take() { return std::move(map_); }

private:
  struct Template {
    Json document;
    Properties properties;
    std::uint32_t id_shift = 0;  // From its tile id to the map's.
  };

  Size read_header(const Fields& root) {
    if (root.text("type", "map") != "map" || !root.has("orientation")) throw Refusal{"is not a Tiled map"};
    const std::string orientation = root.text("orientation");
    if (orientation != "orthogonal") throw Refusal{"is " + orientation + ", and only orthogonal maps are supported"};
    map_.tile_size = {root.integer("tilewidth", 1, Image::max_side), root.integer("tileheight", 1, Image::max_side)};
    infinite_ = root.flag("infinite", false);
    map_.area = read_area(root, false);
    map_.background = root.color("backgroundcolor", colors::clear);
    map_.parallax_origin = {root.coordinate("parallaxoriginx"), root.coordinate("parallaxoriginy")};
    map_.draws_leftwards = root.text("renderorder").starts_with("left");
    map_.draws_upwards = root.text("renderorder").ends_with("up");
    map_.type = root.text("class");
    read_properties(root, map_.properties);
    return map_.tile_size;
  }

  [[nodiscard]] Rect read_area(const Fields& owner, bool placed) const {
    const int across = max_coordinate / map_.tile_size.width;
    const int down = max_coordinate / map_.tile_size.height;
    return {placed ? owner.integer("x", -across, across, 0) : 0, placed ? owner.integer("y", -down, down, 0) : 0,
            owner.integer("width", 0, across), owner.integer("height", 0, down)};
  }

  void read_layers(const Fields& parent, const MapLayer& group, const std::string& group_path, int depth) {
    if (depth > max_nesting) throw Refusal{"groups nest more than " + std::to_string(max_nesting) + " deep"};
    for (const Json& entry : parent.list("layers")) {
      if (map_.layers.size() == max_layers)
        throw Refusal{"is over the limit of " + std::to_string(max_layers) + " layers"};
      const Fields fields{entry};
      MapLayer layer = within("layer '" + fields.text("name") + "'", [&] { return read_layer(fields, group); });
      layer.group = group_path;
      if (fields.text("type") == "group") {
        constexpr std::size_t longest_path = 4096;
        read_layers(fields, layer, (group_path + (depth > 0 ? "/" : "") + layer.name).substr(0, longest_path),
                    depth + 1);
      } else {
        map_.layers.push_back(std::move(layer));
      }
    }
  }

  MapLayer read_layer(const Fields& fields, const MapLayer& group) {
    MapLayer layer;
    layer.name = fields.text("name");
    layer.type = fields.text("class");
    layer.visible = group.visible && fields.flag("visible", true);
    layer.opacity = group.opacity * std::clamp(fields.coordinate("opacity", 1), 0.0F, 1.0F);
    const Color tint = fields.color("tintcolor", colors::white);
    layer.tint = {multiply(group.tint.r, tint.r), multiply(group.tint.g, tint.g), multiply(group.tint.b, tint.b),
                  multiply(group.tint.a, tint.a)};
    layer.offset = group.offset + Vec2{fields.coordinate("offsetx"), fields.coordinate("offsety")};
    layer.parallax = {group.parallax.x * fields.coordinate("parallaxx", 1),
                      group.parallax.y * fields.coordinate("parallaxy", 1)};
    if (layer.offset.length() > max_coordinate)
      throw Refusal{"its offset is beyond the limit of " + std::to_string(max_coordinate)};
    if (const std::string mode = fields.text("mode", "normal"); mode != "normal")
      throw Refusal{"the blend mode '" + mode + "' is not supported"};
    read_properties(fields, layer.properties);

    const std::string type = fields.text("type");
    if (type == "tilelayer") {
      for (const Json& chunk : fields.list("chunks")) add_cells(fields, Fields{chunk}, layer.cells);
      if (!fields.has("chunks") && !(infinite_ && is_blank(fields.find("data"))))
        add_cells(fields, fields, layer.cells);
    } else if (type == "imagelayer") {
      layer.kind = MapLayer::Kind::image;
      if (!fields.text("image").empty()) layer.image = tilesets_.image_of(fields, folder_);
      layer.repeat_x = fields.flag("repeatx", false);
      layer.repeat_y = fields.flag("repeaty", false);
    } else if (type == "objectgroup") {
      layer.kind = MapLayer::Kind::objects;
      for (const Json& object : fields.list("objects")) layer.objects.push_back(read_map_object(object));
    } else if (type != "group") {
      throw Refusal{"the layer type '" + type + "' is not supported"};
    }
    return layer;
  }

  static bool is_blank(const Json* data) {
    return data == nullptr || data->empty() || (data->is_string() && data->get_ref<const std::string&>().empty());
  }

  void add_cells(const Fields& layer, const Fields& holder, TileGrid& grid) {
    const Rect area = read_area(holder, true);
    const auto in_chunks = [](int cells) {
      return std::int64_t{cells + TileGrid::chunk_side - 1} / TileGrid::chunk_side * TileGrid::chunk_side;
    };
    cells_ += in_chunks(area.width) * in_chunks(area.height);
    if (cells_ > max_cells) throw Refusal{"the map is over the limit of " + std::to_string(max_cells) + " cells"};
    const std::vector<Cell> cells = read_cells(layer, holder, static_cast<std::size_t>(area.size().area()));
    for (const Cell cell : cells) check(cell);
    const auto width = static_cast<std::size_t>(area.width);
    for (int y = 0; y < area.height && width > 0; ++y) {
      grid.set_row({area.x, area.y + y}, std::span{cells}.subspan(static_cast<std::size_t>(y) * width, width));
    }
  }

  void check(Cell cell) const {
    if (cell.id() != 0 && map_.tile(cell) == nullptr)
      throw Refusal{"uses tile " + std::to_string(cell.id()) + ", which no tileset has"};
  }

  MapObject read_map_object(const Json& entry) {
    const Fields own{entry};
    const Template* const from = own.has("template") ? &read_template(own.file("template", folder_)) : nullptr;
    const Json* const defaults = from != nullptr ? Fields{from->document}.find("object") : nullptr;
    MapObject object = read_object(Fields{entry, defaults});
    if (from != nullptr && !own.has("gid") && object.cell.id() != 0) object.cell.bits += from->id_shift;
    check(object.cell);
    if (const Tile* const tile = map_.tile(object.cell)) {
      object.properties = tile->properties;
      if (object.type.empty()) object.type = tile->type;
    }
    if (from != nullptr) {
      for (const auto& [name, value] : from->properties.values) object.properties.values[name] = value;
    }
    inherited_bytes_ += bytes_in(object);
    if (inherited_bytes_ > max_inherited_bytes) throw Refusal{"the map's objects are over the limit of 1 GiB"};
    read_properties(own, object.properties);
    return object;
  }

  const Template& read_template(const fs::path& file) {
    if (const auto found = templates_.find(file.lexically_normal()); found != templates_.end()) return found->second;
    Template read;
    read.document = tilesets_.read_document(file);
    within(file.string(), [&] {
      const Fields root{read.document};
      read_properties(root["object"], read.properties);
      if (root["object"].has("gid")) {
        const Fields tileset = root["tileset"];
        read.id_shift = tilesets_.first_id_of(tileset.file("source", file.parent_path())) -
                        static_cast<std::uint32_t>(tileset.integer("firstgid", 1, INT32_MAX));
      }
    });
    return templates_.emplace(file.lexically_normal(), std::move(read)).first->second;
  }

  fs::path folder_;
  TileMap map_;
  bool infinite_ = false;
  Tilesets tilesets_;
  std::map<fs::path, Template> templates_;
  std::int64_t cells_ = 0;
  std::size_t inherited_bytes_ = 0;
};

}  // namespace
}  // namespace detail

Result<TileMap> TileMap::load(const std::filesystem::path& path) {
  try {
    const detail::Json document = detail::read_tiled_document(path);
    return detail::within(path.string(),
                          [&] { return detail::MapReader{detail::Fields{document}, path.parent_path()}.take(); });
  } catch (const detail::Refusal& refusal) {
    return fail(Error{refusal.what()});
  }
}

}  // namespace tickweave

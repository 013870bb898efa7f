#include "tiled_document.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <tickweave/core/files.hpp>

namespace tickweave::detail {
namespace {

using Node = pugi::xml_node;

Json convert(Node element, int depth);

// Creates the member if need be. An attribute of the same name gives way.
Json& list_in(Json& object, const char* key) {
  Json& list = object[key];
  if (!list.is_array()) list = Json::array();
  return list;
}

Json convert_all(Node parent, int depth) {
  Json list = Json::array();
  for (const Node child : parent.children()) {
    if (child.type() == pugi::node_element) list.push_back(convert(child, depth + 1));
  }
  return list;
}

// Of a <data> or a <chunk>.
Json cells_of(Node holder, bool encoded) {
  if (encoded) return holder.text().get();
  Json cells = Json::array();
  for (const Node tile : holder.children("tile")) cells.push_back(parse_json(tile.attribute("gid").as_string("0")));
  return cells;
}

void add_data(Json& layer, Node data, int depth) {
  const bool encoded = !data.attribute("encoding").empty();
  layer["encoding"] = data.attribute("encoding").value();
  layer["compression"] = data.attribute("compression").value();
  for (const Node chunk : data.children("chunk")) {
    Json& chunks = list_in(layer, "chunks");
    chunks.push_back(convert(chunk, depth + 1));
    chunks.back()["data"] = cells_of(chunk, encoded);
  }
  if (!layer.contains("chunks")) layer["data"] = cells_of(data, encoded);
}

void add_image(Json& owner, Node image) {
  if (!image.child("data").empty()) throw Refusal{"embedded images are not supported"};
  owner["image"] = image.attribute("source").value();
  owner["transparentcolor"] = image.attribute("trans").value();
}

Json points_of(Node shape) {
  Json points = Json::array();
  std::istringstream text{shape.attribute("points").value()};
  for (std::string pair; text >> pair;) {
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    points.push_back({{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}});
  }
  return points;
}

void add_child(Json& object, std::string_view parent, Node child, int depth) {
  const std::string_view name = child.name();
  const auto converted = [&] { return convert(child, depth + 1); };
  if (parent == "template" || name == "tileoffset" || name == "text" || (parent == "tile" && name == "objectgroup")) {
    object[child.name()] = converted();
  } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
    Json layer = converted();
    layer["type"] = name == "layer" ? "tilelayer" : name;
    list_in(object, "layers").push_back(std::move(layer));
  } else if (name == "tileset" || name == "object" || (name == "tile" && parent == "tileset")) {
    list_in(object, (std::string{name} + 's').c_str()).push_back(converted());
  } else if (name == "properties" || name == "animation") {
    object[child.name()] = convert_all(child, depth);
  } else if (name == "data") {
    add_data(object, child, depth);
  } else if (name == "image") {
    add_image(object, child);
  } else if (name == "ellipse" || name == "point") {
    object[child.name()] = true;
  } else if (name == "polygon" || name == "polyline") {
    object[child.name()] = points_of(child);
  }
}

Json convert(Node element, int depth) {
  if (depth > 2 * max_nesting + 8) throw Refusal{"its elements nest too deeply"};
  const std::string_view name = element.name();
  Json object = Json::object();
  for (const pugi::xml_attribute attribute : element.attributes()) object[attribute.name()] = attribute.value();
  if (name == "text") object["text"] = element.text().get();
  if (name == "property" && !object.contains("value")) object["value"] = element.text().get();
  for (const Node child : element.children()) {
    if (child.type() == pugi::node_element) add_child(object, name, child, depth);
  }
  return object;
}

Json parse_xml(const std::string& text) {
  limit_marks(text, "<", max_nodes, "tags");
  limit_marks(text, "=", max_fields, "attributes");
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) {
    const auto line = 1 + std::count(text.begin(), text.begin() + std::min(parsed.offset, std::ssize(text)), '\n');
    throw Refusal{"is not valid XML: " + std::string{parsed.description()} + " at line " + std::to_string(line)};
  }
  Json root = convert(document.document_element(), 0);
  root["type"] = document.document_element().name();
  return root;
}

}  // namespace

Json read_tiled_document(const std::filesystem::path& path) {
  const std::string text = or_refuse(read_file(path, max_document_size));
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  const bool xml = extension == ".tmx" || extension == ".tsx" || extension == ".tx" || extension == ".xml";
  return within(path.string(), [&] { return xml ? parse_xml(text) : parse_json(text); });
}

}  // namespace tickweave::detail

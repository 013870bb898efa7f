#include "tiled_objects.hpp"

#include "tiled_document.hpp"

namespace tickweave::detail {
namespace {

constexpr std::int64_t max_exact = std::int64_t{1} << 53;
constexpr std::size_t max_name = 1024;

std::string prefix_for(const std::string& name, int depth) {
  if (depth >= max_nesting || name.size() > max_name)
    throw Refusal{"its properties nest too deeply, or a class's name is too long"};
  return name + '.';
}

// JSON does not say the types of a class's members.
void add_members(const Json& members, const std::string& prefix, int depth, Properties& properties) {
  for (const auto& [key, value] : members.items()) {
    const std::string name = prefix + key;
    if (value.is_structured()) add_members(value, prefix_for(name, depth), depth + 1, properties);
    if (value.is_boolean()) properties.values[name] = value.get<bool>();
    if (value.is_string()) properties.values[name] = value.get<std::string>();
    if (value.is_number_float()) properties.values[name] = value.get<double>();
    if (value.is_number_integer()) properties.values[name] = value.get<std::int64_t>();
  }
}

Properties::Value value_of(const Fields& property, const std::string& type) {
  if (type == "bool") return property.flag("value", false);
  if (type == "int" || type == "object") return property.whole("value", -max_exact, max_exact, 0);
  if (type == "float") return property.number("value", 0);
  if (type == "color") return property.color("value", colors::clear);
  if (type == "string" || type == "file") return property.text("value");
  throw Refusal{"the type '" + type + "' is not supported"};
}

void add_properties(const Fields& owner, const std::string& prefix, int depth, Properties& properties) {
  for (const Json& entry : owner.list("properties")) {
    const Fields property{entry};
    const std::string name = prefix + property.text("name");
    const std::string type = property.text("type", "string");
    const Json* const value = property.find("value");
    if (type != "class") {
      properties.values[name] = within("property '" + name + "'", [&] { return value_of(property, type); });
    } else if (value != nullptr && value->is_object()) {
      add_members(*value, prefix_for(name, depth), depth + 1, properties);
    } else {
      add_properties(property, prefix_for(name, depth), depth + 1, properties);
    }
  }
}

}  // namespace

void read_properties(const Fields& owner, Properties& properties) { add_properties(owner, "", 0, properties); }

std::string read_type(const Fields& owner) { return owner.text("class", owner.text("type")); }

MapObject read_object(const Fields& object) {
  using Shape = MapObject::Shape;
  MapObject read;
  read.id = object.integer("id", 0, INT32_MAX, 0);
  read.name = object.text("name");
  read.type = read_type(object);
  read.at = {object.coordinate("x"), object.coordinate("y")};
  read.size = {object.coordinate("width"), object.coordinate("height")};
  read.rotation = object.coordinate("rotation");
  read.visible = object.flag("visible", true);
  read.cell.bits = static_cast<std::uint32_t>(object.whole("gid", 0, UINT32_MAX, 0));
  if (read.cell.id() != 0) read.shape = Shape::tile;
  if (object.flag("point", false)) read.shape = Shape::point;
  if (object.flag("ellipse", false)) read.shape = Shape::ellipse;
  if (object.has("text")) {
    read.shape = Shape::text;
    read.text = object["text"].text("text");
  }
  for (const auto& [key, shape] : {std::pair{"polygon", Shape::polygon}, {"polyline", Shape::polyline}}) {
    if (object.has(key)) read.shape = shape;
    for (const Json& point : object.list(key))
      read.points.emplace_back(Fields{point}.coordinate("x"), Fields{point}.coordinate("y"));
  }
  return read;
}

}  // namespace tickweave::detail

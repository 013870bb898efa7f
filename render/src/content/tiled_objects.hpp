#pragma once

#include <tickweave/render/tile_map.hpp>

#include "fields.hpp"

namespace tickweave::detail {

/// Adds the "properties" of `owner`, over any of the same names.
void read_properties(const Fields& owner, Properties& properties);

/// Tiled 1.9 alone wrote "class" for what is otherwise an object's or a tile's "type".
[[nodiscard]] std::string read_type(const Fields& owner);

/// All but its properties and what depends on tilesets.
[[nodiscard]] MapObject read_object(const Fields& object);

}  // namespace tickweave::detail

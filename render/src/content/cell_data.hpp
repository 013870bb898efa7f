#pragma once

#include <tickweave/render/tile_map.hpp>

#include "fields.hpp"

namespace tickweave::detail {

/// Decodes the "data" of a tile layer or of one of its chunks, which must hold exactly `count` cells.
[[nodiscard]] std::vector<Cell> read_cells(const Fields& layer, const Fields& holder, std::size_t count);

}  // namespace tickweave::detail

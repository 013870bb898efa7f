#pragma once

#include "fields.hpp"

namespace tickweave::detail {

/// How deeply groups, and classes within properties, may nest.
inline constexpr int max_nesting = 64;

/// A Tiled map, tileset or template in the shape of Tiled's JSON format, so that one reader serves both formats.
/// The extensions .tmx, .tsx, .tx and .xml are read as XML, and all others as JSON. A Refusal names the file.
[[nodiscard]] Json read_tiled_document(const std::filesystem::path& path);

}  // namespace tickweave::detail

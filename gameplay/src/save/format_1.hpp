#pragma once

#include <tickweave/gameplay/save/save_game.hpp>

namespace tickweave::detail {

/// Brings a save of format 1 up to date. There the log's history lay inside the state.
[[nodiscard]] Result<SaveGame> save_from_format_1(SaveInfo info, std::string_view state);

}  // namespace tickweave::detail

#pragma once

#include <tickweave/gameplay/save/save_view.hpp>

namespace tickweave::detail {

/// Such as `: world.gold: 5, then 0`, or nothing.
[[nodiscard]] std::string first_difference(const SaveGame& first, const SaveGame& second);

/// The path of the first field that does not stand in the same place in both, with the same value.
[[nodiscard]] std::string first_out_of_order(const SaveGame& first, const SaveGame& second);

}  // namespace tickweave::detail

#pragma once

#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/script/quest_book.hpp>
#include <tickweave/render/things.hpp>

namespace tickweave {

/// An objective as a line, such as `Kill rats 2/5` or `Reach the mill 0:42`.
[[nodiscard]] std::string to_text(const Objective& objective);

/// Keeps `text` showing the objectives that have a text, those of the newest quests last, until it is cancelled.
Task<> show_objectives(const QuestBook& quests, Text& text, std::size_t most_lines = 4);

}  // namespace tickweave

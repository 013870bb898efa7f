#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/log/detail/log_state.hpp>
#include <tickweave/gameplay/save/save_game.hpp>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

namespace tickweave::detail {

/// What SaveGame::state holds.
struct GameState {
  ClockReading clock{};
  Random random{};
  Encoded world{};
  LogPosition log{};
  QuestTable* quests = nullptr;

  void sync(Archive& archive) {
    archive("world", world);
    quests->sync(archive);
    archive("random", random, "clock", clock, "log", log);
  }
};

[[nodiscard]] Result<NameTable> names_of(const SaveGame& save);

/// Reads the quests into `quests`, and the save's names into `names`.
[[nodiscard]] Result<GameState> read_state(const SaveGame& save, QuestTable& quests, NameTable& names);

[[nodiscard]] std::uint64_t hash_of_game(std::string_view state, std::uint64_t history_digest);

}  // namespace tickweave::detail

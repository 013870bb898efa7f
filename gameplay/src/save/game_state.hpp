#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/log/detail/log_state.hpp>

namespace tickweave::detail {

/// SaveGame::state is this, followed by the quests.
struct GameState {
  ClockReading clock;
  Random random;
  Bytes world;
  LogPosition log;

  void sync(Archive& archive) { archive(clock, random, world, log); }
};

[[nodiscard]] std::uint64_t hash_of_game(std::string_view state, std::uint64_t history_digest);

}  // namespace tickweave::detail

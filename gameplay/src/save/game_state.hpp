#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/gameplay/log/detail/log_state.hpp>

namespace tickweave::detail {

/// SaveGame::state is this, followed by the QuestBook.
struct GameState {
  Duration now{};
  double scale = 1;
  double carry = 0;
  Random random;
  Bytes world;
  LogImage log;

  void sync(Archive& archive) { archive(now, scale, carry, random, world, log); }
};

}  // namespace tickweave::detail

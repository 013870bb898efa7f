#include <cmath>
#include <tickweave/gameplay/game.hpp>

#include "save/game_state.hpp"

namespace tickweave {

SaveGame GameBase::snapshot(SaveInfo info, Bytes world, const QuestBook& quests) const {
  const detail::ClockState& time = clock.state();
  if (!time.runtime->between_ticks())
    throw Misuse{"a game is saved between ticks. In a task, co_await tw::tick_end() first"};
  if (quests.running()) throw Misuse{"a game cannot be saved from inside one of its quest's effects"};
  info.play_time = time.now;
  info.saved_at = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const detail::GameState state{time.now, time.scale, time.carry, random, std::move(world), log.state().save()};
  return {std::move(info), to_bytes(state) + to_bytes(quests)};
}

Result<Bytes> GameBase::restore(const SaveGame& save, std::string_view game, QuestBook& quests) {
  if (save.info.game != game && !save.info.game.empty() && !game.empty())
    return fail("is a save of another game, '" + save.info.game + "'");
  detail::GameState state;
  Archive archive = Archive::loading_from(save.state);
  archive(state, quests);
  const bool clock_is_sane =
      state.now >= Duration{} && state.scale >= 0 && std::isfinite(state.scale) && std::isfinite(state.carry);
  if (!clock_is_sane) archive.refuse("its clock is out of range");
  const Result<> read = archive.finish().and_then([&] { return log.state().restore(std::move(state.log)); });
  if (!read) return fail("is damaged", read.error());

  detail::ClockState& time = clock.state();
  time.now = state.now;
  time.scale = state.scale;
  time.carry = state.carry;
  random = state.random;
  return std::move(state.world);
}

}  // namespace tickweave

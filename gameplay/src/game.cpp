#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/game.hpp>

#include "save/game_state.hpp"

namespace tickweave {

GameBase::GameBase(const Scheduler& scheduler, std::uint64_t seed, const Services& given, detail::QuestRunner* runner)
    : services(given),
      clock(scheduler.game_clock().child_with({.own_beat = true})),
      random(seed),
      quest_runner_(runner) {
  log.state().prepare_for_saves();
}

bool GameBase::at_rest() const { return clock.state().runtime->between_ticks() && quest_runner_->effects_running == 0; }

void GameBase::check_at_rest() const {
  if (!clock.state().runtime->between_ticks())
    throw Misuse{"a game is saved between ticks. In a task, co_await tw::tick_end() first"};
}

Bytes GameBase::state_with(Bytes world) const {
  if (quest_runner_->effects_running > 0) throw Misuse{"a game cannot be saved from inside one of its quest's effects"};
  Bytes state = to_bytes(detail::GameState{clock.reading(), random, std::move(world), log.state().position()});
  append_bytes(state, quest_runner_->table);
  return state;
}

SaveGame GameBase::snapshot(SaveInfo info, Bytes world) const {
  info.play_time = clock.now();
  info.saved_at = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return {std::move(info), state_with(std::move(world)), log.state().history()};
}

std::uint64_t GameBase::hash(Bytes world) const {
  return detail::hash_of_game(state_with(std::move(world)), log.state().history_digest());
}

Result<Bytes> GameBase::restore(const SaveGame& save, std::string_view game) {
  if (save.info.game != game && !save.info.game.empty() && !game.empty())
    return fail("is a save of another game, '" + save.info.game + "'");
  detail::GameState state;
  Archive archive = Archive::loading_from(save.state);
  archive(state, quest_runner_->table);
  if (!state.clock.valid()) archive.refuse("its clock is out of range");
  const Result<> read = archive.finish().and_then([&] { return log.state().restore(state.log, save.history); });
  if (!read) return fail("is damaged", read.error());

  clock.set(state.clock);
  random = state.random;
  return std::move(state.world);
}

void GameBase::request_save(std::function<SaveGame()> take, SaveTaken taken) const {
  save_requests_.add(std::move(take), std::move(taken));
  if (at_rest()) {
    serve_save_requests();
  } else if (serving_.done()) {
    serving_ = clock.spawn(serve_at_tick_end());
  }
}

Task<> GameBase::serve_at_tick_end() const {
  co_await tick_end();
  serve_save_requests();
}

}  // namespace tickweave

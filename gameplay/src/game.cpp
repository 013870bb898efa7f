#include <tickweave/coro/time_waits.hpp>
#include <tickweave/gameplay/simulation/simulation.hpp>

#include "save/game_state.hpp"

namespace tickweave {

GameBase::GameBase(const Scheduler& scheduler, std::uint64_t seed, const Services& given, std::string_view game_name,
                   detail::QuestRunner* quests, detail::BehaviourRunner* behaviours)
    : services(given),
      clock(scheduler.game_clock().child_with({.own_beat = true})),
      random(seed),
      game_name_(game_name),
      quest_runner_(quests),
      behaviour_runner_(behaviours) {
  log.state().prepare_for_saves();
}

bool GameBase::at_rest() const { return clock.state().runtime->between_ticks() && quest_runner_->effects_running == 0; }

void GameBase::check_at_rest() const {
  if (!clock.state().runtime->between_ticks())
    throw Misuse{"a game is saved between ticks. In a task, co_await tw::tick_end() first"};
}

const Bytes& GameBase::state(bool sorted) const {
  if (quest_runner_->effects_running > 0) throw Misuse{"a game cannot be saved from inside one of its quest's effects"};
  detail::GameState state{.clock = clock.reading(),
                          .random = random,
                          .log = log.state().position(),
                          .quests = &quest_runner_->table,
                          .behaviours = {behaviour_runner_}};
  state.save_world = [&](Archive& archive) {
    detail::Values::wire_of(archive).sorts_unordered = sorted;
    const_cast<GameBase&>(*this).sync_world(archive);
    detail::Values::wire_of(archive).sorts_unordered = true;
  };
  state_.clear();
  detail::save_with(Archive::saving_to(state_, log.state().names), state);
  return state_;
}

SaveGame GameBase::save(std::string title, Bytes thumbnail) const {
  check_at_rest();
  return save_now(std::move(title), std::move(thumbnail));
}

SaveGame GameBase::save_now(std::string title, Bytes thumbnail) const {
  const auto date = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  SaveGame save{{std::string{game_name_}, std::move(title), clock.now(), date, std::move(thumbnail)}, state()};
  save.history = log.state().history();
  save.names = log.state().names.encoded();
  return save;
}

std::uint64_t GameBase::state_hash() const {
  check_at_rest();
  return detail::hash_of_game(state(), log.state().history_digest());
}

Result<> GameBase::read(const SaveGame& save) {
  if (save.info.game != game_name_ && !save.info.game.empty() && !game_name_.empty())
    return fail("is a save of another game, '" + save.info.game + "'");
  const Result<detail::GameState> state =
      detail::read_state(save, quest_runner_->table, log.state().names, behaviour_runner_);
  const Result<> read = state.and_then([&](const auto& whole) { return log.state().restore(whole.log, save.history); });
  if (!read) return fail("is damaged", read.error());

  clock.set(state->clock);
  random = state->random;
  Archive archive = Archive::loading_from(state->world.bytes, log.state().names);
  sync_world(archive);
  return naming("its world does not fit this build", archive.finish());
}

// Behaviours come first, since they do nothing in a load, and a step that a patch has given a quest may do anything.
Result<> GameBase::resume() {
#ifndef NDEBUG
  const std::optional<Bytes> before = behaviour_runner_->blank() ? std::nullopt : std::optional{encoded_world()};
#endif
  if (!quest_runner_->probe.dry) behaviour_runner_->resume();
#ifndef NDEBUG
  if (before && behaviour_runner_->changes.empty() && before != encoded_world())
    return fail("a behaviour changed the world as the load ran it again. Make each change in self.act() or self.set()");
#endif
  quest_runner_->resume();
  return {};
}

void GameBase::set_probe(const detail::QuestProbe& probe) {
  quest_runner_->probe = probe;
  behaviour_runner_->quiet = probe.quiet;
}

SaveGame GameBase::save_unsorted() const {
  SaveGame unsorted = save();
  unsorted.state = state(false);
  return unsorted;
}

Bytes GameBase::encoded_world(bool sorted) const {
  Bytes bytes;
  Archive archive = Archive::saving_to(bytes, log.state().names);
  detail::Values::wire_of(archive).sorts_unordered = sorted;
  const_cast<GameBase&>(*this).sync_world(archive);
  detail::Values::wire_of(archive).output.flush();
  if (archive.error()) throw Misuse{"cannot save: " + archive.error()->message};
  return bytes;
}

void GameBase::save_soon(std::string title, Bytes thumbnail, SaveTaken taken) const {
  if (const auto* const simulation = services.find<Simulation>(); simulation != nullptr && simulation->seeking())
    return;
  save_requests_.add([this, title, thumbnail] { return save_now(title, thumbnail); }, std::move(taken));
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

// Replacing and saving a Simulation's game.

#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/simulation/simulation.hpp>

#include "simulation/recorder.hpp"

namespace tickweave {

detail::AnyGame& Simulation::current() const {
  if (!game_) throw Misuse{"the simulation has no game. Call set_rules(), and then new_game() or restore()"};
  return *game_;
}

GameBase& Simulation::game_of(detail::TypeId world) const {
  if (current().world_type() != world) throw Misuse{"the simulation's game has another type of world"};
  return current().base();
}

QuestBook& Simulation::quests() const { return current().quests(); }

bool Simulation::can_save() const { return current().can_save(); }

SaveGame Simulation::snapshot(std::string title, Bytes thumbnail) const {
  SaveGame save = current().save(std::move(title), std::move(thumbnail));
  save.surroundings = {tick_, scheduler().game_clock().reading(), input().held_input()};
  return save;
}

void Simulation::save_soon(std::string title, Bytes thumbnail, SaveTaken taken) {
  save_requests_.add([this, title, thumbnail] { return snapshot(title, thumbnail); }, std::move(taken));
  if (!busy_) save_requests_.serve();
}

void Simulation::new_game(std::uint64_t seed) {
  if (!busy_) {
    static_cast<void>(begin({.seed = seed}));  // Only a save can fail.
    return;
  }
  replacements_.emplace_back([this, seed] { static_cast<void>(replace_game({.seed = seed}, HeldKeys::as_they_are)); });
}

Result<> Simulation::restore(const SaveGame& save) { return begin({.save = save}); }

Task<Result<>> Simulation::load(SaveGame save) {
  const Signal<Result<>> outcome{"a game to be loaded"};
  replacements_.emplace_back([this, outcome, start = ReplayStart{.save = std::move(save)}] {
    outcome.fire(replace_game(start, HeldKeys::as_they_are));
  });
  co_return co_await outcome;
}

Result<> Simulation::begin(const ReplayStart& start) {
  if (busy_) throw Misuse{"a game cannot be restored inside a tick. In a task, co_await simulation.load(save)"};
  Result<std::unique_ptr<detail::AnyGame>> game = make(start);
  if (!game) return fail(game.error());
  // What a task asks for happens again in a replay by itself. What the host does has to be written down.
  if (recorder_) recorder_->add(detail::GameIsReplaced{start});
  install(std::move(*game), start, HeldKeys::as_saved);
  return {};
}

Result<> Simulation::replace_game(const ReplayStart& start, HeldKeys keys) {
  return make(start).map([&](std::unique_ptr<detail::AnyGame> game) { install(std::move(game), start, keys); });
}

Result<std::unique_ptr<detail::AnyGame>> Simulation::make(const ReplayStart& start) {
  if (!make_game_) throw Misuse{"the simulation has no rules. Call set_rules() first"};
  busy_ = true;
  const Finally idle{[this] { busy_ = false; }};
  return make_game_(scheduler(), start.seed, start.save ? &*start.save : nullptr);
}

void Simulation::install(std::unique_ptr<detail::AnyGame> game, const ReplayStart& start, HeldKeys keys) {
  {
    busy_ = true;
    const Finally idle{[this] { busy_ = false; }};
    if (!game_ || !start.save) seed_ = start.seed;
    play_.cancel();
    game_ = std::move(game);
    if (start.save && start.save->surroundings) {
      const Surroundings& saved = *start.save->surroundings;
      const Clock& clock = scheduler().game_clock();
      tick_ = saved.tick;
      // Tasks that outlive games may wait on this clock, so its time runs on.
      clock.set({clock.now(), saved.game_clock.scale, saved.game_clock.carry});
      if (keys == HeldKeys::as_saved) input().set_held_input(saved.input);
    }
    game_->base().clock.spawn_into(play_, game_->play());
  }
  save_requests_.serve();
}

}  // namespace tickweave

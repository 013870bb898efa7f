// Replacing and saving a Simulation's game.

#include <tickweave/core/finally.hpp>
#include <tickweave/gameplay/simulation/simulation.hpp>

#include "checks/trial.hpp"
#include "simulation/outside_calls.hpp"
#include "simulation/rewinder.hpp"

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
  save.surroundings = surroundings();
  return save;
}

Surroundings Simulation::surroundings() const {
  return {tick_, scheduler().game_clock().reading(), input().held_input()};
}

bool Simulation::at_rest() const {
  if (!game_ || busy_ || ended() || outside_->any_open()) return false;
  const detail::BehaviourRunner& behaviours = game_->base().behaviour_runner();
  const bool held_up =
      scheduler().pauses() > behaviours.holds.pauses || input().modal_contexts() > behaviours.holds.modal_contexts;
  return !held_up && behaviours.scenes == 0 && !quests().playing();
}

void Simulation::save_soon(std::string title, Bytes thumbnail, SaveTaken taken) {
  if (seeking()) return;
  save_requests_.add([this, title, thumbnail] { return snapshot(title, thumbnail); }, std::move(taken));
  if (!busy_) save_requests_.serve();
}

void Simulation::new_game(std::uint64_t seed) {
  if (!busy_) {
    static_cast<void>(begin({.seed = seed}));  // Only a save can fail.
    return;
  }
  replacements_.emplace_back([this, seed] { static_cast<void>(replace_game({.seed = seed}, Restoring::the_game)); });
}

Result<> Simulation::restore(const SaveGame& save) { return begin({.save = save}); }

Task<Result<>> Simulation::load(SaveGame save) {
  const Signal<Result<>> outcome{"a game to be loaded"};
  replacements_.emplace_back([this, outcome, start = ReplayStart{.save = std::move(save)}] {
    outcome.fire(replace_game(start, Restoring::the_game));
  });
  co_return co_await outcome;
}

Result<> Simulation::begin(const ReplayStart& start) {
  if (busy_) throw Misuse{"a game cannot be restored inside a tick. In a task, co_await simulation.load(save)"};
  Result<std::unique_ptr<detail::AnyGame>> game = make(start);
  if (!game) return fail(game.error());
  // What a task asks for happens again in a replay by itself. What the host does has to be written down.
  if (recorder_ && !scheduler().in_task()) recorder_->add(detail::HostActs{start});
  install(std::move(*game), start, Restoring::everything);
  return {};
}

Result<> Simulation::replace_game(const ReplayStart& start, Restoring what) {
  return make(start).map([&](std::unique_ptr<detail::AnyGame> game) { install(std::move(game), start, what); });
}

Result<> Simulation::note_edit(std::string what) {
  check_host_may_act();
  const ReplayStart edited{seed_, snapshot()};
  return make(edited).map([&](std::unique_ptr<detail::AnyGame> game) {
    if (recorder_) recorder_->add(detail::HostActs{Edit{std::move(what), edited}});
    install(std::move(game), edited, Restoring::everything);
  });
}

std::vector<std::string> Simulation::steps_ahead(std::string_view quest, const std::vector<std::string>& via) const {
  const SaveGame save = snapshot();
  Scheduler apart;
  apart.on_failure({});
  std::vector<std::string> ahead;
  std::set<std::string> seen;
  const auto game = make_game_(apart, seed_, &save, {.quiet = true, .dry = true});
  if (!game) return ahead;
  (*game)->quests().on_step = [&](const std::string& of, const std::string& step, bool done) {
    if (of == quest && seen.insert(step).second && !done) ahead.push_back(step);
  };
  // No step has this name, so it goes to the end. A default value may well make the script throw before that.
  detail::Trial::despite_errors([&] { static_cast<void>((*game)->quests().skip_to(quest, "", via)); });
  return ahead;
}

// The probe is for the load alone.
Result<std::unique_ptr<detail::AnyGame>> Simulation::make(const ReplayStart& start, const detail::QuestProbe& probe) {
  if (!make_game_) throw Misuse{"the simulation has no rules. Call set_rules() first"};
  busy_ = true;
  const Finally idle{[this] { busy_ = false; }};
  Result<std::unique_ptr<detail::AnyGame>> game =
      make_game_(scheduler(), start.seed, start.save ? &*start.save : nullptr, probe);
  if (game) (*game)->base().set_probe({});
  return game;
}

void Simulation::install(std::unique_ptr<detail::AnyGame> game, const ReplayStart& start, Restoring what) {
  const Surroundings* const saved = start.save && start.save->surroundings ? &*start.save->surroundings : nullptr;
  put_in_place(std::move(game), start, saved, what, [&] {
    if (rewinder_) rewinder_->note_start(start.save.has_value());
  });
  if (rewinder_) rewinder_->note_playing();
}

void Simulation::put_in_place(std::unique_ptr<detail::AnyGame> game, const ReplayStart& start,
                              const Surroundings* saved, Restoring what, const std::function<void()>& before_it_plays) {
  busy_ = true;
  const Finally idle{[this] {
    busy_ = false;
    save_requests_.serve();
  }};
  // A save that the old game's tasks ask for as they end is of the old game.
  play_.cancel();
  if (game_) game_->cancel_tasks();
  save_requests_.serve();

  if (!game_ || !start.save) seed_ = start.seed;
  game_ = std::move(game);
  const bool everything = saved != nullptr && what == Restoring::everything;
  if (saved != nullptr) tick_ = saved->tick;
  if (everything) {
    // Tasks that outlive games may wait on this clock, so its time runs on.
    const Clock& clock = scheduler().game_clock();
    clock.set({clock.now(), saved->game_clock.scale, saved->game_clock.carry});
    input().set_held_input(saved->input);
  }
  if (saved != nullptr && !everything) game_->base().behaviour_runner().let_go(saved->input, input().held_input());
  if (before_it_plays) before_it_plays();
  if (!start.save) game_->begin();
  game_->base().clock.spawn_into(play_, game_->play());
  if (everything) input().set_held_input(saved->input);  // Again, for the contexts that `play` has just opened.
}

}  // namespace tickweave

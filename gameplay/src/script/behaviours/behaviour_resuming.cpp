// Taking behaviours up from their journals after a load.

#include <algorithm>
#include <tickweave/core/text.hpp>

#include "script/behaviours/saved_behaviours.hpp"

namespace tickweave {

std::string BehaviourChange::text() const {
  const std::string subject =
      (count > 1 ? std::to_string(count) + " of behaviour '" : "behaviour '") + behaviour + "' ";
  const char* const verb =
      starts_again ? (count > 1 ? "start again" : "starts again") : (count > 1 ? "are gone" : "is gone");
  return printable(subject + verb + ": " + cause);
}

namespace detail {
namespace {

// Empty if they do.
std::string why_arguments_misfit(Mind& mind, std::string_view saved, NameTable& names) {
  if (mind.arguments_label() == nullptr) return saved.empty() ? "" : "it no longer takes arguments";
  if (saved.empty()) return "it now takes arguments";
  Rerun arguments{saved, names};
  if (!arguments.take(mind.arguments_label()))
    return "it takes '" + std::string{mind.arguments_label()()} + "' where the save has " + arguments.describe_next();
  mind.sync_arguments(arguments.archive);
  return arguments.archive.error() ? "its saved argument " + arguments.archive.error()->message : "";
}

}  // namespace

void BehaviourRunner::resume() {
  if (lanes_) lanes_->load(loaded_ ? std::move(loaded_->lanes) : std::map<std::string, SavedLane>{});
  if (!loaded_) return;
  std::vector<Ref<Mind>> minds;
  minds.reserve(loaded_->running.size());
  held_back.reserve(loaded_->running.size());
  for (const SavedBehaviours::One& saved : loaded_->running) {
    const Ref<Mind>& mind = minds.emplace_back(revive(minds.size(), minds));
    if (mind) run_again(*mind, (*loaded_)[saved.journal]);
    if (!mind && saved.facts.watch != 0) log.emit(BehaviourEnded{saved.facts.watch, false});
  }

  // They ran again one after another, but their waits must stand in their queues as they did before the save.
  std::ranges::sort(held_back, {}, [](const auto& wait) { return wait.first; });
  for (const auto& [order, journal] : std::exchange(held_back, {})) journal->wait_type->join(journal->wait);
  for (const auto& [order, layer] : std::exchange(opened_again, {})) layer->raise();
  for (const Ref<Mind>& mind : minds) {
    if (mind && mind->job.done()) launch(*mind);
  }
  for (const auto& [script, id] : loaded_->orphans) script->remove_actor(game, id);
  loaded_.reset();
  for (const BehaviourChange& change : changes) {
    if (!quiet) report({change.text()});
  }
}

void BehaviourRunner::let_go(const HeldInput& saved, const HeldInput& now) {
  if (saved.down.empty()) return;
  for (Mind& mind : minds_) mind.root.let_go(saved, now);
}

// Null if it cannot even start again.
Ref<Mind> BehaviourRunner::revive(std::size_t index, const std::vector<Ref<Mind>>& earlier) {
  const auto& [name, facts, arguments, journal] = loaded_->running[index];
  const BehaviourScript* const script = scripts->find(name);
  const bool fits_its_home = script != nullptr && static_cast<bool>(script->container) == (facts.actor != 0);
  const ActorPlace place = fits_its_home ? script->find_actor(game, facts.actor) : ActorPlace{};
  const bool owns_actor = facts.life == Life::ends_with_its_actor;
  const auto gone = [&, name = name](const std::string& cause) {
    note_change(name, cause, false);
    if (owns_actor && place.cell != nullptr) loaded_->orphans.emplace_back(script, place.cell->id);
    return Ref<Mind>{};
  };
  if (script == nullptr) return gone("this build has none of that name");
  if (place.actor == nullptr || (owns_actor && place.cell == nullptr)) return gone("the world does not have its actor");
  Mind* const owner = facts.owner != 0 ? earlier[facts.owner - 1].get() : nullptr;
  if (facts.owner != 0 && owner == nullptr) return gone("so is its owner");

  Ref<Mind> mind = script->make(script->key);
  const std::string misfit = why_arguments_misfit(*mind, (*loaded_)[arguments], log.state().names);
  if (!misfit.empty()) return gone(misfit);
  mind->life = facts.life;
  mind->watch = facts.watch;
  mind->restarted = facts.restarted;
  enrol(*mind, *script, place, owner);
  return mind;
}

// One that does not fit is left without a task.
void BehaviourRunner::run_again(Mind& mind, std::string_view journal) {
  Rerun saved{journal, log.state().names};
  const std::size_t held_before = held_back.size();
  rerun = &saved;
  mind.mode = Mind::Mode::rerun;
  launch(mind);
  if (saved.problem.empty() && !saved.used_up())
    saved.problem = "it now stops before the save's " + saved.describe_next();
  if (!saved.problem.empty()) {
    mind.mode = Mind::Mode::dropped;
    saved.effects_before_unwinding = 0;
    mind.job.cancel();
    mind.root.clear();
    mind.journal = &mind.root;
    mind.restarted = true;
    held_back.resize(held_before);
    note_change(mind.script->name, saved.problem, true);
  }
  mind.mode = Mind::Mode::live;
  rerun = nullptr;
}

void BehaviourRunner::note_change(std::string_view behaviour, const std::string& cause, bool starts_again) {
  constexpr std::size_t most_told_apart = 100;
  const auto is_same = [&](const BehaviourChange& change) {
    return change.behaviour == behaviour && change.starts_again == starts_again &&
           (change.cause == cause || changes.size() >= most_told_apart);
  };
  const auto found = std::ranges::find_if(changes, is_same);
  ++(found != changes.end() ? *found
                            : changes.emplace_back(BehaviourChange{std::string{behaviour}, cause, starts_again}))
        .count;
}

}  // namespace detail
}  // namespace tickweave

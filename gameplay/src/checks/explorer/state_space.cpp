#include "checks/explorer/state_space.hpp"

#include <algorithm>

namespace tickweave::detail {

StateSpace::StateSpace(const Build& build, const AnyExploration& given) : exploration(given), player(build, given) {
  std::set<std::string_view> seen;
  for (const AnyExploration::Move& move : given.moves) {
    if (!seen.insert(move.name).second) throw Misuse{"two moves are named '" + move.name + "'"};
  }
}

StateSpace::NameId StateSpace::id_of(const std::string& name) {
  const auto [place, is_new] = ids_.try_emplace(name, static_cast<NameId>(names_.size()));
  if (is_new) names_.push_back(name);
  return place->second;
}

std::pair<StateSpace::StateId, bool> StateSpace::add_present() {
  const auto [place, is_new] = by_key_.try_emplace(player.key(), static_cast<StateId>(states_.size()));
  if (!is_new) return {place->second, false};
  State& state = states_.emplace_back();
  for (const Player::Action& action : player.actions()) state.moves.push_back(id_of(action.name));
  for (const Ref<QuestRun>& run : player.trial.runs()) {
    const bool endless = std::ranges::find(exploration.endless, run->id) != exploration.endless.end();
    if (run->status == QuestStatus::suspended || (run->status == QuestStatus::active && !endless))
      state.open.push_back(id_of(run->id));
  }
  state.at_goal = !exploration.goal || exploration.goal(player.trial.game());
  return {place->second, true};
}

StateSpace::StateId StateSpace::add_new_game() {
  entered_.reset();
  steps.watch([this] { player.begin(); });
  const StateId id = add_present().first;
  states_[id].save = std::make_shared<SaveGame>(player.trial.game().save());
  return id;
}

StateSpace::StateId StateSpace::add_save(const SaveGame& save) {
  entered_.reset();
  steps.watch([this, kept = std::make_shared<SaveGame>(save)] {
    player.load(*kept);
    player.settle();
  });
  const auto [id, is_new] = add_present();
  if (is_new) states_[id].save = std::make_shared<SaveGame>(player.trial.game().save());
  return id;
}

void StateSpace::enter(StateId id) {
  entered_.reset();
  State& state = states_[id];
  if (state.save) return player.load(*state.save);
  enter(state.from.to);
  make(state.from.move);
  state.save = std::make_shared<SaveGame>(player.trial.game().save());
}

void StateSpace::make(NameId move) {
  entered_.reset();
  const std::vector<Player::Action> actions = player.actions();
  const auto action = std::ranges::find(actions, names_[move], &Player::Action::name);
  if (action != actions.end()) action->make();
}

StateSpace::StateId StateSpace::next(StateId from, NameId move) {
  State& state = states_[from];
  if (const auto known = std::ranges::find(state.edges, move, &Edge::move); known != state.edges.end())
    return known->to;
  if (std::ranges::find(state.moves, move) == state.moves.end()) return from;

  steps.watch([this, from, move] {
    if (entered_ != from) enter(from);
    make(move);
  });
  const auto [to, is_new] = add_present();
  if (is_new) states_[to].from = {move, from};
  // The key leaves some things out, so only a game that was just loaded or has not changed stands for its state.
  if (to == from) entered_ = from;
  state.edges.push_back({move, to});
  return to;
}

}  // namespace tickweave::detail

#pragma once

#include <deque>
#include <unordered_map>

#include "checks/explorer/step_map.hpp"

namespace tickweave::detail {

/// The states of a game and the moves between them, found as they are asked for. Each move is played once.
class StateSpace {
public:
  using StateId = std::uint32_t;
  using NameId = std::uint32_t;

  struct Edge {
    NameId move;
    StateId to;
  };

  struct State {
    std::vector<NameId> moves;  // Those that are possible.
    std::vector<Edge> edges;    // Those that have been played, also if they changed nothing.
    std::vector<NameId> open;   // The quests that have started, and should end.
    bool at_goal = false;

    // Most states are only compared. Those keep no save, and are made again from the state that they came from.
    std::shared_ptr<const SaveGame> save;
    Edge from{};
  };

  StateSpace(const Build& build, const AnyExploration& exploration);

  StateId add_new_game();
  StateId add_save(const SaveGame& save);

  /// The same state, if the move is not possible there or changes nothing.
  StateId next(StateId from, NameId move);

  /// Puts the player's game into that state.
  void enter(StateId id);

  /// Plays a move in the player's game, with no look at what is known of it.
  void make(NameId move);

  [[nodiscard]] const State& operator[](StateId id) const { return states_[id]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }

  /// Of a move or a quest.
  [[nodiscard]] const std::string& name(NameId id) const { return names_[id]; }

  const AnyExploration& exploration;  // NOLINT(*-avoid-const-or-ref-data-members)
  Player player;
  StepMap steps{player};

private:
  std::pair<StateId, bool> add_present();
  NameId id_of(const std::string& name);

  std::deque<State> states_;
  std::unordered_map<std::uint64_t, StateId> by_key_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, NameId> ids_;
  std::optional<StateId> entered_;  // What the player's game is in, as far as next() knows.
};

}  // namespace tickweave::detail

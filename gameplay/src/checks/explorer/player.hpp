#pragma once

#include <tickweave/gameplay/checks/explorer.hpp>

#include "checks/trial.hpp"

namespace tickweave::detail {

/// Makes moves in one game. After each, the game runs until nothing more happens by itself.
class Player {
public:
  /// One of the exploration's moves, or one that the quests offer.
  struct Action {
    std::string name;
    std::function<void()> make;
  };

  Player(const Build& build, const AnyExploration& exploration);

  void begin();

  /// Throws Misuse if the save does not load.
  void load(const SaveGame& save);

  /// What is possible now. An action stays valid for any game that is in the same state.
  [[nodiscard]] std::vector<Action> actions();

  /// Makes a step that is under way done, with that option if it is a choice.
  void force(const std::string& quest, const std::string& step, const std::string& option = {});

  void settle();

  /// Equal for games that have the same future.
  [[nodiscard]] std::uint64_t key() const;

  Trial trial;
  std::set<std::string> unchecked;

private:
  using StepId = std::pair<std::string, std::string>;

  [[nodiscard]] LiveStep* find(const StepId& id) const;
  void add_steps_actions(std::vector<Action>& actions);
  void tick(Duration time);
  void tick_until_quiet();
  void play_scene(const StepId& id);

  const AnyExploration* exploration_;
  std::optional<StepId> playing_;  // The one scene that is not held.
};

}  // namespace tickweave::detail

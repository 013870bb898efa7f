#pragma once

#include <tickweave/gameplay/checks/patch_check.hpp>

namespace tickweave {

/// Something that a player can do.
template <class World>
struct Move {
  using Condition = std::function<bool(const Game<World>&)>;

  /// `what` is an event to emit, or a function of the `Game<World>&`. With no condition it is always possible.
  template <class What>
  Move(std::string label, What what, Condition condition = {})
      : name(std::move(label)), possible(std::move(condition)) {
    if constexpr (std::is_invocable_v<What&, Game<World>&>) {
      make = std::move(what);
    } else {
      make = [event = std::move(what)](Game<World>& game) { game.log.emit(event); };
    }
  }

  std::string name;
  std::function<void(Game<World>&)> make;
  Condition possible;
};

/// What to explore. Besides `moves`, a player can take any option of a choice, and wait for the next delay to end.
/// A move takes no time. Scenes play to their end as soon as they begin.
template <class World>
struct Exploration {
  std::function<void(Game<World>&)> begin{};  ///< Sets up a new game, and starts its first quests.
  std::vector<Move<World>> moves{};

  /// What must always stay within reach, besides an end to each quest.
  std::function<bool(const Game<World>&)> goal{};

  /// The ids of quests that need not end.
  std::vector<std::string> endless{};

  /// What tells worlds apart, if not all that is saved. Leave out what no quest or move reads, such as a score.
  std::function<Bytes(const World&)> state{};

  /// Whether scenes count as done without being played, as they must if they need a window.
  bool skips_scenes = false;

  /// With more states than this, moves that do not affect each other are no longer tried in every order.
  std::size_t exhaustive_states = 5'000;

  /// With more than this, the search is cut off.
  std::size_t most_states = 50'000;

  /// For check_every_save(): the effects that a patch removes on purpose, so that no new one is taken for a rename.
  std::vector<std::string> removed_effects{};

  std::uint64_t seed = 0;
  std::function<World()> blank = [] { return World{}; };
  Services services{};
};

/// How much of a game was explored. States count as one if they differ only in the log's history, the time, or the
/// order in which their waits began.
enum class Coverage : std::uint8_t {
  every_state,

  /// Complete, but for the order of independent moves: those that gave the same state before and after each other move.
  /// Each was tried at once and put off to the last. A fault that needs two of them put off together can be missed.
  reduced,

  cut_off,  ///< The dead ends that it found are real, and there may be others.
};

/// A point of no return.
struct DeadEnd {
  [[nodiscard]] std::string text() const;

  std::string quest;               ///< That can no longer end. Empty if it is the goal that is out of reach.
  std::vector<std::string> steps;  ///< At which it gets stuck.
  std::string problem;             ///< If it is suspended there.
  std::vector<std::string> trace;  ///< The fewest moves that lead here. If coverage is reduced, none can be left out.
  SaveGame save;                   ///< Of the game after those.
};

/// A step of a script, or with no step the script itself. An option of a choice is `step: option`, and the
/// last line of a script that is never done is `(its end)`.
struct ScriptStep {
  std::string script;
  std::string step;
  friend bool operator==(const ScriptStep&, const ScriptStep&) = default;
};

struct ExploreReport {
  [[nodiscard]] bool complete() const { return coverage != Coverage::cut_off; }
  [[nodiscard]] bool passed() const { return complete() && dead_ends.empty() && never_reached.empty(); }
  [[nodiscard]] std::string text() const;

  Coverage coverage = Coverage::every_state;
  std::size_t states = 0;
  std::vector<DeadEnd> dead_ends{};

  /// Found by forcing each wait that never ends, each option that is never offered and each bool that a step gives.
  /// It cannot see a step behind any other condition that is never true.
  std::vector<ScriptStep> never_reached{};

  std::vector<ScriptStep> never_done{};  ///< Steps that begin, and never finish.
  std::vector<std::string> unchecked{};
  std::string mermaid{};  ///< The steps of all quests as a flowchart. Those never reached are dashed.
};

/// What a patch does to every save that the old build can make.
struct EverySaveReport {
  struct Finding {
    QuestChange change;
    std::vector<std::string> trace;  ///< The fewest moves in the old build that give a save with this change.
    SaveGame save;
  };

  /// Whether all was explored, every save loads and can be finished, and no quest is suspended, sent backwards or may
  /// be paid twice. Other changes, such as a new reward, are for you to read.
  [[nodiscard]] bool passed() const;
  [[nodiscard]] std::string text() const;

  std::size_t saves = 0;
  Coverage coverage = Coverage::every_state;  ///< Of the old build.
  std::vector<Finding> findings{};
  ExploreReport played_on{};  ///< From those saves and from a new game. A trace has `(patch)` where the build changes.
};

namespace detail {

/// An Exploration of any world. It refers to the one that it was made from.
struct AnyExploration {
  struct Move {
    std::string name;
    std::function<void(GameBase&)> make;
    std::function<bool(GameBase&)> possible;
  };

  template <class World>
  explicit AnyExploration(const Exploration<World>& given)
      : begin(for_any_game(given.begin)),
        goal(for_any_game(given.goal)),
        endless(given.endless),
        skips_scenes(given.skips_scenes),
        exhaustive_states(given.exhaustive_states),
        most_states(given.most_states),
        removed_effects(given.removed_effects),
        seed(given.seed) {
    for (const auto& move : given.moves)
      moves.push_back({move.name, for_any_game(move.make), for_any_game(move.possible)});
    has_tasks = [](GameBase& game) { return !static_cast<Game<World>&>(game).tasks.empty(); };
    world = [&given](GameBase& game) {
      return given.state ? given.state(static_cast<Game<World>&>(game).world) : game.encoded_world();
    };
  }

  std::function<void(GameBase&)> begin;
  std::vector<Move> moves;
  std::function<bool(GameBase&)> goal;
  std::function<Bytes(GameBase&)> world;
  std::function<bool(GameBase&)> has_tasks;
  std::vector<std::string> endless;
  bool skips_scenes;
  std::size_t exhaustive_states;
  std::size_t most_states;
  std::vector<std::string> removed_effects;
  std::uint64_t seed;
};

[[nodiscard]] ExploreReport explore(const Build& build, const AnyExploration& exploration);
[[nodiscard]] EverySaveReport check_every_save(const Build& old, const Build& patched,
                                               const AnyExploration& exploration);

}  // namespace detail

/// Searches the states that a player can bring the quests into, by running them, saving and loading.
/// Throws Misuse if a save of the game does not load.
template <class World>
[[nodiscard]] ExploreReport explore(const QuestCatalog<World>& catalog, const Exploration<World>& exploration) {
  return detail::explore(detail::build_of(catalog, exploration), detail::AnyExploration{exploration});
}

/// Explores the old quests, loads each state into the patched ones, and explores on from there. Both get the same
/// moves.
template <class World>
[[nodiscard]] EverySaveReport check_every_save(const QuestCatalog<World>& old, const QuestCatalog<World>& patched,
                                               const Exploration<World>& exploration) {
  return detail::check_every_save(detail::build_of(old, exploration), detail::build_of(patched, exploration),
                                  detail::AnyExploration{exploration});
}

}  // namespace tickweave

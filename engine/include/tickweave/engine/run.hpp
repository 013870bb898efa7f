#pragma once

// Link tickweave::sfml too, for the window.

#include <tickweave/engine/detail/run_tools.hpp>
#include <tickweave/engine/player_saves.hpp>
#include <tickweave/render/window.hpp>

namespace tickweave {

struct RunOptions {
  std::string title = "tickweave";
  Size size{320, 180};  ///< Of the canvas.
  TickRate rate{};      ///< Unless --rate gives another.
  std::optional<Control> quit_key{};

  /// For a new game, unless --seed gives one. By default it is 1 with no window, and otherwise differs in each run.
  std::optional<std::uint64_t> seed{};

  /// Under the user's data folder. By default the world's `name`, or else the title.
  std::string save_folder{};

  bool resume = false;       ///< In a window, save to the slot `Auto` at exit, and start from it the next time.
  bool quick_saves = true;   ///< F5 and F9.
  bool recording = true;     ///< --record and --replay.
  bool inspector = true;     ///< F3, in a program that links tickweave::inspector.
  bool print_state = false;  ///< Print each quest's status and the state hash at exit. It always does with no window.

  /// Called before the first game, to load assets, bind actions and add services of your own. A failure ends the run.
  std::function<Result<>(Services&)> set_up{};

  /// Plays through Engine::inject(), and the run ends with it. It gives the game --autoplay, and plays it when there is
  /// no display.
  std::function<Task<>(const Services&)> bot{};

  /// Tells on the terminal what happens, when there is no display.
  std::function<Task<>(const Services&)> narrator{};

  /// Keeps a timeline. With `{{.key = tw::Key::r}}` the player can hold R to rewind.
  std::optional<TimelineOptions> rewind{};
};

namespace detail {

struct Program {
  RunOptions options;
  std::function<void(Simulation&, Services)> set_rules;
  Result<std::unique_ptr<Window>> (*open_window)(const WindowOptions&);
  RunTools tools;
};

int run_program(int argc, char** argv, const Program& program);

}  // namespace detail

/// The whole of a game's `main`: the window, the standard flags, quick save and load, recording, replay and rewind. The
/// rules' hooks and the quests can ask for the Engine, its Simulation, Input and Stage, a Ui, the PlayerSaves, and the
/// Inspector if that is linked. Gives the exit status. A bad flag, a bad file or an uncaught exception is a line on
/// stderr, and not zero.
template <class World>
int run(int argc, char** argv, RunOptions options, Rules<World> rules) {
  if (options.save_folder.empty()) options.save_folder = Game<World>::name();
  if (options.save_folder.empty()) options.save_folder = options.title;
  const auto set_rules = [&rules](Simulation& simulation, Services services) {
    simulation.set_rules(std::move(rules), std::move(services));
  };
  return detail::run_program(argc, argv, {std::move(options), set_rules, open_window, detail::linked_tools});
}

/// The same, for a game whose only rules are its quests and its `play`.
template <class World>
int run(int argc, char** argv, RunOptions options, QuestCatalog<World> quests,
        std::type_identity_t<GameHook<World, Task<>>> play) {
  return run<World>(argc, argv, std::move(options), Rules<World>{std::move(quests), std::move(play)});
}

}  // namespace tickweave

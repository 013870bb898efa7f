#pragma once

#include <tickweave/gameplay/checks/detail/build.hpp>

namespace tickweave {

/// A script of what happens to a game.
template <class World>
struct Playthrough {
  /// Called before each tick, counted from 0. It starts quests, emits events and changes the world.
  /// The checks play it many times over.
  std::function<void(Game<World>& game, int tick)> script{};
  int ticks = 0;
  Duration step = TickRate{}.step(0);
  std::uint64_t seed = 0;
  std::function<World()> blank = [] { return World{}; };  ///< For a new game, and to load over.
  Services services{};

  /// At how many ticks inside scenes check_reloading() reloads. Each costs two playthroughs.
  int reloads_in_scenes = 32;
};

namespace detail {

/// A Playthrough of any world.
struct Play {
  template <class World>
  explicit Play(const Playthrough<World>& play)
      : script(for_any_game(play.script)),
        ticks(play.ticks),
        step(play.step),
        reloads_in_scenes(play.reloads_in_scenes) {}

  std::function<void(GameBase& game, int tick)> script;
  int ticks;
  Duration step;
  int reloads_in_scenes;
};

}  // namespace detail
}  // namespace tickweave

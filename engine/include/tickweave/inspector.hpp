#pragma once

// Link tickweave::inspector to use this. A game's own panels include <imgui.h> too.

#include <tickweave/engine/engine.hpp>

namespace tickweave {

/// Dear ImGui panels over an engine's window, which show its tasks, quests, actors, world, log, frames and timeline.
/// They run between ticks, and the input that they take never reaches the game. Without a window they do nothing.
/// It must not outlive its engine. tw::run makes one, as a service.
class Inspector {
public:
  explicit Inspector(Engine& engine, std::optional<Control> toggle = Key::f3);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  /// Adds a tab, in which `draw` calls ImGui. If that changes the game, the simulation is told: see note_edit().
  template <class World>
  void add_panel(std::string title, std::function<void(Game<World>&)> draw) {
    add_game_panel(std::move(title),
                   [call = std::move(draw)](Simulation& simulation) { call(simulation.game<World>()); });
  }

  /// Opens it at the tab of that title.
  void show(std::string panel);

  // These show text over the game, open or not. A problem stays until the next call, and news for some seconds.
  void set_problem(std::string text);
  void tell(std::string news);

  /// What is open, and where.
  void sync(Archive& archive);

private:
  class Windows;

  void add_game_panel(std::string title, std::function<void(Simulation&)> draw);

  std::unique_ptr<Windows> windows_;  // Null with no window.
};

}  // namespace tickweave

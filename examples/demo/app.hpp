#pragma once

#include <tickweave/engine.hpp>

#include "world.hpp"

namespace demo {

inline constexpr tw::Size screen{320, 180};

/// The clock of the hero, the foes and the villagers. Scenes pause it.
inline constexpr const char* action_clock = "action";

namespace ink {
inline constexpr tw::Color dark = tw::Color::hex(0x1b1526);
inline constexpr tw::Color light = tw::Color::hex(0xf6f2e4);
inline constexpr tw::Color gold = tw::Color::hex(0xffd95c);
inline constexpr tw::Color red = tw::Color::hex(0xd2424a);
}  // namespace ink

struct Area {
  tw::MapView view;
  tw::Solids solids;
};

struct Assets {
  [[nodiscard]] static tw::Result<Assets> load();

  tw::Sheet actors;
  tw::Image lit_lantern;
  std::map<std::string, Area> areas;
  std::map<std::string, tw::Sound> sounds;
};

/// What lasts from one game to the next. Quests and scenes get it as a service.
struct App {
  App(const tw::Services& services, Assets loaded);

  [[nodiscard]] Game& game() const { return engine.simulation().game<World>(); }
  [[nodiscard]] World& world() const { return game().world; }
  [[nodiscard]] const Area& area() const { return assets.areas.at(world().area); }
  [[nodiscard]] const tw::Clock& action() const { return game().clock_named(action_clock); }
  void sound(const std::string& name) { sounds.spawn(engine.play(assets.sounds.at(name))); }

  tw::Engine& engine;
  tw::Ui& ui;
  tw::PlayerSaves& saves;
  Assets assets;
  tw::InputContext hotkeys = engine.input().unhidden();
  std::optional<tw::Vec2> look_at;  ///< Where a scene has taken the camera.
  tw::Scope sounds{engine.scheduler().ui_clock()};
};

/// Loads the assets, and adds an App to the standard services.
[[nodiscard]] tw::Result<> add_app(tw::Services& services);

[[nodiscard]] tw::Rules<World> rules();

/// The title screen, and then the game and its menus, until the player quits.
tw::Task<> direct(App& app);

/// Plays through input events alone, and ends when every quest is done.
tw::Task<> autoplay(App& app);

}  // namespace demo

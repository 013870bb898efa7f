#pragma once

#include <tickweave/engine.hpp>

#include "world.hpp"

namespace demo {

inline constexpr tw::Size screen{320, 180};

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

/// What lasts from one game to the next.
struct App {
  App(tw::Engine& running_on, Assets loaded, std::uint64_t first_seed);

  [[nodiscard]] World& world() const { return game->world; }
  [[nodiscard]] const Area& area() const { return assets.areas.at(world().area); }
  void sound(const std::string& name) { background.spawn(engine.play(assets.sounds.at(name))); }

  /// Shows a line for a few seconds.
  void toast(std::string text);

  tw::Engine& engine;
  Assets assets;
  std::uint64_t seed;
  tw::Ui ui{engine, {.blip = assets.sounds.at("blip")}};
  tw::InputContext hotkeys = engine.input().unhidden();
  tw::Result<tw::SaveSlots> slots = tw::SaveSlots::of("tickweave-demo");
  tw::Clock action = engine.scheduler().game_clock().child();  ///< Of the hero and the foes. Scenes pause it.
  std::optional<tw::Vec2> look_at;                             ///< Where a scene has taken the camera.
  std::unique_ptr<Game> game;
  tw::Job toasting;
  tw::Scope background{engine.scheduler().ui_clock()};
};

/// The title screen, the game and its menus, until the player quits.
tw::Task<> direct(App& app, bool skip_title);

/// Plays through input events alone, and ends when every quest is done.
tw::Task<> autoplay(App& app);

}  // namespace demo

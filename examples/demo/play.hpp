#pragma once

#include "app.hpp"

// The game in play. These tasks are not saved: they start afresh from the world after each load and in each area.

namespace demo {

inline constexpr tw::Rect feet{-4, -5, 8, 6};

/// An animated sprite that stands at its position.
class Actor {
public:
  Actor(App& app, const std::string& tag, tw::Vec2 at);
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;

  /// Loops another animation, unless it is this one already.
  void pose(const std::string& tag);

  tw::Sprite sprite;

private:
  App* app_;
  tw::Shown shown_;
  std::string tag_;
  tw::Job animation_;
};

/// One stay in an area.
struct Visit {
  explicit Visit(App& in) : app(in), game(in.game()), world(in.world()), solids(in.area().solids), effects(in.action) {}

  /// Takes a heart, unless the hero was hurt a moment ago, and pushes him away from `from`.
  void hurt_hero(tw::Vec2 from);
  void strike(int id);

  App& app;
  Game& game;
  World& world;
  const tw::Solids& solids;
  tw::Duration safe_until{};  ///< On the action's clock.
  std::map<int, tw::Job> foes;
  tw::Scope effects;
};

/// Plays one animation at a place, and is gone.
tw::Task<> effect(App& app, std::string tag, tw::Sprite sprite);

tw::Task<> live(Visit& visit, Foe& foe);
tw::Task<> control_hero(Visit& visit);

/// The person who is near enough to talk to, or null.
[[nodiscard]] const tw::MapObject* person_near(const App& app);

/// Draws the area, with its people and items, and keeps the camera on the hero.
tw::Task<> show_area(App& app);
tw::Task<> show_hud(App& app);

/// Such as `4:07`.
[[nodiscard]] std::string play_time(tw::Duration time);

/// Runs the game until it is cancelled.
tw::Task<> play(App& app);

}  // namespace demo

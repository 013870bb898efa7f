#pragma once

#include "app.hpp"

// What the player sees and hears of the world. These ordinary tasks change nothing, and start afresh after each load.

namespace demo {

/// An animated sprite that stands at its position.
class Figure {
public:
  Figure(App& app, const std::string& tag, tw::Vec2 at);
  Figure(const Figure&) = delete;
  Figure& operator=(const Figure&) = delete;

  /// Loops another animation, unless it is this one already.
  void pose(const std::string& tag);

  tw::Sprite sprite;

private:
  App* app_;
  tw::Shown shown_;
  std::string tag_;
  tw::Job animation_;
};

/// Draws the area with its people and items, and keeps the camera on the hero. It ends when he leaves.
tw::Task<> show_area(App& app);

/// The area, with the hero, the foes and the music, until it is cancelled.
tw::Task<> show_play(App& app);
tw::Task<> show_hud(App& app);

/// Marks the picture for as long as time runs backwards.
tw::Task<> show_rewinding(App& app);

/// Such as `4:07`.
[[nodiscard]] std::string play_time(tw::Duration time);

}  // namespace demo

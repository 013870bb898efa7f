#pragma once

#include "app.hpp"

// All that affects play is a behaviour, so a save or a rewind comes back in the middle of it. view.hpp only looks.

namespace demo {

inline constexpr tw::Rect feet{-4, -5, 8, 6};

// Each file adds its own behaviours.
void add_areas(Catalog& catalog);
void add_hero(Catalog& catalog);
void add_foes(Catalog& catalog);
void add_people(Catalog& catalog);
void add_effects(Catalog& catalog);

// Each of these starts those of them that are not running yet. A save of 0.1.0 has none.
void start_play(Game& game);
void start_hero(Game& game);
void start_foes(Game& game);
void start_people(Game& game, const App& app);

/// Takes a heart, unless the hero was hurt a moment ago, and pushes him away from `from`.
void hurt_hero(Game& game, App& app, tw::Vec2 from);
void strike(Game& game, App& app, tw::Id<Foe> id);

/// The nearest person who is near enough to talk to, or null.
[[nodiscard]] const Person* person_near(const World& world);

/// A sprite that is on the stage for as long as this lives.
struct Mark {
  Mark(tw::Stage& stage, tw::Sprite look) : sprite(std::move(look)), shown(stage.show(sprite)) {}

  tw::Sprite sprite;
  tw::Shown shown;
};

// These play one animation at a place, and are gone.
tw::Behaviour<> puff(tw::Self<World> self, tw::Vec2 at, float scale);
tw::Behaviour<> sword_arc(tw::Self<World> self, tw::Vec2 at, tw::Vec2 way);

}  // namespace demo

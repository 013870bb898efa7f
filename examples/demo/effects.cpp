#include "play.hpp"

namespace demo {
namespace {

struct Effect : Mark {
  Effect(App& app, const char* tag, tw::Sprite look)
      : Mark(app.engine.stage(), std::move(look)), frames(app.assets.actors[tag]) {}

  tw::Animation frames;
};

Effect show_puff(App& app, tw::Vec2 at, float scale) {
  return {app, "puff", {.at = at, .origin = {10, 10}, .scale = {scale, scale}}};
}

Effect show_arc(App& app, tw::Vec2 at, tw::Vec2 way) {
  const float degrees = std::round(tw::maths::atan2(way.y, way.x) * 57.2958F);
  return {app, "swing", {.at = at, .origin = {-3, 16}, .layer = 1, .rotation = degrees}};
}

}  // namespace

tw::Behaviour<> puff(tw::Self<World> self, tw::Vec2 at, float scale) {
  auto effect = self.hold(show_puff, at, scale);
  co_await tw::animate(self, effect->sprite, effect->frames);
}

tw::Behaviour<> sword_arc(tw::Self<World> self, tw::Vec2 at, tw::Vec2 way) {
  auto effect = self.hold(show_arc, at, way);
  co_await tw::animate(self, effect->sprite, effect->frames);
}

void add_effects(Catalog& catalog) { catalog.add("puff", puff, {.clock = action_clock}); }

}  // namespace demo

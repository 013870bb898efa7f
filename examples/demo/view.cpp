#include "view.hpp"

#include <algorithm>
#include <deque>

namespace demo {
namespace {

tw::Vec2 camera_on(tw::Vec2 spot, tw::Rect map) {
  const tw::Point corner = spot.rounded() - tw::Point{screen.width / 2, (screen.height / 2) + 8};
  return {std::clamp(corner.x, 0, map.width - screen.width), std::clamp(corner.y, 0, map.height - screen.height)};
}

bool is_wanted(const Game& game, const std::string& person) {
  return std::ranges::any_of(game.quests.list(), [&](const tw::QuestInfo& quest) {
    return std::ranges::any_of(quest.objectives, [&](const tw::Objective& objective) {
      return objective.payload<Target>().value_or(Target{}).name == person;
    });
  });
}

tw::Task<> show_person(App& app, const Person& person) {
  Figure figure{app, person.name, person.at};
  Figure mark{app, "mark", {}};
  mark.sprite.layer = 1;
  for (std::uint64_t edition = 0;;) {
    if (edition != app.game().quests.edition()) mark.sprite.visible = is_wanted(app.game(), person.name);
    edition = app.game().quests.edition();
    figure.sprite.at = person.at;
    mark.sprite.at = person.at - tw::Vec2{0, 18};
    co_await tw::late();
  }
}

void pose_hero(Figure& figure, const Hero& hero, bool paused) {
  const std::string side = hero.facing.x != 0 ? "side" : (hero.facing.y < 0 ? "up" : "down");
  figure.pose((hero.walking && !paused ? "walk " : "stand ") + side);
  figure.sprite.at = hero.at;
  figure.sprite.flip_x = hero.facing.x < 0;
  figure.sprite.opacity = hero.safe_for > 0s && hero.safe_for % 160ms < 80ms ? 0.4F : 1;
}

tw::Task<> show_action(App& app) {
  const World& world = app.world();
  const tw::Sound& tune = app.assets.sounds.at(world.area == "crypt" ? "crypt" : "meadow");
  tw::Playback music = app.engine.start(tune, app.game().clock, {.looping = true});
  tw::Fade fade;
  const tw::Shown fade_shown = app.engine.stage().show(fade, tw::ui_layer + 100);
  Figure hero{app, "stand down", world.hero.at};
  std::map<tw::Id<Foe>, Figure> foes;
  std::map<tw::Id<Spark>, Figure> sparks;
  for (;;) {
    pose_hero(hero, world.hero, app.action().paused());
    std::erase_if(foes, [&](const auto& foe) { return !world.foes.contains(foe.first); });
    for (const auto& [id, foe] : world.foes) {
      tw::Sprite& sprite = foes.try_emplace(id, app, foe.kind, foe.at).first->second.sprite;
      sprite.at = foe.at;
      sprite.scale = foe.scale;
      sprite.tint = foe.tint;
    }
    std::erase_if(sparks, [&](const auto& spark) { return !world.sparks.contains(spark.first); });
    for (const auto& [id, spark] : world.sparks)
      sparks.try_emplace(id, app, "spark", spark.at).first->second.sprite.at = spark.at;
    fade.amount = world.fade;
    music.set_volume(0.7F * (1 - world.fade));
    co_await tw::late();
  }
}

}  // namespace

Figure::Figure(App& app, const std::string& tag, tw::Vec2 at)
    : sprite{.at = at}, app_(&app), shown_(app.engine.stage().show(sprite)) {
  pose(tag);
}

void Figure::pose(const std::string& tag) {
  if (std::exchange(tag_, tag) == tag) return;
  animation_ = app_->engine.scheduler().spawn(tw::animate_loop(sprite, app_->assets.actors[tag]));
  sprite.origin = {sprite.image.size().width / 2, sprite.image.size().height - 1};
}

tw::Task<> show_area(App& app) {
  tw::Stage& stage = app.engine.stage();
  const World& world = app.world();
  const tw::MapView& ground = app.area().view;
  const tw::TileMap& map = ground.map();
  tw::Tint dusk;
  std::deque<tw::Sprite> props;
  tw::Sprite* lantern = nullptr;
  std::vector<tw::Shown> shown;
  shown.push_back(stage.show(ground));
  shown.push_back(stage.show(dusk));
  for (const tw::MapObject& prop : map.layer("props")->objects) {
    shown.push_back(stage.show(
        props.emplace_back(tw::Sprite{.image = map.tile(prop.cell)->image, .at = tw::bounds_of(prop).corner()})));
    if (prop.type == "lantern") lantern = &props.back();
  }
  std::map<int, Figure> items;
  tw::Scope people{app.engine.scheduler()};

  for (const std::string area = world.area; world.area == area;) {
    if (people.empty()) {
      for (const auto& [id, person] : world.people) {
        if (person.area == area) people.spawn(show_person(app, person));
      }
    }
    std::erase_if(items, [&](const auto& item) { return !world.items.contains(item.first); });
    for (const auto& [id, item] : world.items) {
      if (item.area == world.area) items.try_emplace(id, app, item.kind, item.at);
    }
    if (lantern != nullptr && world.lantern_lit) lantern->image = app.assets.lit_lantern;
    dusk.color = world.lantern_lit || world.area == "crypt" ? tw::colors::white : tw::Color::hex(0xdcdcf8);
    stage.camera = camera_on(app.look_at.value_or(world.hero.at), map.bounds());
    co_await tw::late();
  }
}

tw::Task<> show_play(App& app) {
  for (;;) co_await tw::race(show_area(app), show_action(app));
}

}  // namespace demo

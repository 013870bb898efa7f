#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "play.hpp"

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

tw::Task<> stand(App& app, const tw::MapObject& person) {
  const Actor actor{app, person.name, person.at};
  Actor mark{app, "mark", person.at - tw::Vec2{0, 18}};
  mark.sprite.layer = 1;
  for (;;) {
    const std::uint64_t edition = app.game().quests.edition();
    mark.sprite.visible = is_wanted(app.game(), person.name);
    while (app.game().quests.edition() == edition) co_await tw::delay(200ms);
  }
}

/// Keeps a plate just behind the text, which white walls would otherwise swallow.
tw::Task<> back_with_plate(tw::Stage& stage, const tw::Text& text) {
  tw::Box plate{.fill = ink::dark.with_alpha(150), .layer = text.layer};
  const tw::Shown shown = stage.show(plate);
  for (;;) {
    const std::string measured = text.text;
    plate.area = text.layout().bounds().moved(text.at.rounded()).grown(measured.empty() ? 0 : 2);
    co_await tw::until([&] { return text.text != measured; });
  }
}

tw::Task<> show_health(App& app) {
  const World& world = app.world();
  tw::PixelLayer bars{{screen.width, 12}};
  bars.layer = tw::ui_layer;
  const tw::Shown shown = app.engine.stage().show(bars);
  const auto state = [&world] {
    return std::tuple{world.hero.health, world.hero.hearts, world.area == "crypt" ? world.king_health : 0};
  };
  for (;;) {
    const auto drawn = state();
    const auto [health, hearts, king] = drawn;
    tw::Canvas& canvas = bars.edit();
    canvas.clear();
    for (int heart = 0; heart < std::min(hearts, 12); ++heart)
      canvas.draw(app.assets.actors[heart < health ? "heart" : "no heart"].frames[0].image, {3 + (heart * 9), 3});
    if (king > 0 && king < king_full_health) {
      canvas.fill({99, 4, (king_full_health * 2) + 2, 6}, ink::dark);
      canvas.fill({100, 5, king * 2, 4}, ink::red);
    }
    co_await tw::until([&] { return state() != drawn; });
  }
}

}  // namespace

Actor::Actor(App& app, const std::string& tag, tw::Vec2 at)
    : sprite{.at = at}, app_(&app), shown_(app.engine.stage().show(sprite)) {
  pose(tag);
}

void Actor::pose(const std::string& tag) {
  if (std::exchange(tag_, tag) == tag) return;
  animation_ = app_->engine.scheduler().spawn(tw::animate_loop(sprite, app_->assets.actors[tag]));
  sprite.origin = {sprite.image.size().width / 2, sprite.image.size().height - 1};
}

tw::Task<> effect(App& app, std::string tag, tw::Sprite sprite) {
  const tw::Shown shown = app.engine.stage().show(sprite);
  co_await tw::animate(sprite, app.assets.actors[tag]);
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
  std::map<int, Actor> items;
  tw::Scope people{app.engine.scheduler()};
  for (const tw::MapObject* const person : tw::objects_in(map, "person")) people.spawn(stand(app, *person));

  for (;;) {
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

tw::Task<> show_hud(App& app) {
  tw::Text objectives{.at = {4, 13}, .color = ink::light, .shadow = ink::dark};
  tw::Text loot{.at = {screen.width - 4, 12}, .color = ink::gold, .shadow = ink::dark, .align = tw::Align::right};
  const tw::Job plates = app.game().clock.spawn(
      tw::all(back_with_plate(app.engine.stage(), objectives), back_with_plate(app.engine.stage(), loot)));
  const std::array shown{app.engine.stage().show(objectives), app.engine.stage().show(loot)};
  const tw::Subscription cheer = app.game().log.listen<tw::QuestChanged>([&app](const tw::QuestChanged& change) {
    if (change.status != tw::QuestStatus::done || app.world().lantern_lit) return;
    app.sound("fanfare");
    app.ui.toast("Quest done: " + app.game().quests.info(change.quest).title);
  });
  const auto describe = +[](const tw::Looted& found) { return fmt::format("+{} {}", found.count, found.item); };
  co_await tw::all(show_health(app), tw::show_objectives(app.game().quests, objectives, 5),
                   tw::notify(app.game().log, loot, describe));
}

std::string play_time(tw::Duration time) { return fmt::format("{}:{:02}", time / 1min, time % 1min / 1s); }

}  // namespace demo

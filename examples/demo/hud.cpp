#include <algorithm>

#include "view.hpp"

namespace demo {
namespace {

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
  const auto describe = +[](const tw::Looted& found) { return '+' + std::to_string(found.count) + ' ' + found.item; };
  co_await tw::all(show_health(app), tw::show_objectives(app.game().quests, objectives, 5),
                   tw::notify(app.game().log, loot, describe));
}

tw::Task<> show_rewinding(App& app) {
  const tw::Simulation& simulation = app.engine.simulation();
  if (!simulation.rewinding()) co_return;
  const tw::Greyscale grey{0.6F};
  const tw::Text sign{.text = "<< Turning back time",
                      .at = {screen.width / 2, screen.height - 30},
                      .layer = tw::ui_layer + 1,
                      .color = ink::gold,
                      .shadow = ink::dark,
                      .align = tw::Align::centre};
  const std::array shown{app.engine.stage().show(grey), app.engine.stage().show(sign)};
  co_await tw::until([&simulation] { return !simulation.rewinding(); });
}

std::string play_time(tw::Duration time) {
  return std::to_string(time / 1min) + (time % 1min < 10s ? ":0" : ":") + std::to_string(time % 1min / 1s);
}

}  // namespace demo

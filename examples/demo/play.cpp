#include "demo.hpp"

namespace demo {
namespace {

tw::Quest<> rat_hunt(tw::QuestContext<World>& q) {
  co_await q.event<tw::Talked>("accept", "miller").text("Talk to the miller");
  co_await q.until("tails", [](const World& w) { return w.tails_held >= 3; }).text("Bring three rat tails");
  co_await q.event<tw::Talked>("return", "miller").text("Return to the miller");
  q.once("reward", [](Game& game) {
    game.world.gold += 50;
    game.log.emit(tw::Looted{"gold", 50});
  });
}

bool near(tw::Vec2 a, tw::Vec2 b) { return (a - b).length() < arm; }

tw::Vec2 inside(tw::Vec2 at) {
  return {std::clamp(at.x, 8.0F, screen.width - 8.0F), std::clamp(at.y, 24.0F, screen.height - 20.0F)};
}

tw::Task<> walk(tw::Input& input, Game& game) {
  for (World& w = game.world;;) {
    const tw::Duration step = co_await tw::next_tick();
    const tw::Vec2 way{input.axis(tw::Key::left, tw::Key::right), input.axis(tw::Key::up, tw::Key::down)};
    w.hero = inside(w.hero + (way.unit() * std::min(70 * tw::to_seconds(step), 8.0)));
    const auto picked = static_cast<int>(std::erase_if(w.tails, [&](tw::Vec2 tail) { return near(tail, w.hero); }));
    w.tails_held += picked;
    if (picked > 0) game.log.emit(tw::Looted{"rat tail", picked});
  }
}

tw::Task<> act(tw::Input& input, Game& game) {
  for (World& w = game.world;;) {
    co_await input.pressed(tw::Key::space);
    const auto rat = std::ranges::find_if(w.rats, [&](const auto& each) { return near(each.second, w.hero); });
    if (rat != w.rats.end()) {
      w.tails.push_back(rat->second);
      game.log.emit(tw::Killed{"rat", rat->first});
      w.rats.erase(rat);
    } else if (near(miller, w.hero)) {
      game.log.emit(tw::Talked{"miller"});
    }
  }
}

tw::Task<> scurry(Game& game) {
  for (;;) {
    co_await tw::delay(150ms);
    for (auto& [id, at] : game.world.rats) {
      const int across = game.random.between(-2, 2);
      at = inside(at + tw::Vec2{across, game.random.between(-2, 2)});
    }
  }
}

void paint(tw::Canvas& canvas, const World& w) {
  canvas.clear(tw::Color::hex(0x3e7a4a));
  for (const tw::Vec2 tail : w.tails) canvas.line(tail.rounded(), tail.rounded() + tw::Point{5, 2}, tw::colors::gold);
  for (const auto& [id, at] : w.rats) canvas.fill_circle(at.rounded(), 3, tw::colors::grey);
  canvas.fill_circle(miller.rounded(), 5, tw::colors::white);
  canvas.fill_circle(w.hero.rounded(), 5, tw::Color::hex(0x3b5dc9));
}

tw::Task<> draw(tw::Stage& stage, Game& game, tw::Text& loot) {
  tw::PixelLayer field{screen};
  tw::Text goal{.at = {4, 2}};
  const tw::Text help{.text = "Arrows walk, Space fights and talks, Escape quits", .at = {4, 166}};
  const std::array shown{stage.show(field), stage.show(goal), stage.show(help), stage.show(loot)};
  for (;; co_await tw::late()) {
    paint(field.edit(), game.world);
    const tw::QuestInfo quest = game.quests.info("rat_hunt");
    goal.text = quest.objectives.empty() ? "Well done!" : quest.objectives[0].text;
  }
}

}  // namespace

tw::QuestCatalog<World> quests() { return tw::QuestCatalog<World>{}.add("rat_hunt", rat_hunt); }

tw::Task<> play(tw::Engine& engine, Game& game) {
  game.quests.start("rat_hunt");
  tw::Text loot{.at = {316, 2}, .color = tw::colors::gold, .align = tw::Align::right};
  const auto describe = +[](const tw::Looted& found) { return "+" + std::to_string(found.count) + ' ' + found.item; };
  co_await tw::all(walk(engine.input(), game), act(engine.input(), game), scurry(game),
                   draw(engine.stage(), game, loot), tw::notify(game.log, loot, describe));
}

tw::Task<> autoplay(tw::Engine& engine, const Game& game) {
  const auto hold = [&](tw::Key key, bool down) {
    if (down != engine.input().held(key))
      engine.inject(down ? tw::InputEvent::press(key) : tw::InputEvent::release(key));
  };
  for (const World& w = game.world; game.quests.status("rat_hunt") == tw::QuestStatus::active;
       co_await tw::tick_end()) {
    tw::Vec2 goal = miller;
    if (game.quests.info("rat_hunt").objectives.at(0).step == "tails")
      goal = w.tails.empty() ? w.rats.begin()->second : w.tails[0];
    const tw::Vec2 way = goal - w.hero;
    hold(tw::Key::left, way.x < -5);
    hold(tw::Key::right, way.x > 5);
    hold(tw::Key::up, way.y < -5);
    hold(tw::Key::down, way.y > 5);
    hold(tw::Key::space, near(goal, w.hero) && !engine.input().held(tw::Key::space));
  }
}

}  // namespace demo

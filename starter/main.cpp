// What the player sees and does.

#include <tickweave/engine.hpp>

#include "game.hpp"

tw::Task<> hero(tw::Engine& engine, World& world) {
  tw::Sprite sprite{.image = tw::Image::filled({8, 8}, tw::colors::white), .origin = {4, 4}, .layer = 1};
  const tw::Shown shown = engine.stage().show(sprite);
  const tw::Input& input = engine.input();
  for (;;) {
    sprite.at = world.hero;
    const tw::Duration step = co_await tw::next_tick();
    const tw::Vec2 way{input.axis(tw::Key::left, tw::Key::right), input.axis(tw::Key::up, tw::Key::down)};
    world.hero += way.unit() * 90 * tw::to_seconds(step);
  }
}

tw::Task<> lamp(tw::Engine& engine, Game& game, std::size_t number) {
  tw::Sprite sprite{
      .image = tw::Image::filled({12, 12}, tw::colors::gold), .at = {60 + (100 * number), 70}, .origin = {6, 6}};
  const tw::Shown shown = engine.stage().show(sprite);
  if (!game.world.lit[number]) {
    sprite.opacity = 0.25F;
    co_await tw::until([&] { return (game.world.hero - sprite.at).length() < 10; });
    game.world.lit[number] = true;
    game.log.emit(LampLit{});
    co_await tw::tween(sprite.opacity, 1, 300ms);
  }
  co_await tw::forever();
}

tw::Task<> show_quest(tw::Engine& engine, Game& game) {
  tw::Text text{.at = {4, 2}};
  const tw::Shown shown = engine.stage().show(text);
  const auto ended = [&] { return tw::has_ended(game.quests.status("street")); };
  co_await tw::race(tw::show_objectives(game.quests, text), tw::until(ended));
  text.text = game.world.coins > 0 ? "The street is lit. You earn 5 coins." : "Night fell on a dark street.";
  co_await tw::forever();
}

tw::Task<> play(tw::Engine& engine, Game& game) {
  game.quests.start("street");  // It does nothing if a loaded game has this quest.
  co_await tw::race(engine.input().pressed(tw::Key::escape), hero(engine, game.world), show_quest(engine, game),
                    lamp(engine, game, 0), lamp(engine, game, 1), lamp(engine, game, 2));
}

int main(int argc, char** argv) {
  return tw::run<World>(argc, argv, {.title = "Lamplighter", .size = {320, 180}, .resume = true}, quests(), play);
}

// A star blinks until Space is pressed.

#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

tw::Task<> blink(tw::Sprite& star) {
  for (;;) {
    co_await tw::delay(400ms);
    star.visible = !star.visible;
  }
}

tw::Task<> play(tw::Engine& game) {
  tw::Sprite star{.image = tw::Image::filled({8, 8}, tw::colors::gold), .at = {156, 86}};
  const tw::Shown shown = game.stage().show(star);  // It leaves the stage when play() ends.
  co_await tw::race(blink(star), game.input().pressed(tw::Key::space));
}

int main() {
  auto window = tw::open_window({.title = "tickweave: hello", .size = {320, 180}});
  if (!window) return tw::report(window.error());
  tw::Engine game{std::move(*window)};
  game.run(play(game));
}

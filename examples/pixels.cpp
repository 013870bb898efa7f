// A 240×300 pixel buffer at 33 ticks a second, with a filter and the rate monitor. Escape quits.

#include <iostream>
#include <tickweave/core/text.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

namespace tw = tickweave;

constexpr tw::Size size{240, 300};

tw::Task<> ripples(tw::Engine& engine) {
  tw::PixelLayer water{size};
  const tw::Scanlines scanlines;
  tw::Text rate{.at = {4, 2}, .shadow = tw::colors::black};
  const std::array shown{engine.stage().show(water), engine.stage().show(scanlines), engine.stage().show(rate)};
  for (;;) {
    const double time = tw::to_seconds(engine.scheduler().now());
    tw::Canvas& canvas = water.edit();
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const double wave = std::sin((tw::Vec2{x - 120, y - 150}.length() / 7) - (time * 4));
        canvas[{x, y}] = tw::mix(tw::Color::hex(0x27468c), tw::Color::hex(0x8fd8ec), (wave + 1) / 2);
      }
    }
    rate.text =
        "work " + tw::to_text(engine.monitor().work.latest()) + "\nwait " + tw::to_text(engine.monitor().wait.latest());
    co_await tw::next_tick();
  }
}

int main() {
  auto window = tw::open_window({.title = "tickweave: pixels", .size = size});
  if (!window) return tw::report(window.error());
  tw::Engine engine{std::move(*window), {.rate = 33, .quit_key = tw::Key::escape}};
  engine.run(ripples(engine));
  std::cout << engine.monitor().report();
}

// 100,000 sprites, each moved by a coroutine of its own. Escape quits.

#include <iostream>
#include <tickweave/core/text.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

constexpr tw::Size size{960, 540};

tw::Task<> firefly(tw::Stage& stage, tw::Random& random, tw::Image glow) {
  const auto anywhere = [&random] { return tw::Vec2{random.between(0, size.width), random.between(0, size.height)}; };
  tw::Sprite sprite{.image = glow, .at = anywhere()};
  const tw::Shown shown = stage.show(sprite);
  for (;;) {
    co_await tw::delay(random.between(0, 3000) * 1ms);
    const tw::Vec2 hop = (anywhere() - sprite.at) * 0.002;
    for (int tick = 0; tick < 60; ++tick) {
      co_await tw::next_tick();
      sprite.at += hop;
    }
  }
}

tw::Task<> swarm(tw::Engine& engine) {
  tw::Random random{1};
  tw::Scope flies{engine.scheduler()};
  const std::array glows{tw::Image::filled({1, 1}, tw::colors::gold.with_alpha(160)),
                         tw::Image::filled({1, 1}, tw::Color::hex(0x3d7fd0))};
  for (std::size_t fly = 0; fly < 100'000; ++fly) flies.spawn(firefly(engine.stage(), random, glows[fly % 2]));

  const tw::Box plate{{0, 0, 470, 30}, tw::colors::black};
  tw::Text figures{.at = {6, 0}, .scale = 2};
  const std::array shown{engine.stage().show(plate), engine.stage().show(figures)};
  for (;;) {
    const tw::TimeStats& work = engine.monitor().work;
    figures.text =
        "100,000 tasks: frame p50 " + tw::to_text(work.percentile(50)) + ", p99 " + tw::to_text(work.percentile(99));
    co_await tw::delay(250ms);
  }
}

int main() {
  auto window = tw::open_window({.title = "tickweave: swarm", .size = size});
  if (!window) return tw::report(window.error());
  tw::Engine engine{std::move(*window), {.quit_key = tw::Key::escape}};
  engine.run(swarm(engine));
  std::cout << engine.monitor().report();
}

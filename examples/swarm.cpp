// 100,000 sprites, each moved by a coroutine of its own. Escape quits.

#include <iostream>
#include <tickweave/core/text.hpp>
#include <tickweave/engine.hpp>
#include <tickweave/render/window.hpp>

#include "fireflies.hpp"

using namespace std::chrono_literals;

tw::Task<> show_figures(tw::Engine& engine) {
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
  auto window = tw::open_window({.title = "tickweave: swarm", .size = swarm_size});
  if (!window) return tw::report(window.error());
  tw::Engine engine{std::move(*window), {.quit_key = tw::Key::escape}};
  engine.run(tw::all(fireflies(engine, 100'000), show_figures(engine)));
  std::cout << engine.monitor().report();
}

#include <algorithm>
#include <tickweave/core/finally.hpp>
#include <tickweave/core/text.hpp>
#include <tickweave/coro/combinators.hpp>
#include <tickweave/engine/overlay.hpp>

namespace tickweave {
namespace {

using namespace std::chrono_literals;

constexpr int overlay_layer = ui_layer + 1000;
constexpr Size graph_size{120, 22};

// A sweep, so that each frame draws one column. The full height is one tick.
Task<> plot_frames(Engine& engine) {
  PixelLayer graph{graph_size, colors::black.with_alpha(200)};
  graph.at = {engine.stage().size().width - graph_size.width, engine.stage().size().height - graph_size.height};
  graph.layer = overlay_layer + 1;
  const Shown shown = engine.stage().show(graph);
  for (int x = 0;; x = (x + 1) % graph_size.width) {
    co_await late();
    const double share = to_seconds(engine.monitor().work.latest()) * engine.options().rate.per_second();
    const int height = std::clamp(static_cast<int>(std::min(share, 1.0) * graph_size.height), 1, graph_size.height);
    Canvas& canvas = graph.edit();
    canvas.fill({x, 0, 3, graph_size.height}, colors::black);
    canvas.fill({x, graph_size.height - height, 1, height}, share < 1 ? colors::green : colors::red);
  }
}

Task<> list_tasks(Engine& engine, const InputContext& input) {
  const Size screen = engine.stage().size();
  const Box shade{Rect::of(screen), colors::black.with_alpha(190), colors::clear, overlay_layer};
  Text tree{.at = {2, 0}, .layer = overlay_layer, .shadow = colors::black};
  Text figures{.at = {2, screen.height - 25}, .layer = overlay_layer, .color = colors::gold, .shadow = colors::black};
  const std::array shown{engine.stage().show(shade), engine.stage().show(tree), engine.stage().show(figures)};
  const std::ptrdiff_t page = std::max(1, (screen.height - 24) / tree.font.line_height());
  for (std::ptrdiff_t first = 0;;) {
    const std::vector<TaskInfo> tasks = engine.scheduler().tasks();
    first = std::clamp<std::ptrdiff_t>(first, 0, std::max<std::ptrdiff_t>(0, std::ssize(tasks) - page));
    tree.text.clear();
    for (const TaskInfo& task :
         std::span{tasks.begin() + first, tasks.begin() + std::min(first + page, std::ssize(tasks))}) {
      const std::string& name = task.site.name;
      tree.text += std::string(std::min<std::size_t>(task.depth, 20), ' ') + name.substr(name.rfind(':') + 1) + ':' +
                   std::to_string(task.site.line) + "  " + task.waits_for.substr(0, 80) + '\n';
    }
    const TimeStats& work = engine.monitor().work;
    figures.text = std::to_string(tasks.size()) + " tasks (Page Up, Page Down)\nframe p50 " +
                   to_text(work.percentile(50)) + ", p99 " + to_text(work.percentile(99));
    const auto woke = co_await race(delay(250ms), input.pressed(Key::page_up, Repeats::yes),
                                    input.pressed(Key::page_down, Repeats::yes));
    if (woke.index() != 0) first += woke.index() == 1 ? -page : page;
  }
}

// A press that a seek simulates again has had its effect.
Task<> pressed_now(const Simulation& simulation, const InputContext& input, Control control) {
  for (bool again = true; again; again = simulation.seeking()) co_await input.pressed(control);
}

Task<> overlay(Engine& engine, Control toggle) {
  const InputContext input = engine.input().unhidden();
  for (;;) {
    co_await pressed_now(engine.simulation(), input, toggle);
    engine.stage().outline_changes = Color::hex(0xff00ff);
    const Finally stop_outlining{[&engine] { engine.stage().outline_changes = colors::clear; }};
    co_await race(pressed_now(engine.simulation(), input, toggle), plot_frames(engine), list_tasks(engine, input));
  }
}

}  // namespace

Task<> debug_overlay(Engine& engine, Control toggle) {
  return on(engine.scheduler().ui_clock(), overlay(engine, toggle));
}

}  // namespace tickweave

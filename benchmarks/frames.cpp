// Whole frames of whole programs, through an Engine.

#include "demo/app.hpp"
#include "fireflies.hpp"
#include "report.hpp"
#include "town.hpp"

namespace bench {
namespace {

tw::Engine headless(tw::Size size, std::optional<std::int64_t> ticks = std::nullopt) {
  return tw::Engine{std::make_unique<tw::Headless>(size), {.pace = tw::Pace::virtual_time, .tick_limit = ticks}};
}

tw::Task<> note_frames(const tw::Engine& engine, std::vector<double>& times) {
  co_await tw::tick_end();
  for (;;) {
    co_await tw::tick_end();
    times.push_back(static_cast<double>(engine.monitor().work.latest().count()));
  }
}

void run_swarm(Report& report, int flies) {
  tw::Engine engine = headless(swarm_size, 500);
  std::vector<double> times;
  engine.run(tw::race(fireflies(engine, flies), note_frames(engine, times)));
  check(engine.stage().picture() != tw::Canvas{swarm_size, tw::colors::black}, "the swarm was not drawn");
  report.add_frames("swarm frame", grouped(flies), times);
}

void run_demo(Report& report) {
  tw::Engine engine = headless(demo::screen);
  tw::Services services = tw::standard_services(engine, tw::fail("the benchmark saves nothing"));
  check(demo::add_app(services).has_value(), "the demo's assets are missing");
  engine.simulation().set_rules(demo::rules(), services);
  engine.simulation().new_game(1);
  auto& app = services.get<demo::App>();
  std::vector<double> times;
  engine.run(tw::race(demo::autoplay(app), note_frames(engine, times)));
  check(app.world().lantern_lit, "the bot did not win");
  report.add_frames("demo frame", "whole game", times);
}

tw::Task<> wander(tw::Engine& engine, TownGame& game, tw::Image image) {
  tw::Sprite sprite{.image = image};
  const tw::Shown shown = engine.stage().show(sprite);
  for (;;) {
    const int x = game.random.between(0, 300);
    co_await tw::tween(sprite.at, {x, x % 170}, 300ms);
    co_await tw::timeout(game.log.next<tw::Killed>("rat"), game.random.between(1, 500) * 1ms);
  }
}

tw::Task<> fight(tw::Engine& engine, TownGame& game) {
  tw::Text score;
  const tw::Shown shown = engine.stage().show(score);
  for (;;) {
    engine.inject(tw::InputEvent::press(tw::Key::space));
    engine.inject(tw::InputEvent::release(tw::Key::space));
    co_await engine.input().pressed(tw::Key::space);
    game.log.emit(tw::Killed{"rat"});
    game.log.emit(tw::Talked{"miller"});
    score.text = std::to_string(game.world.gold);
    co_await tw::delay(250ms);
  }
}

/// A small game that never ends: input, tweens, timeouts, events, quests, sprites and text.
class Endless {
public:
  explicit Endless(int wanderers) {
    const auto image = tw::Image::filled({4, 4}, tw::colors::gold);
    engine_.stage().sort_by_y(0);
    for (int at = 0; at < wanderers; ++at) {
      game_.tasks.spawn(wander(engine_, game_, image));
      game_.quests.start(std::to_string(at), "rounds");
    }
    game_.tasks.spawn(fight(engine_, game_));
  }

  /// Gives the allocations made in that time.
  std::int64_t play(tw::Duration time) {
    const int gold = game_.world.gold;
    std::int64_t made = 0;
    engine_.run(count_allocations(time, made));
    check(game_.world.gold > gold, "no quest was played");
    return made;
  }

private:
  static tw::Task<> count_allocations(tw::Duration time, std::int64_t& made) {
    co_await tw::next_tick();
    const std::int64_t before = allocations();
    co_await tw::delay(time);
    made = allocations() - before;
  }

  tw::Engine engine_ = headless({320, 180});
  TownGame game_{engine_.scheduler(), town_catalog()};
};

void run_allocations(Report& report) {
  Endless game{100};
  game.play(3min);
  report.add({.workload = "allocations in a minute",
              .size = "100",
              .ours = static_cast<double>(game.play(1min)),
              .unit = "",
              .target = 0});
}

void run_ten_hours(Report& report) {
  Endless game{2};
  game.play(1h);
  const double before = resident_bytes();
  game.play(9h);
  const double grown = std::max(resident_bytes() - before, 0.0) / 1024;
  report.add({.workload = "memory growth", .size = "1 to 10 h", .ours = grown, .unit = "KiB", .target = 64});
}

}  // namespace

void run_frames(Report& report) {
  if (report.begins("swarm frame")) {
    for (const int flies : report.within_limit({10'000, 100'000})) run_swarm(report, flies);
  }
  if (report.begins("demo frame")) run_demo(report);
  if (report.begins("allocations in a minute")) run_allocations(report);
  if (resident_bytes() > 0 && report.begins("memory growth")) run_ten_hours(report);
}

}  // namespace bench

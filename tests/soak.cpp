// Lets the demo's bot play for hours of game time, with quick saves, quick loads, new games and new engines.

#include <sys/resource.h>
#include <format>
#include <print>

#include <CLI/CLI.hpp>

#include "demo/app.hpp"
#include "support/files.hpp"

namespace {

namespace tw = tickweave;
using namespace std::chrono_literals;

struct Tally {
  tw::Duration played{};
  int saves = 0;
  int loads = 0;
  int wins = 0;
  int engines = 0;
};

tw::Task<> meddle(demo::App& app, tw::Random& random, Tally& tally) {
  for (bool saved = false;; saved = true) {
    co_await tw::delay(random.between(1000, 20'000) * 1ms);
    const bool load = saved && random.chance(0.3);
    const tw::Clock before = app.game().clock;
    app.engine.inject(tw::InputEvent::press(load ? tw::Key::f9 : tw::Key::f5));
    app.engine.inject(tw::InputEvent::release(load ? tw::Key::f9 : tw::Key::f5));
    if (load) co_await tw::until([&] { return app.game().clock != before; });
    ++(load ? tally.loads : tally.saves);
  }
}

tw::Result<> play_games(int games, tw::Random& random, Tally& tally) {
  const Scratch folder;
  tw::Engine engine{std::make_unique<tw::Headless>(demo::screen),
                    {.pace = tw::Pace::virtual_time, .tick_limit = 60 * 60 * 30, .handle_signals = false}};
  tw::Services services = tw::standard_services(engine, tw::SaveSlots{folder.path()});
  if (tw::Result<> added = demo::add_app(services); !added) return added;
  auto& app = services.get<demo::App>();
  engine.simulation().set_rules(demo::rules(), services);
  for (int game = 0; game < games; ++game, ++tally.wins) {
    const std::uint64_t seed = random.bits();
    engine.simulation().new_game(seed);
    engine.run(tw::race(app.saves.quick_keys(), demo::autoplay(app), meddle(app, random, tally)));
    if (!app.world().lantern_lit) return tw::fail(std::format("no win in half an hour from seed {}", seed));
  }
  ++tally.engines;
  tally.played += engine.scheduler().ui_clock().now();
  return {};
}

long peak_kilobytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App flags{"Lets the demo's bot play for hours of game time, and fails if memory grows."};
  int hours = 10;
  flags.add_option("hours", hours, "Of game time (10)")->check(CLI::Range(2, 1000));
  CLI11_PARSE(flags, argc, argv);

  tw::Random random{1};
  Tally tally;
  long after_first_hour = 0;
  for (int hour = 1; hour <= hours; ++hour) {
    while (tally.played < hour * 1h) {
      if (const tw::Result<> played = play_games(random.between(1, 12), random, tally); !played)
        return tw::report(played.error());
    }
    if (hour == 1) after_first_hour = peak_kilobytes();
    std::println("{:5.1f} h: {} wins, {} saves, {} loads, {} engines; peak memory {} KiB",
                 tw::to_seconds(tally.played) / 3600, tally.wins, tally.saves, tally.loads, tally.engines,
                 peak_kilobytes());
    std::fflush(stdout);
  }
  // AddressSanitizer holds freed memory back, and reports leaks itself.
  const bool grew = tw::detail::Pool::recycles() && peak_kilobytes() > after_first_hour + 1024;
  return grew ? tw::report({"memory grew by more than 1 MiB after the first hour"}) : 0;
}

#include <fmt/format.h>

#include <tickweave/core/text.hpp>
#include <tickweave/render/window.hpp>

#include "app.hpp"
#include "options.hpp"

namespace demo {
namespace {

/// Prints the game log, following it from one game to the next.
tw::Task<> narrate(App& app) {
  const auto print = [&app](const std::string& line) {
    fmt::print("[{:6.1f}] {}\n", tw::to_seconds(app.game->clock.now()), tw::printable(line));
  };
  for (;;) {
    const tw::GameLog& log = app.game->log;
    const std::array listening{
        log.listen<tw::Talked>([&](const tw::Talked& event) { print("talked to the " + event.person); }),
        log.listen<tw::Killed>([&](const tw::Killed& event) { print("killed a " + event.kind); }),
        log.listen<tw::Looted>(
            [&](const tw::Looted& event) { print(fmt::format("looted {} {}", event.count, event.item)); }),
        log.listen<tw::QuestChanged>(
            [&](const tw::QuestChanged& event) { print(fmt::format("{} is {}", event.quest, to_text(event.status))); }),
    };
    for (const tw::Clock clock = app.game->clock; clock == app.game->clock;) co_await tw::tick_end();
  }
}

/// Does all that was asked for at exit, and gives the first failure.
tw::Result<> finish(App& app, const Options& options) {
  if (options.stats) fmt::print("{}", app.engine.monitor().report());
  for (const tw::QuestInfo& quest : app.game->quests.list())
    fmt::print("quest {}: {}\n", tw::printable(quest.id), to_text(quest.status));
  fmt::print("state {:016x}\n", app.game->state_hash());
  tw::Result<> first = options.replay ? tw::naming(*options.replay, app.engine.finish()) : app.engine.finish();
  const auto also = [&first](const tw::Result<>& next) { first = first ? next : first; };
  if (options.save)
    also(tw::write_save(*options.save, app.game->save("In the " + app.world().area, app.engine.thumbnail(64))));
  if (options.screenshot) also(app.engine.stage().picture().save_png(*options.screenshot));
  if (std::fflush(stdout) != 0) also(tw::fail("standard output: " + std::generic_category().message(errno)));
  return first;
}

tw::Result<> run(Options options) {
  std::optional<tw::Replay> replay;
  tw::ReplayStart start{.seed = options.seed};
  if (options.replay) {
    auto read = tw::Replay::load(*options.replay);
    if (!read) return tw::fail(read.error());
    start = replay.emplace(std::move(*read)).start;
  } else if (options.load) {
    auto read = tw::read_save(*options.load);
    if (!read) return tw::fail(read.error());
    start.save = std::move(*read);
  }
  auto assets = Assets::load();
  if (!assets) return tw::fail(assets.error());

  std::unique_ptr<tw::Display> display = std::make_unique<tw::Headless>(screen);
  bool narrating = false;
  if (!options.headless) {
    if (auto window = tw::open_window({.title = "tickweave: The Dark Lantern", .size = screen})) {
      display = std::move(*window);
    } else {
      tw::report({window.error().message + "; the game will play itself, headless"});
      options.headless = narrating = true;
      options.autoplay = !replay;
    }
  }
  const tw::Pace pace = options.headless && !options.realtime ? tw::Pace::virtual_time : tw::Pace::real_time;
  tw::Engine engine{std::move(display), {.rate = options.rate, .pace = pace, .tick_limit = options.ticks}};
  App app{engine, std::move(*assets), start.seed};
  auto game = start.save ? load_game(app, *start.save) : new_game(app);
  if (!game) return tw::fail(options.replay.value_or(options.load.value_or("")), game.error());
  app.game = std::move(*game);

  const tw::StateWatch watch = engine.watch_state([&app] { return app.game->state_hash(); });
  if (replay) engine.replay(std::move(*replay));
  if (auto begun = options.record ? engine.record(*options.record, start) : tw::Result<>{}; !begun) return begun;
  if (narrating) app.background.spawn(narrate(app));
  tw::Task<> bot = options.autoplay ? autoplay(app) : tw::as_task(tw::forever());
  engine.run(tw::race(direct(app, start.save.has_value()), std::move(bot)));
  return finish(app, options);
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  const auto options = demo::parse_options(argc, argv);
  if (const int* const status = std::get_if<int>(&options)) return *status;
  const tickweave::Result<> ran = demo::run(std::get<demo::Options>(options));
  return ran ? 0 : tickweave::report(ran.error());
}

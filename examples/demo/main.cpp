#include <fmt/core.h>

#include <tickweave/core/text.hpp>
#include <tickweave/render/window.hpp>

#include "demo.hpp"
#include "options.hpp"

namespace demo {
namespace {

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

  std::unique_ptr<tw::Display> display = std::make_unique<tw::Headless>(screen);
  if (!options.headless) {
    if (auto window = tw::open_window({.size = screen})) {
      display = std::move(*window);
    } else {
      tw::report({window.error().message + "; playing headless"});
      options.headless = true;
      options.autoplay = !replay;
    }
  }
  const tw::Pace pace = options.headless && !options.realtime ? tw::Pace::virtual_time : tw::Pace::real_time;
  tw::Engine engine{std::move(display),
                    {.rate = options.rate, .pace = pace, .quit_key = tw::Key::escape, .tick_limit = options.ticks}};
  auto game = start.save ? Game::load(engine.scheduler(), quests(), *start.save)
                         : std::make_unique<Game>(engine.scheduler(), quests(), start.seed);
  if (!game) return tw::fail(options.replay.value_or(options.load.value_or("")), game.error());
  const tw::StateWatch watch = engine.watch_state([&] { return (*game)->state_hash(); });
  if (replay) engine.replay(std::move(*replay));
  if (auto recording = options.record ? engine.record(*options.record, start) : tw::Result<>{}; !recording)
    return recording;

  engine.run(tw::race(play(engine, **game), options.autoplay ? autoplay(engine, **game) : tw::as_task(tw::forever())));
  if (options.stats) fmt::print("{}", engine.monitor().report());
  for (const tw::QuestInfo& quest : (*game)->quests.list())
    fmt::print("quest {}: {}\n", tw::printable(quest.id), to_text(quest.status));
  fmt::print("state {:016x}\n", (*game)->state_hash());
  return engine.finish()
      .and_then([&] { return options.save ? tw::write_save(*options.save, (*game)->save()) : tw::Result<>{}; })
      .and_then(
          [&] { return options.screenshot ? engine.stage().picture().save_png(*options.screenshot) : tw::Result<>{}; });
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
  const auto options = demo::parse_options(argc, argv);
  if (const int* const status = std::get_if<int>(&options)) return *status;
  const tickweave::Result<> ran = demo::run(std::get<demo::Options>(options));
  return ran ? 0 : tickweave::report(ran.error());
}

#include <tickweave/engine.hpp>

#include "fuzz.hpp"

namespace {

namespace tw = tickweave;

tw::Task<> listen(tw::Engine& engine) {
  for (;;) co_await tw::race(engine.input().any_key(), engine.input().pressed("jump"), tw::next_tick());
}

tw::Task<> ask(tw::Engine& engine) {
  for (;;) {
    try {
      co_await engine.recorded(engine.background([] { return 1; }));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the result may be a failure, or of another type
    }
  }
}

}  // namespace

void fuzz(std::string_view input) {
  tw::Result<tw::Replay> replay = tw::Replay::decode(resealed(input));
  if (!replay) return;
  const auto ticks = std::ssize(replay->ticks);
  for (tw::Replay::Tick& tick : replay->ticks) tick.hash.reset();
  tw::Engine engine{std::make_unique<tw::Headless>(tw::Size{4, 4}),
                    {.pace = tw::Pace::virtual_time, .handle_signals = false}};
  engine.input().bind("jump", {tw::Key::space, tw::PadButton::south});
  engine.replay(std::move(*replay));
  engine.run(tw::all(listen(engine), ask(engine)));
  require(engine.scheduler().ticks() <= ticks);
}

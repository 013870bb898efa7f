#include <csignal>
#include <thread>
#include <tickweave/coro/loop/pacer.hpp>
#include <tickweave/loop.hpp>

#include "support/process.hpp"
#include "support/tasks.hpp"

namespace {

constexpr tw::Pace fast = tw::Pace::virtual_time;

// Reports its events at its third poll.
struct Script final : tw::EventSource {
  explicit Script(std::vector<tw::InputEvent> list) : events(std::move(list)) {}
  void poll(std::vector<tw::InputEvent>& to) override {
    if (++polls == 3) to.insert(to.end(), events.begin(), events.end());
  }
  std::vector<tw::InputEvent> events;
  int polls = 0;
};

void say(const char* line) {
  std::puts(line);
  std::fflush(stdout);
}

}  // namespace

TEST_CASE("deadlines are absolute, an overrun waits for nothing, and catch-up is capped") {
  tw::detail::Pacer pacer{50, 5};
  CHECK(pacer.take_due(19ms).ticks == 0);
  CHECK(pacer.take_due(27ms).ticks == 1);
  CHECK(pacer.deadline() == 40ms);
  CHECK(pacer.take_due(85ms).ticks == 3);
  const tw::detail::Pacer::Frame stalled = pacer.take_due(1h);
  CHECK(stalled.ticks == 5);
  CHECK(stalled.dropped == (3600 * 50) - 9);
  CHECK(pacer.deadline() == 1h + 20ms);
}

TEST_CASE("on virtual time, 33 ticks a second do not drift") {
  tw::Loop loop{{.rate = 33, .pace = fast}};
  CHECK(loop.run(tw::delay(10min)) == tw::Stop::finished);
  CHECK(loop.scheduler().now() == 10min);
  CHECK(loop.monitor().ticks == 19'800);
}

TEST_CASE("a paced loop never runs ahead of real time") {
  tw::Loop loop{{.rate = 200}};
  const auto began = std::chrono::steady_clock::now();
  loop.run(tw::delay(25ms));
  CHECK(std::chrono::steady_clock::now() - began >= 25ms);
  CHECK(loop.monitor().wait.count() > 0);
}

TEST_CASE("a tick limit counts the ticks of each run") {
  const std::int64_t limit = GENERATE(0, 7);
  tw::Loop loop{{.pace = fast, .tick_limit = limit}};
  CHECK(loop.run(tw::forever()) == tw::Stop::tick_limit);
  CHECK(loop.run(tw::forever()) == tw::Stop::tick_limit);
  CHECK(loop.scheduler().ticks() == 2 * limit);
}

TEST_CASE("quitting does not wait for a tick, and runs the game's destructors") {
  Trace trace;
  tw::Loop loop{{.rate = 0.001, .quit_key = tw::Key::escape}};
  Script script{{GENERATE(tw::InputEvent::quit(), tw::InputEvent::press(tw::Key::escape))}};
  loop.add_source(script);
  CHECK(loop.run(guarded(tw::delay(1h), trace, "game")) == tw::Stop::quit);
  CHECK(trace == Trace{"~game"});
  CHECK(loop.scheduler().ticks() == 0);
}

TEST_CASE("another thread wakes a sleeping loop to quit") {
  tw::Loop loop{{.rate = 0.001, .slice = 1h}};
  std::jthread other;
  CHECK(loop.run(tw::all(then(value_now(1), [&] { other = std::jthread{[&] { loop.quit(); }}; }), tw::forever())) ==
        tw::Stop::quit);
}

TEST_CASE("presses before a quit are delivered, and those after it are not") {
  tw::Loop loop{{.rate = 0.001}};
  Script script{{tw::InputEvent::press(tw::Key::a), tw::InputEvent::quit(), tw::InputEvent::press(tw::Key::b)}};
  loop.add_source(script);
  int presses = 0;
  loop.run(count(loop.input().any_key(), presses));
  CHECK(presses == 1);
}

TEST_CASE("an exception comes out of run, and the loop can run again") {
  tw::Loop loop{{.pace = fast}};
  loop.scheduler().on_failure({});
  CHECK_THROWS_WITH(loop.run(throw_after(1s)), "boom");
  CHECK_THROWS_AS(loop.run(then(tw::next_tick(), [&] { loop.run(tw::forever()); })), tw::Misuse);
  CHECK(loop.run(tw::next_tick()) == tw::Stop::finished);
}

TEST_CASE("SIGINT and SIGTERM end a sleeping game cleanly") {
  Process game{[] {
    tw::Loop loop{{.rate = 0.001, .slice = 1h}};
    const tw::Stop why = loop.run([]() -> tw::Task<> {
      const tw::Finally farewell{[] { say("destroyed"); }};
      say("ready");
      co_await tw::delay(1h);
    }());
    return why == tw::Stop::signal ? 0 : 1;
  }};
  REQUIRE(game.read_until("ready"));
  game.signal(GENERATE(SIGINT, SIGTERM));
  CHECK(game.finish() == 0);
  CHECK_THAT(game.output, has("destroyed"));
}

TEST_CASE("a second signal ends a stuck game") {
  Process game{[] {
    tw::Loop loop;
    loop.run(then(tw::next_tick(), [] {
      say("stuck");
      for (;;) std::this_thread::sleep_for(1ms);  // ThreadSanitizer holds signals back from a thread that only spins.
    }));
    return 0;
  }};
  REQUIRE(game.read_until("stuck"));
  game.signal(SIGINT);
  game.signal(SIGTERM);
  const int status = game.finish();
  CHECK((status == -SIGTERM || status == -SIGINT));
}

TEST_CASE("percentiles are within one percent") {
  tw::TimeStats stats;
  for (int sample = 1; sample <= 1000; ++sample) stats.add(sample * 10us);
  CHECK(stats.percentile(50) >= 5ms);
  CHECK(stats.percentile(50) <= 5050us);
  CHECK(stats.percentile(99) >= 9900us);
  CHECK(stats.percentile(100) == 10ms);
  CHECK(stats.total() == 5005ms);
}

TEST_CASE("frame() returns at once while no tick is due, and ends the run on a quit") {
  Trace trace;
  tw::Loop loop{{.rate = 0.001}};
  CHECK_THROWS_AS(loop.frame(), tw::Misuse);
  loop.begin_run(guarded(tw::forever(), trace, "game"));
  CHECK_FALSE(loop.frame());
  CHECK(loop.scheduler().ticks() == 0);
  CHECK(loop.time_to_next_tick() > 1min);
  loop.quit();
  CHECK(loop.frame() == tw::Stop::quit);
  CHECK(trace == Trace{"~game"});
}

TEST_CASE("a hook is called before the first tick and after each frame, for as long as it lives") {
  tw::Loop loop{{.pace = fast}};
  std::vector<std::int64_t> seen;
  tw::FrameHook hook = loop.on_frame([&] { seen.push_back(loop.scheduler().ticks()); });
  loop.begin_run(tw::forever());
  loop.frame();
  loop.frame();
  hook = {};
  loop.frame();
  CHECK(seen == std::vector<std::int64_t>{0, 1, 2});
}

TEST_CASE("a run gives a signal back to the program's own handler") {
  Process game{[] {
    std::signal(SIGTERM, [](int) { std::_Exit(7); });
    tw::Loop{{.pace = fast}}.run(tw::next_tick());
    return std::raise(SIGTERM);
  }};
  CHECK(game.finish() == 7);
}

TEST_CASE("a source that is destroyed is no longer polled") {
  tw::Loop loop{{.pace = fast}};
  loop.add_source(*std::make_unique<Script>(std::vector{tw::InputEvent::quit()}));
  CHECK(loop.run(tw::delay(1s)) == tw::Stop::finished);
}

#include "support/tasks.hpp"

namespace {

// Waits of every kind, on a clock that is paused and scaled at random. It notes the time and the step of each wake.
tw::Task<> live(std::size_t number, tw::Random random, tw::Channel<int> pokes, Trace& trace) {
  const tw::Clock clock = co_await tw::this_clock();
  for (;;) {
    const int choice = random.between(0, 5);
    if (choice <= 1) co_await tw::delay(random.between(1, 400) * 1ms);
    if (choice == 2) co_await pokes.receive();
    if (choice == 3) co_await tw::timeout(pokes.receive(), 300ms);
    if (choice == 4) co_await tw::next_tick();
    if (choice == 5) co_await tw::late();
    trace.push_back(std::to_string(number) + " at " + std::to_string(clock.now().count()) + " by " +
                    std::to_string(clock.step().count()));
  }
}

Trace play(std::uint64_t seed, bool may_sleep) {
  Rig rig;
  tw::Random random{seed};
  const tw::Channel<int> pokes{4};
  std::vector<tw::Clock> clocks{rig.scheduler.game_clock().child()};
  while (clocks.size() < 12) clocks.push_back(clocks[random.between<std::size_t>(0, clocks.size() / 4)].child());
  std::vector<tw::Pause> pauses(clocks.size());
  for (std::size_t at = 0; at != clocks.size(); ++at) {
    if (!may_sleep) clocks[at].state().keep_awake();
    rig.scope.spawn(tw::on(clocks[at], live(at, tw::Random{random.bits()}, pokes, rig.trace)));
  }
  const auto meddle = [&] {
    const auto at = random.between<std::size_t>(0, clocks.size() - 1);
    if (random.chance(0.05)) pauses[at] = clocks[at].pause();
    if (random.chance(0.3)) pauses[at] = {};
    if (random.chance(0.05)) clocks[at].set_scale(random.between(0, 8) / (random.chance(0.8) ? 4.0 : 10.0));
    if (random.chance(0.2)) static_cast<void>(pokes.try_send(1));
    rig.trace.push_back(std::to_string(clocks[at].now().count()));
  };
  for (int tick = 0; tick < 600; ++tick) {
    meddle();
    rig.scope.spawn(then(tw::on(rig.scheduler.ui_clock(), tw::next_tick()), meddle));
    rig.scheduler.tick(tw::TickRate{60}, tick);
  }
  return rig.trace;
}

// Two clocks with equal deadlines, of which only the older falls asleep.
tw::Task<> two_actors(Trace& trace) {
  const tw::Clock clock = co_await tw::this_clock();
  const tw::Clock older = clock.child();
  const tw::Clock younger = clock.child();
  younger.state().keep_awake();
  co_await tw::all(tw::on(older, note(tw::delay(2s), trace, "older")),
                   tw::on(younger, note(tw::delay(2s), trace, "younger")));
}

}  // namespace

TEST_CASE_METHOD(Rig, "in a skipped scene, clocks that slept keep their turns") {
  scope.spawn(tw::skippable(two_actors(trace), tw::delay(100ms)));
  run(20, 10ms);
  CHECK(trace == Trace{"older", "younger"});
}

TEST_CASE_METHOD(Rig, "a clock can be set once its idle children are gone") {
  const tw::Clock clock = scheduler.game_clock().child();
  std::optional child{clock.child()};
  run(2);
  child.reset();
  clock.set({.now = 1h});
  CHECK(clock.now() == 1h);
}

TEST_CASE("clocks that sleep do exactly what those that stay awake do") {
  const std::uint64_t seed = GENERATE(range(0U, 8U));
  const Trace awake = play(seed, false);
  const Trace sleepy = play(seed, true);
  const auto [expected, got] = std::ranges::mismatch(awake, sleepy);
  CHECK(Trace(got, std::min(got + 3, sleepy.end())) == Trace(expected, std::min(expected + 3, awake.end())));
  CHECK(awake.size() > 1300);
}

TEST_CASE_METHOD(Rig, "a tick passes idle clocks by, and their delays still end on time") {
  std::vector<tw::Clock> clocks;
  for (int at = 0; at < 1000; ++at) {
    clocks.push_back(scheduler.game_clock().child());
    if (at % 2 == 0) scope.spawn(tw::on(clocks.back(), tw::delay(1s)));
  }
  run(99);
  CHECK(scope.size() == 500);
  run(1);
  CHECK(scope.empty());
  run(2);
  CHECK(scheduler.game_clock().state().runtime->clocks.running().size() == 2);
  CHECK(clocks.back().now() == 1020ms);
}

TEST_CASE_METHOD(Rig, "skipping a scene wakes the clocks that sleep inside it") {
  const auto scene = []() -> tw::Task<> {
    const tw::Clock own = co_await tw::this_clock();
    co_await tw::on(own.child(), tw::delay(10s));
  };
  scope.spawn(tw::skippable(scene(), tw::delay(50ms)));
  run(7);
  CHECK(scope.empty());
}

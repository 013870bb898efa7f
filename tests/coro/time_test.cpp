#include "support/tasks.hpp"

TEST_CASE_METHOD(Rig, "a delay never ends early") {
  const tw::Job job = scheduler.spawn(tw::delay(1s));
  scheduler.tick(1s - 1ns);
  CHECK_FALSE(job.done());
  scheduler.tick(1ns);
  CHECK(job.done());
}

TEST_CASE_METHOD(Rig, "earlier deadlines resume first, and equal ones in the order they began") {
  scope.spawn(note(tw::delay(1h), trace, "d"));
  scope.spawn(note(tw::delay(2ns), trace, "b"));
  scope.spawn(note(tw::delay(0.000000002s), trace, "c"));
  scope.spawn(note(tw::delay(1ns), trace, "a"));
  scheduler.tick(2h);
  CHECK(trace == Trace{"a", "b", "c", "d"});
}

TEST_CASE_METHOD(Rig, "a loop on a zero or negative delay makes one pass per tick") {
  int passes = 0;
  scope.spawn(count(tw::delay(GENERATE(0s, -5s)), passes));
  run(3, 0s);
  CHECK(passes == 3);
}

TEST_CASE_METHOD(Rig, "deadlines saturate") {
  run(1);
  const tw::Job job = scheduler.spawn(tw::delay(std::chrono::years::max()));
  int passes = 0;
  scope.spawn(count(tw::delay(1s), passes));
  scheduler.tick(std::chrono::years{200});
  CHECK_FALSE(job.done());
  run(2, tw::Duration::max());
  CHECK(scheduler.now() == tw::Duration::max());
  CHECK(passes == 3);
}

TEST_CASE_METHOD(Rig, "the phases of a tick come in order") {
  tw::Input input{scheduler};
  scope.spawn(note(tw::tick_end(), trace, "end"));
  scope.spawn(note(tw::late(), trace, "late"));
  scope.spawn(note(tw::until([&] { return scheduler.ticks() > 0; }), trace, "until"));
  scope.spawn(note(tw::next_tick(), trace, "next"));
  scope.spawn(note(tw::delay(1ms), trace, "timer"));
  scope.spawn(note(input.any_key(), trace, "input"));
  input.feed(tw::InputEvent::press(tw::Key::a));
  run(1);
  CHECK(trace == Trace{"input", "timer", "next", "until", "late", "end"});
}

TEST_CASE_METHOD(Rig, "a task woken early in a tick reaches the late phase of that tick, but not its next-tick phase") {
  auto after_timer = [](auto wait) -> tw::Task<> {
    co_await tw::delay(1ms);
    co_await wait;
  };
  int late_passes = 0;
  scope.spawn(note(after_timer(tw::next_tick()), trace, "next"));
  scope.spawn(note(after_timer(tw::late()), trace, "late"));
  scope.spawn(count(tw::late(), late_passes));
  run(1);
  CHECK(trace == Trace{"late"});
  CHECK(late_passes == 1);
}

TEST_CASE_METHOD(Rig, "until passes at once if it holds, polls once per tick, and passes exceptions on") {
  CHECK(scheduler.spawn(tw::until([] { return true; })).done());
  int polls = 0;
  scope.spawn(tw::until([&] { return ++polls == 4 ? throw std::runtime_error{"broken"} : false; }));
  run(2);
  CHECK(polls == 3);
  CHECK_THROWS_WITH(run(1), "broken");
  CHECK(scope.empty());
}

TEST_CASE_METHOD(Rig, "a predicate may cancel its own task") {
  bool armed = false;
  scope.spawn(guarded(note(tw::until([&] {
                             if (armed) scope.clear();
                             return armed;
                           }),
                           trace, "went on"),
                      trace, "task"));
  armed = true;
  run(1);
  CHECK(trace == Trace{"~task"});
}

TEST_CASE_METHOD(Rig, "480 periods of 0.125 s take 60 s at any rate") {
  const tw::TickRate rate(GENERATE(3, 33, 60));
  const tw::Job job = scheduler.spawn([]() -> tw::Task<> {
    tw::Periodic beats{0.125s};
    for (int beat = 0; beat < 480; ++beat) co_await beats.next();
  }());
  while (!job.done()) scheduler.tick(rate.step(scheduler.ticks()));
  CHECK(scheduler.now() == 60s);
}

TEST_CASE_METHOD(Rig, "a beat that loses a race is still due") {
  tw::Periodic beats{100ms};
  scope.spawn(tw::timeout(beats.next(), 70ms));
  run(7);
  const tw::Job job = scheduler.spawn(beats.next());
  run(3);
  CHECK(job.done());
  CHECK_THROWS_AS(tw::Periodic{0s}, tw::Misuse);
}

TEST_CASE_METHOD(Rig, "a budget spreads work over ticks") {
  tw::Budget budget{10};
  int pieces = 0;
  scope.spawn(count(budget.spend(3), pieces));
  CHECK(pieces == 3);
  run(2);
  CHECK(pieces == 9);

  tw::Budget no_time{-1ns};
  int timed_pieces = 0;
  scope.spawn(count(no_time.spend(), timed_pieces));
  run(2);
  CHECK(timed_pieces == 3);
}

TEST_CASE_METHOD(Rig, "a pause stops the game clock while the UI clock goes on, and nothing bursts after it") {
  int game = 0;
  int frames = 0;
  int ui = 0;
  scope.spawn(count(tw::delay(20ms), game));
  scope.spawn(count(tw::next_tick(), frames));
  scope.spawn(tw::on(scheduler.ui_clock(), count(tw::delay(20ms), ui)));
  {
    const tw::Pause pause = scheduler.game_clock().pause();
    run(100);
  }
  CHECK(std::tuple{game, frames, ui} == std::tuple{0, 0, 50});
  run(2);
  CHECK(std::tuple{game, frames, ui} == std::tuple{1, 2, 51});
  CHECK_THROWS_AS(scheduler.ui_clock().pause(), tw::Misuse);
}

TEST_CASE_METHOD(Rig, "pauses are counted") {
  tw::Pause by_player = scheduler.game_clock().pause();
  tw::Pause by_focus = scheduler.game_clock().pause();
  by_focus = {};
  run(1);
  CHECK(scheduler.now() == 0s);
  by_player = {};
  run(1);
  CHECK(scheduler.now() == 10ms);
}

TEST_CASE_METHOD(Rig, "a child clock follows its parent, and children of a task inherit its clock") {
  const tw::Clock slow = scheduler.game_clock().child();
  slow.set_scale(1.0 / 3);
  scheduler.game_clock().set_scale(2);
  const tw::Job job = slow.spawn(tw::all(value_after(200ms, 1), tw::race(value_after(200ms, 2))));
  run(29);
  CHECK_FALSE(job.done());
  run(1);
  CHECK(job.done());
  CHECK(slow.now() == 200ms);

  const tw::Pause pause = scheduler.game_clock().pause();
  run(1);
  CHECK(slow.paused());
  CHECK(slow.now() == 200ms);
  CHECK_THROWS_AS(slow.set_scale(-1), tw::Misuse);
}

TEST_CASE_METHOD(Rig, "a clock lasts as long as its tasks") {
  const tw::Job job = scheduler.game_clock().child().child().spawn(tw::delay(50ms));
  run(5);
  CHECK(job.done());
}

TEST_CASE_METHOD(Rig, "a tween moves numbers, points and colours, and ends exactly") {
  float number = 0;
  tw::Point point;
  tw::Color color = tw::colors::red;
  const tw::Job job =
      scheduler.spawn(tw::all(tw::tween(number, 0.3F, 95ms, tw::Ease::out_elastic), tw::tween(point, {10, -20}, 100ms),
                              tw::tween(color, tw::colors::clear, 100ms)));
  run(5);
  CHECK(point == tw::Point{5, -10});
  CHECK(color == tw::Color{255, 0, 0, 128});
  run(5);
  CHECK(job.done());
  CHECK(number == 0.3F);
  CHECK(color == tw::colors::clear);
}

TEST_CASE_METHOD(Rig, "a tween of zero length sets the final value and ends") {
  int value = 0;
  CHECK(scheduler.spawn(tw::tween(value, 9, 0s)).done());
  CHECK(value == 9);
}

TEST_CASE("every easing runs from 0 to 1 without a jump") {
  for (int easing = 0; easing <= static_cast<int>(tw::Ease::in_out_bounce); ++easing) {
    double last = 0;
    double largest_jump = 0;
    for (int step = 0; step <= 10'000; ++step) {
      const double eased = tw::ease(static_cast<tw::Ease>(easing), step / 10'000.0);
      largest_jump = std::max(largest_jump, std::abs(eased - std::exchange(last, eased)));
    }
    CAPTURE(easing);
    CHECK(last == 1);
    CHECK(largest_jump < 0.02);
  }
  CHECK(tw::ease(tw::Ease::out_quad, 0.5) == 0.75);
  CHECK(tw::mix<std::uint8_t>(0, 250, 1.1) == 255);
}

TEST_CASE_METHOD(Rig, "a skipped cutscene reaches the end state of a watched one, at once") {
  struct Set {
    int door = 0;
    tw::Duration walked{};
    Trace cues;
  };
  auto scene = [](Set& set) -> tw::Task<int> {
    co_await tw::all(note(tw::delay(1h), set.cues, "bell"), note(tw::tween(set.door, 90, 3s), set.cues, "door"));
    while (set.walked < 2s) set.walked += co_await tw::next_tick();
    co_await tw::race(tw::forever(), tw::skipped());
    co_return 7;
  };
  Set set;
  int result = 0;
  const tw::Signal<> skip;
  scope.spawn(keep(tw::skippable(scene(set), skip), result));
  scope.spawn(note(tw::delay(1s), trace, "the world was skipped too"));
  run(3);
  skip.fire();
  run(1);
  CHECK(result == 7);
  CHECK(set.door == 90);
  CHECK(set.walked == 2s);
  CHECK(set.cues == Trace{"door", "bell"});
  CHECK(trace.empty());
}

TEST_CASE_METHOD(Rig, "skipping an endless cutscene does not hang the tick") {
  int passes = 0;
  scope.spawn(tw::skippable(count(tw::next_tick(), passes), tw::next_tick()));
  run(2);
  CHECK(passes > 1000);
}

TEST_CASE_METHOD(Rig, "tweens in a row take the sum of their times, alone or in step with others") {
  const tw::Duration each = GENERATE(120ms, 5ms);
  const auto chain = [](tw::Duration time, bool in_pairs) -> tw::Task<> {
    float x = 0;
    float y = 0;
    for (int link = 0; link < 500; ++link) {
      if (in_pairs) co_await tw::all(tw::tween(x, x + 1, time), tw::tween(y, y + 1, time - 1ms));
      if (!in_pairs) co_await tw::tween(x, x + 1, time);
    }
  };
  const tw::Job job = scheduler.spawn(chain(each, GENERATE(false, true) && each > 20ms));
  while (!job.done()) scheduler.tick(tw::TickRate{60}, scheduler.ticks());
  CHECK(scheduler.now() == 500 * each);
}

TEST_CASE_METHOD(Rig, "a tween takes no leftover time from another task") {
  double first = 0;
  double second = 0;
  scope.spawn(tw::tween(first, 1, 1ms));
  scope.spawn(then(tw::late(), [&] { scope.spawn(tw::tween(second, 1, 20ms)); }));
  run(2);
  CHECK(second == 0.5);
}

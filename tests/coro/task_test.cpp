#include "support/tasks.hpp"

namespace {

// How far the stack has grown since `base` was taken.
std::size_t stack_since(const void* base) {
  return reinterpret_cast<std::uintptr_t>(base) - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

constexpr std::size_t modest_stack = 64 * std::size_t{1024};

enum class Through : std::uint8_t { await, race, all };

tw::Task<> descend(int depth, Through through, std::function<tw::Task<>()>& bottom) {
  if (depth == 0) {
    co_await bottom();
  } else if (through == Through::await) {
    co_await descend(depth - 1, through, bottom);
  } else if (through == Through::race) {
    co_await tw::race(tw::forever(), descend(depth - 1, through, bottom));
  } else {
    co_await tw::all(descend(depth - 1, through, bottom), value_now(1));
  }
}

tw::Task<> patrol() { co_await throw_after(5ms); }

}  // namespace

TEST_CASE_METHOD(Rig, "a task starts when spawned and runs to its first wait") {
  auto task = [](Trace& steps) -> tw::Task<> {
    steps.emplace_back("first");
    co_await tw::next_tick();
    steps.emplace_back("second");
  }(trace);
  CHECK(trace.empty());
  const tw::Job job = scheduler.spawn(std::move(task));
  CHECK(trace == Trace{"first"});
  CHECK_FALSE(job.done());
  scheduler.tick(0s);
  CHECK(trace == Trace{"first", "second"});
  CHECK(job.done());
  CHECK(scheduler.job_count() == 0);
}

TEST_CASE_METHOD(Rig, "a result that can only be moved reaches the awaiter") {
  std::unique_ptr<int> result;
  scope.spawn(
      keep([]() -> tw::Task<std::unique_ptr<int>> { co_return std::make_unique<int>(co_await value_after(1ms, 7)); }(),
           result));
  run(1);
  REQUIRE(result);
  CHECK(*result == 7);
}

TEST_CASE_METHOD(Rig, "a job cancels when dropped or assigned to, but not when moved") {
  tw::Job job;
  CHECK(job.done());
  job = scheduler.spawn(guarded(tw::forever(), trace, "a"));
  tw::Job other = std::move(job);
  CHECK(trace.empty());
  other = scheduler.spawn(guarded(tw::next_tick(), trace, "b"));
  CHECK(trace == Trace{"~a"});
  job = std::move(other);
  run(1);
  CHECK(job.done());
  {
    const tw::Job dropped = scheduler.spawn(guarded(tw::forever(), trace, "c"));
  }
  CHECK(trace == Trace{"~a", "~b", "~c"});
}

TEST_CASE_METHOD(Rig, "cancelling a parent ends its tree at once, innermost first") {
  tw::Job job = scheduler.spawn(guarded(
      tw::all(guarded(guarded(tw::delay(60s), trace, "leaf"), trace, "left"), guarded(tw::forever(), trace, "right")),
      trace, "root"));
  job.cancel();
  CHECK(trace == Trace{"~leaf", "~left", "~right", "~root"});
  CHECK(job.done());
}

TEST_CASE_METHOD(Rig, "a task that cancels its parent is destroyed at its next suspension") {
  tw::Job job;
  auto child = [](tw::Job& parent, Trace& steps) -> tw::Task<> {
    const Sentinel sentinel{steps, "child"};
    co_await tw::next_tick();
    parent.cancel();
    steps.emplace_back("still running");
    co_await note(value_now(1), steps, "never started");
    steps.emplace_back("never reached");
  };
  job = scheduler.spawn(guarded(note(child(job, trace), trace, "parent went on"), trace, "parent"));
  run(1);
  CHECK(trace == Trace{"still running", "~child", "~parent"});
}

TEST_CASE_METHOD(Rig, "a task that clears its own scope is destroyed once, after the others") {
  scope.spawn(guarded(tw::forever(), trace, "older"));
  scope.spawn(guarded(note(then(tw::next_tick(), [&] { scope.clear(); }), trace, "went on"), trace, "clearer"));
  scope.spawn(guarded(tw::next_tick(), trace, "newer"));
  run(2);
  CHECK(trace == Trace{"~newer", "~older", "~clearer"});
  CHECK(scope.empty());
}

TEST_CASE_METHOD(Rig, "a task may destroy its scope in its first run, or in a destructor") {
  auto owner = std::make_unique<tw::Scope>(scheduler);
  owner->spawn(guarded(tw::all(then(value_now(1), [&] { owner.reset(); }), tw::forever()), trace, "first run"));
  CHECK(trace == Trace{"~first run"});

  owner = std::make_unique<tw::Scope>(scheduler);
  owner->spawn(guarded(tw::forever(), trace, "older"));
  owner->spawn([](std::unique_ptr<tw::Scope>& own) -> tw::Task<> {
    const tw::Finally destroy{[&] { own.reset(); }};
    co_await tw::forever();
  }(owner));
  owner->clear();
  CHECK(trace == Trace{"~first run", "~older"});
}

TEST_CASE_METHOD(Rig, "a nested spawn may cancel the task that spawned it") {
  tw::Job outer;
  outer = scheduler.spawn(guarded(note(then(tw::next_tick(),
                                            [&] {
                                              scope.spawn(then(value_now(1), [&] { outer.cancel(); }));
                                              trace.emplace_back("back");
                                            }),
                                       trace, "went on"),
                                  trace, "outer"));
  run(1);
  CHECK(trace == Trace{"back", "~outer"});
}

TEST_CASE_METHOD(Rig, "a scope forgets its finished tasks") {
  for (int round = 0; round < 100; ++round) {
    scope.spawn(tw::next_tick());
    scope.spawn(tw::delay(25ms));
    run(1);
  }
  CHECK(scope.size() == 2);
}

TEST_CASE_METHOD(Rig, "a million awaits that never suspend use constant stack") {
  std::size_t used = 0;
  scope.spawn([](std::size_t& stack, const void* base) -> tw::Task<> {
    for (int at = 0; at < 1'000'000; ++at) co_await value_now(at);
    stack = stack_since(base);
  }(used, __builtin_frame_address(0)));
  CHECK(used > 0);
  CHECK(used < modest_stack);
}

TEST_CASE_METHOD(Rig, "deep trees start, finish, fail and cancel in constant stack") {
  const Through through = GENERATE(Through::await, Through::race, Through::all);
  const void* const base = __builtin_frame_address(0);
  std::size_t used = 0;
  std::function<tw::Task<>()> bottom = [&] {
    used = stack_since(base);
    return guarded(throw_after(1s), trace, "bottom");
  };
  tw::Job job = scheduler.spawn(descend(50'000, through, bottom));
  CHECK(used < modest_stack);
  CHECK(scheduler.tasks().size() > 50'000);
  job.cancel();
  CHECK(trace == Trace{"~bottom"});

  job = scheduler.spawn(descend(5'000, through, bottom));
  CHECK_THROWS_WITH(scheduler.tick(1s), "boom");

  bottom = [] { return tw::as_task(tw::delay(1ms)); };
  job = scheduler.spawn(descend(50'000, through, bottom));
  run(1);
  CHECK(job.done());
}

TEST_CASE_METHOD(Rig, "an exception reaches the awaiter") {
  scope.spawn([](Trace& steps) -> tw::Task<> {
    try {
      co_await guarded(throw_after(1ms), steps, "child");
    } catch (const std::runtime_error& error) {
      steps.emplace_back(error.what());
    }
  }(trace));
  run(1);
  CHECK(trace == Trace{"~child", "boom"});
  CHECK(failures.empty());
}

TEST_CASE_METHOD(Rig, "an uncaught exception surfaces in its tick with the task's name, and the tick completes") {
  const tw::Job job = scheduler.spawn(patrol());
  scope.spawn(throw_after(6ms));
  scope.spawn(note(tw::next_tick(), trace, "bystander"));
  CHECK_THROWS_AS(run(1), std::runtime_error);
  REQUIRE(failures.size() == 2);
  CHECK_THAT(failures[0],
             has("task patrol (task_test.cpp:") && has("failed in throw_after (tasks.hpp:") && has("boom"));
  CHECK(job.done());
  CHECK(trace == Trace{"bystander"});
  CHECK_NOTHROW(run(1));
}

TEST_CASE_METHOD(Rig, "an exception before the first wait comes out of spawn") {
  CHECK_THROWS_WITH(scope.spawn(then(value_now(1), [] { throw std::runtime_error{"early"}; })), "early");
  CHECK(scheduler.job_count() == 0);
}

TEST_CASE_METHOD(Rig, "an exception from a task that has just cancelled itself is not lost") {
  scope.spawn(guarded(then(tw::next_tick(),
                           [&] {
                             scope.clear();
                             throw std::runtime_error{"last words"};
                           }),
                      trace, "root"));
  CHECK_THROWS_WITH(run(1), "last words");
  CHECK(trace == Trace{"~root"});
}

TEST_CASE_METHOD(Rig, "misuse throws a clear error") {
  SECTION("awaiting a spent task") {
    auto twice = []() -> tw::Task<> {
      tw::Task<int> task = value_now(1);
      co_await task;
      co_await task;
    };
    CHECK_THROWS_WITH(scope.spawn(twice()), has("spent"));
    CHECK_THROWS_AS(scope.spawn(tw::Task<>{}), tw::Misuse);
    CHECK_THROWS_AS(scope.spawn(tw::race(value_now(1), tw::Task<>{})), tw::Misuse);
  }
  SECTION("ticking from inside a task") {
    CHECK_THROWS_WITH(scope.spawn(then(value_now(1), [&] { run(1); })), has("inside a task"));
    scope.spawn(then(tw::next_tick(), [&] { run(1); }));
    CHECK_THROWS_AS(run(1), tw::Misuse);
  }
  SECTION("a negative tick") { CHECK_THROWS_AS(scheduler.tick(-1ns), tw::Misuse); }
  CHECK_NOTHROW(run(1));
}

TEST_CASE("the scheduler may go before its jobs, scopes and clocks, even in mid-tick") {
  Trace trace;
  auto scheduler = std::make_unique<tw::Scheduler>();
  const tw::Clock clock = scheduler->game_clock().child();
  tw::Scope scope{clock};
  const tw::Job job = scheduler->spawn(guarded(tw::delay(1s), trace, "job"));
  scope.spawn(guarded(tw::delay(1s), trace, "scoped"));
  SECTION("between ticks") { scheduler.reset(); }
  SECTION("from a task") {
    scope.spawn(note(then(tw::next_tick(), [&] { scheduler.reset(); }), trace, "went on"));
    scheduler->tick(1ms);
  }
  CHECK(trace == Trace{"~scoped", "~job"});
  CHECK(job.done());
  scope.spawn(note(value_now(1), trace, "too late"));
  CHECK(trace.size() == 2);
}

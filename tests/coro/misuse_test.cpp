#include <csignal>
#include <list>

#include "support/process.hpp"
#include "support/tasks.hpp"

namespace {

struct Counter {
  tw::Task<> live() {
    for (;; ++ticks) co_await tw::next_tick();
  }

  int ticks = 0;
  tw::Job life;
};

struct Thrower {
  ~Thrower() noexcept(false) {
    if (armed) throw std::runtime_error{"from a destructor"};
  }
  bool armed = true;
};

struct TwoQueues final : tw::Wait {
  void start() {
    first.push(*this);
    second.push(*this);
  }
  void result() {}
  [[nodiscard]] std::string describe() const override { return "two queues"; }
  tw::WaitQueue first;
  tw::WaitQueue second;
};

tw::Task<> live_in(Counter& /*world*/, Counter& counter) { co_await counter.live(); }

}  // namespace

TEST_CASE_METHOD(Rig, "an entity that a vector moves with its Job is an error that says what to use") {
  std::vector<Counter> counters(1);
  counters[0].life = scheduler.spawn(counters[0].live());
  counters.resize(counters.capacity() + 1);
  CHECK_THROWS_WITH(run(1), has("Counter::live") && has("std::list"));
}

TEST_CASE_METHOD(Rig, "so is one that its task does not take first") {
  Counter world;
  std::vector<Counter> counters(1);
  counters[0].life = scheduler.spawn(live_in(world, counters[0]));
  counters.resize(counters.capacity() + 1);
  CHECK_THROWS_WITH(run(1), has("live_in") && has("std::list"));
}

TEST_CASE_METHOD(Rig, "Jobs can be swapped") {
  Counter counter;
  counter.life = scheduler.spawn(counter.live());
  tw::Job other;
  counter.life.swap(other);
  run(2);
  CHECK((counter.life.done() && counter.ticks == 2));
}

TEST_CASE_METHOD(Rig, "an entity that stays in place may replace or drop its Job") {
  std::list<Counter> counters(2);
  for (int again = 0; again < 2; ++again) {
    for (Counter& counter : counters) counter.life = scheduler.spawn(counter.live());
  }
  run(2);
  static_cast<void>(std::exchange(counters.front().life, {}));
  run(1);
  CHECK(std::pair{counters.front().ticks, counters.back().ticks} == std::pair{2, 3});
}

TEST_CASE("a destructor that throws in a cancel ends the program, and is named") {
  Process game{[] {
    std::set_terminate([] {
      tw::report(tw::detail::current_error());
      std::abort();
    });
    tw::Scheduler scheduler;
    tw::Job job = scheduler.spawn([]() -> tw::Task<> {
      const Thrower thrower;
      co_await tw::forever();
    }());
    job.cancel();
    return 0;
  }};
  CHECK(game.finish() == -SIGABRT);
  CHECK_THAT(game.output, has("from a destructor") && !has("AddressSanitizer"));
}

TEST_CASE_METHOD(Rig, "a wait that joins two queues is refused") {
  CHECK_THROWS_WITH(scope.spawn(tw::make_wait<TwoQueues>()), has("one queue at a time"));
}

TEST_CASE_METHOD(Rig, "a failure handler that throws does not hide the failure") {
  scheduler.on_failure([](const tw::TaskFailure&) { throw std::runtime_error{"handler"}; });
  scope.spawn(throw_after(10ms));
  CHECK_THROWS_WITH(run(1), "boom");
}

TEST_CASE_METHOD(Rig, "spawning into a Job that is in use cancels its task, and a clock in use keeps its time") {
  tw::Job job = scheduler.spawn(guarded(tw::forever(), trace, "first"));
  scheduler.game_clock().spawn_into(job, tw::delay(1s));
  CHECK(trace == Trace{"~first"});
  CHECK_THROWS_AS(scheduler.game_clock().set({.now = 1h}), tw::Misuse);
}

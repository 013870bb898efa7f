#include <nlohmann/json.hpp>

#include "support/tasks.hpp"

namespace town {
namespace {

constexpr std::uint32_t sleep_line = __LINE__ + 4;

tw::Task<> sleep() {
  const tw::Duration time = 2s;
  co_await tw::delay(time);
}

template <class T>
struct Guard {
  tw::Task<> patrol(tw::Input& input) const {
    co_await tw::race(sleep(), tw::all(tw::next_tick(), input.pressed(tw::Key::e)));
  }
};

}  // namespace
}  // namespace town

TEST_CASE_METHOD(Rig, "the inspector lists tasks as a tree, with lines, waits and ages") {
  tw::Input input{scheduler};
  const town::Guard<int> guard;
  scope.spawn(guard.patrol(input));
  run(50);
  const tw::Pause pause = scheduler.game_clock().pause();

  const std::vector<tw::TaskInfo> tasks = scheduler.tasks();
  REQUIRE(tasks.size() == 2);
  CHECK(tasks[0].site.name == "town::Guard::patrol");
  CHECK(tasks[0].waits_for == "race of town::sleep | all of a press of e");
  CHECK(tasks[1].depth == 1);
  CHECK(tasks[1].site.line == town::sleep_line);
  CHECK(tasks[1].waited == 500ms);
  CHECK_THAT(tw::to_text(tasks),
             has("\n  town::sleep (inspector_test.cpp:") && has("a delay, 1.5 s left [500 ms] [paused]"));
}

TEST_CASE_METHOD(Rig, "a task can inspect the tree that it is running in") {
  std::string text;
  auto look = [](tw::Scheduler& own, std::string& seen) -> tw::Task<> {
    seen = tw::to_text(own.tasks());
    co_return;
  };
  scope.spawn(guarded(tw::all(look(scheduler, text), town::sleep(), tw::delay(1s)), trace, "root"));
  CHECK_THAT(text, has("guarded (") && has("lambda (inspector_test.cpp:") && has(": running"));
}

TEST_CASE_METHOD(Rig, "the profiler names the task that overruns, and exports a trace") {
  tw::Duration time{};
  scheduler.profiler().start({.budget = 5ms,
                              .on_overrun = [&](const tw::TaskSite& site, tw::Duration) { trace.push_back(site.name); },
                              .now = [&] { return time; }});
  scope.spawn(town::sleep());
  scope.spawn(then(tw::next_tick(), [&] { time += 6ms; }));
  run(1);
  scheduler.profiler().stop();
  run(1, 2s);
  CHECK(trace == Trace{"then"});
  CHECK(scheduler.profiler().totals().at(0).longest == 6ms);

  const nlohmann::json events = nlohmann::json::parse(scheduler.profiler().trace()).at("traceEvents");
  REQUIRE(events.size() == 3);
  CHECK(events[0].at("name") == "town::sleep");
  CHECK(events[2].at("ph") == "X");
  CHECK(events[2].at("dur") == 6000);
}

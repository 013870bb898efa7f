#include "support/tasks.hpp"

namespace {

// Its scope holds a task that fails at 20 ms and one that would go on. Then it awaits `wait(scope)`.
template <class Wait>
tw::Task<> parent(Trace& trace, Wait wait) {
  const Sentinel sentinel{trace, "parent"};
  tw::Scope scope = co_await tw::open_scope();
  scope.spawn(guarded(tw::forever(), trace, "sibling"));
  scope.spawn(throw_after(20ms));
  co_await wait(scope);
  trace.emplace_back("went on");
}

tw::Task<> busy_parent(Trace& trace) {
  return parent(trace, [](tw::Scope&) { return tw::delay(1h); });
}

tw::Task<> catching(tw::Task<> task, Trace& trace) {
  try {
    co_await task;
  } catch (const std::runtime_error& error) {
    trace.push_back(std::string{"caught "} + error.what());
  }
}

}  // namespace

TEST_CASE_METHOD(Rig, "an opened scope runs its tasks on its task's clock") {
  const tw::Clock slow = scheduler.game_clock().child();
  slow.set_scale(0.5);
  const tw::Job job = slow.spawn([](Trace& to) -> tw::Task<> {
    tw::Scope own = co_await tw::open_scope();
    own.spawn(note(tw::delay(20ms), to, "child"));
    co_await own.join();
    to.emplace_back("joined");
  }(trace));
  run(3);
  CHECK(trace.empty());
  run(1);
  CHECK(trace == Trace{"child", "joined"});
}

TEST_CASE_METHOD(Rig, "a scope can be awaited until it is empty, cleared or gone") {
  auto joined = std::make_unique<tw::Scope>(scheduler);
  scope.spawn(note(joined->join(), trace, "empty at once"));
  joined->spawn(tw::delay(10ms));
  joined->spawn(tw::delay(30ms));
  scope.spawn(note(joined->join(), trace, "joined"));
  run(1);
  CHECK(joined->size() == 1);
  CHECK(trace == Trace{"empty at once"});
  SECTION("its last task ends") { run(1); }
  SECTION("it is cleared") { joined->clear(); }
  SECTION("it is destroyed") { joined.reset(); }
  run(1);
  CHECK(trace == Trace{"empty at once", "joined"});
}

TEST_CASE_METHOD(Rig, "a child's exception cancels its siblings, and comes out of join") {
  scope.spawn(parent(trace, [this](tw::Scope& own) { return catching(tw::as_task(own.join()), trace); }));
  run(2);
  CHECK(trace == Trace{"~sibling", "caught boom", "went on", "~parent"});
  CHECK(failures.empty());
}

TEST_CASE_METHOD(Rig, "a child's exception ends a parent that waits for something else, and goes to its awaiter") {
  SECTION("directly") { scope.spawn(catching(busy_parent(trace), trace)); }
  SECTION("through a race") {
    scope.spawn(catching(then(tw::race(tw::forever(), busy_parent(trace)), [] { FAIL(); }), trace));
  }
  SECTION("through the scope that the parent is in") {
    const auto grandparent = [](Trace& to) -> tw::Task<> {
      tw::Scope own = co_await tw::open_scope();
      own.spawn(busy_parent(to));
      co_await tw::forever();
    };
    scope.spawn(catching(grandparent(trace), trace));
  }
  run(2);
  CHECK(trace == Trace{"~sibling", "~parent", "caught boom"});
  CHECK(failures.empty());
  CHECK(scheduler.job_count() == 0);
}

TEST_CASE_METHOD(Rig, "a child's exception that no ancestor catches comes out of the tick, once") {
  scope.spawn(busy_parent(trace));
  CHECK_THROWS_WITH(run(2), "boom");
  CHECK(trace == Trace{"~sibling", "~parent"});
  REQUIRE(failures.size() == 1);
  CHECK_THAT(failures[0], has("task parent") && has("failed in throw_after"));
  CHECK(scope.empty());
}

TEST_CASE_METHOD(Rig, "a child that throws before its first wait throws out of spawn, and the scope goes on") {
  scope.spawn([](Trace& to) -> tw::Task<> {
    tw::Scope own = co_await tw::open_scope();
    own.spawn(tw::delay(10ms));
    CHECK_THROWS_WITH(own.spawn(then(value_now(1), [] { throw std::runtime_error{"at once"}; })), "at once");
    co_await own.join();
    to.emplace_back("joined");
  }(trace));
  run(1);
  CHECK(trace == Trace{"joined"});
  CHECK(failures.empty());
}

TEST_CASE_METHOD(Rig, "a child's exception goes to its parent, and not to another task that joined first") {
  scope.spawn(parent(trace, [this](tw::Scope& own) {
    scope.spawn(note(own.join(), trace, "bystander"));
    return catching(tw::as_task(own.join()), trace);
  }));
  run(2);
  CHECK(trace == Trace{"~sibling", "caught boom", "went on", "~parent", "bystander"});
}

TEST_CASE("a scope counts no task of a scheduler that is gone") {
  auto scheduler = std::make_unique<tw::Scheduler>();
  tw::Scope scope{*scheduler};
  scope.spawn(tw::forever());
  scheduler.reset();
  scope.spawn(tw::forever());
  CHECK(scope.empty());
}

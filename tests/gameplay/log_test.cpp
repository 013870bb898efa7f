#include <tickweave/gameplay.hpp>

#include "support/tasks.hpp"

namespace {

struct Hit {
  int target = 0;
  [[nodiscard]] int key() const { return target; }
};

struct Bell {};

struct LogRig : Rig {
  tw::GameLog log{scheduler};
};

}  // namespace

TEST_CASE_METHOD(LogRig, "a plain loop counts every event of a tick, and emit runs nothing") {
  int rats = 0;
  scope.spawn(count(log.next<tw::Killed>("rat"), rats));
  for (const char* kind : {"rat", "bat", "rat", "rat"}) log.emit(tw::Killed{kind});
  CHECK(rats == 0);
  run(1);
  CHECK(rats == 3);
}

TEST_CASE_METHOD(LogRig, "each event is seen exactly once, whether a frame runs zero ticks or three") {
  int seen = 0;
  scope.spawn(count(log.next<Bell>(), seen));
  for (const int ticks : {0, 3, 0, 0, 1}) {
    log.emit(Bell{});
    run(ticks);
  }
  CHECK(seen == 5);
}

TEST_CASE_METHOD(LogRig, "entries come after next-tick waits and before conditions") {
  scope.spawn(note(tw::until([&] { return !trace.empty(); }), trace, "until"));
  scope.spawn(note(log.next<Bell>(), trace, "entry"));
  scope.spawn(note(then(tw::next_tick(), [&] { log.emit(Bell{}); }), trace, "next"));
  run(1);
  CHECK(trace == Trace{"next", "entry", "until"});
}

TEST_CASE_METHOD(LogRig, "waits by key, by predicate and for anything, and listeners, wake in the order they began") {
  Hit hit;
  scope.spawn(note(log.next<Hit>(), trace, "any"));
  scope.spawn(note(log.next<Hit>(8), trace, "other key"));
  scope.spawn(note(keep(log.next<Hit>(7), hit), trace, "key"));
  const tw::Subscription listening = log.listen<Hit>([&](const Hit&) { trace.emplace_back("listener"); });
  scope.spawn(note(log.next<Hit>([](const Hit& each) { return each.target > 9; }), trace, "false predicate"));
  scope.spawn(note(log.next<Hit>([](const Hit& each) { return each.target > 5; }), trace, "predicate"));
  scope.spawn(note(log.next<Hit>(7), trace, "key again"));
  log.emit(Hit{7});
  run(1);
  CHECK(trace == Trace{"any", "key", "listener", "predicate", "key again"});
  CHECK(hit.target == 7);
}

TEST_CASE_METHOD(LogRig, "thousands of keys each wake their own waiter, also when added in mid-delivery") {
  std::vector<int> wakes(3000);
  scope.spawn(then(log.next<Hit>(-1), [&] {
    for (int key = 0; key < 3000; ++key)
      scope.spawn(count(log.next<Hit>(key * 1024), wakes[static_cast<std::size_t>(key)]));
  }));
  log.emit(Hit{-1});
  for (int key = 0; key < 3000; ++key) log.emit(Hit{key * 1024});
  run(1);
  CHECK(wakes == std::vector(3000, 1));
}

TEST_CASE_METHOD(LogRig,
                 "a task that emits the event that woke it is not resumed inside itself, and cannot hang the tick") {
  int depth = 0;
  int passes = 0;
  scope.spawn([](tw::GameLog& events, int& inside, int& count) -> tw::Task<> {
    for (; inside == 0; ++count) {
      co_await events.next<Bell>();
      ++inside;
      events.emit(Bell{});
      --inside;
    }
  }(log, depth, passes));
  log.emit(Bell{});
  run(1);
  CHECK(passes == 1000);
  run(1);
  CHECK(passes == 2000);
}

TEST_CASE_METHOD(LogRig, "a stream loses nothing between waits, or when a racing timer wins") {
  scope.spawn([](tw::GameLog& events, Trace& got) -> tw::Task<> {
    const auto hits = events.stream<Hit>();
    co_await tw::delay(20ms);
    for (;;) {
      const auto hit = co_await tw::timeout(hits.next(), 10ms);
      got.push_back(hit ? std::to_string(hit->target) : "timer");
    }
  }(log, trace));
  log.emit(Hit{1});
  log.emit(Hit{2});
  run(2);
  log.emit(Hit{3});
  run(1);
  CHECK(trace == Trace{"1", "2", "timer", "3"});
}

TEST_CASE_METHOD(LogRig, "a listener stops with its subscription, even from inside itself") {
  tw::Subscription once;
  const std::string label(100, 'x');
  once = log.listen<tw::Looted>("gold", [&, label](const tw::Entry<tw::Looted>& entry) {
    once = {};
    trace.push_back(label.substr(99) + std::to_string(entry.id));
  });
  for (const char* item : {"rag", "gold", "gold"}) log.emit(tw::Looted{item, 2});
  run(1);
  CHECK(trace == Trace{"x2"});
}

TEST_CASE_METHOD(LogRig, "a listener or predicate that throws does not keep the entry from others") {
  const tw::Subscription broken = log.listen<Bell>([](Bell) { throw std::runtime_error{"listener"}; });
  scope.spawn(log.next<Bell>([](Bell) -> bool { throw std::runtime_error{"predicate"}; }));
  scope.spawn(note(log.next<Bell>(), trace, "heard"));
  log.emit(Bell{});
  CHECK_THROWS_WITH(run(1), "listener");
  CHECK(trace == Trace{"heard"});
  REQUIRE(failures.size() == 2);
  CHECK_THAT(failures[0], has("Bell"));
}

TEST_CASE_METHOD(LogRig, "history is read from a time or an id on, and ages out") {
  for (int second = 0; second < 100; ++second) {
    log.emit(Hit{second});
    log.emit(Bell{});
    scheduler.tick(1s);
  }
  CHECK(log.since<Hit>(0s).size() == 60);
  CHECK(log.recent<Hit>(5s)[0].event.target == 95);
  CHECK(log.since<Hit>(97s)[0].time == 97s);
  CHECK(log.since_id<Hit>(198)[0].id == 199);
  for (const tw::Entry<Hit>& entry : log.since<Hit>(0s)) log.emit(entry.event);
  CHECK(log.since<Hit>(0s).size() == 120);
}

TEST_CASE_METHOD(LogRig, "ageing never drops an undelivered entry") {
  log.set_retention(0s);
  scope.spawn(note(log.next<Bell>(), trace, "heard"));
  log.emit(Bell{});
  scheduler.tick(1h);
  CHECK(trace == Trace{"heard"});
  CHECK(log.since<Bell>(0s).empty());
}

TEST_CASE_METHOD(Rig, "a task may destroy the log in mid-delivery, and other waits then stay suspended") {
  auto log = std::make_unique<tw::GameLog>(scheduler);
  const auto stream = log->stream<Hit>();
  scope.spawn(then(log->next<Bell>(), [&] { log.reset(); }));
  scope.spawn(note(tw::race(log->next<Hit>(1), stream.next()), trace, "hit"));
  log->emit(Bell{});
  log->emit(Hit{1});
  run(2);
  CHECK(trace.empty());
  CHECK_THAT(tw::to_text(scheduler.tasks()), has("Hit 1"));
}

TEST_CASE_METHOD(LogRig, "every kind of wait can be cancelled in mid-wait, and is never heard of again") {
  tw::Input input{scheduler};
  const tw::Signal<> signal;
  const tw::Channel<int> empty{1};
  const tw::Channel<int> full{1};
  REQUIRE(full.try_send(1));
  const auto stream = log.stream<Hit>();
  tw::Periodic beats{5ms};
  tw::Budget budget{1};
  scope.spawn(budget.spend());
  const tw::Handle<int> handle = scope.start(value_after(5ms, 1));
  int value = 0;
  bool holds = false;

  auto entity = std::make_unique<tw::Scope>(scheduler);
  std::size_t started = 0;
  const auto start = [&](auto... waits) {
    (entity->spawn(guarded(note(tw::as_task(std::move(waits)), failures, "resumed"), trace, "task")), ...);
    started += sizeof...(waits);
  };
  start(tw::next_tick(), tw::delay(5ms), tw::until([&] { return holds; }), tw::late(), tw::tick_end(), tw::forever(),
        beats.next(), budget.spend(), tw::tween(value, 9, 5ms), tw::skipped(), signal, handle, empty.receive(),
        full.send(2));
  start(input.pressed(tw::Key::a), input.released(tw::Key::a), input.any_key(), input.typed(),
        input.held_for(tw::Key::a, 1ms));
  start(log.next<Hit>(), log.next<Hit>(1), log.next<Hit>([](Hit) { return true; }), stream.next());
  start(tw::race(tw::delay(5ms), value_after(5ms, 1)), tw::all(tw::delay(5ms), value_now(1)), tw::timeout(signal, 5ms),
        tw::race(std::vector{tw::next_tick()}), tw::all(std::vector{tw::next_tick()}),
        tw::on(scheduler.ui_clock(), tw::delay(5ms)), tw::skippable(tw::delay(1h), signal));

  // Their causes are already on the way.
  holds = true;
  signal.fire();
  REQUIRE(empty.try_send(1));
  REQUIRE(full.try_receive());
  log.emit(Hit{1});
  for (const auto event :
       {tw::InputEvent::press(tw::Key::a), tw::InputEvent::text(U'a'), tw::InputEvent::release(tw::Key::a)})
    input.feed(event);

  entity.reset();
  CHECK(trace.size() == started);
  run(3);
  CHECK(failures.empty());
  CHECK(value == 0);
  CHECK(std::tuple{empty.size(), full.size(), stream.size()} == std::tuple{1U, 0U, 1U});
  CHECK(scheduler.job_count() == 0);
}

TEST_CASE("waiters keep their keys and their order while the index grows") {
  struct Ping {
    int to = 0;
    [[nodiscard]] int key() const { return to; }
  };
  tw::Scheduler scheduler;
  tw::GameLog log{scheduler};
  tw::Random random{GENERATE(1U, 2U, 3U)};
  std::vector<tw::Subscription> listeners;
  std::map<int, std::vector<std::size_t>> model;
  std::vector<std::size_t> heard;
  const auto listen = [&](int count) {
    for (; count > 0; --count) {
      const int key = random.between(1, 1500) * 64;
      model[key].push_back(listeners.size());
      listeners.push_back(log.listen<Ping>(key, [&heard, id = listeners.size()](const Ping&) { heard.push_back(id); }));
    }
  };
  const tw::Subscription in_mid_delivery = log.listen<Ping>(0, [&](const Ping&) { listen(random.between(0, 12)); });
  int wrong = 0;
  for (int tick = 0; tick < 500; ++tick) {
    listen(random.between(0, 4));
    heard.clear();
    std::vector<std::size_t> expected;
    for (int event = 0; event < 10; ++event) {
      const int key = random.between(1, 1500) * 64;
      log.emit(Ping{key});
      expected.insert(expected.end(), model[key].begin(), model[key].end());
    }
    log.emit(Ping{0});
    scheduler.tick(1ms);
    if (heard != expected) ++wrong;
  }
  CHECK(wrong == 0);
  CHECK(listeners.size() > 3000);
}

TEST_CASE_METHOD(LogRig, "history that has aged out is refused, not given in part") {
  CHECK_THROWS_WITH(log.recent<Hit>(5min), has("keeps only the last 60.0 s") && has("set_retention"));
  run(1, 1s);
  const tw::EntryId id = log.emit(Hit{});
  const tw::History<Hit> kept = log.since<Hit>(1s);
  run(1, 2min);
  CHECK_THROWS_WITH(kept[0], has("aged out"));
  CHECK_THROWS_WITH(log.since<Hit>(1s), has("so long ago"));
  CHECK_THROWS_WITH(log.since<Hit>(log.now() - 5min), has("so long ago"));
  CHECK_THROWS_WITH(log.since<tw::Killed>(1s), has("so long ago"));  // As after a load, where nothing has aged out yet.
  CHECK_THROWS_WITH(log.since_id<Hit>(id), has("so long ago"));
  log.set_retention(5min);
  CHECK_THROWS_WITH(log.recent<Hit>(5min), has("so long ago"));
  log.emit(Hit{});
  run(1, 4min);
  CHECK(log.recent<Hit>(5min).size() == 1);
}

TEST_CASE_METHOD(LogRig, "a stream that nobody reads stops at its limit with an error, and keeps what it has") {
  const auto stream = log.stream<Hit>(std::nullopt, 3);
  for (int hit = 0; hit < 9; ++hit) log.emit(Hit{hit});
  CHECK_THROWS_WITH(run(1), has("Hit is full"));
  CHECK(failures.size() == 1);
  int taken = 0;
  CHECK_THROWS_WITH(scope.spawn(count(stream.next(), taken)), has("is full"));
  CHECK(taken == 3);
}

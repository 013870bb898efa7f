#include <deque>
#include <tickweave/coro.hpp>
#include <tickweave/gameplay.hpp>

#include "wide.hpp"

namespace bench {
namespace {

namespace tw = tickweave;
using namespace std::chrono_literals;

template <class Key>
struct Keyed {
  Key of;
  [[nodiscard]] const Key& key() const { return of; }
};

/// Tasks that count their own operations. A step is `before_tick` and a tick.
struct Rig final : Contestant {
  void review() override { tally(); }
  void step() override {
    before_tick();
    scheduler.tick(elapsed);
  }
  [[nodiscard]] std::int64_t operations() const override { return count; }

  tw::Duration up_to(tw::Duration most) { return tw::Duration{random.between<std::int64_t>(1, most.count())}; }

  std::int64_t count = 0;
  tw::Duration elapsed = tick_time;
  tw::Random random{7};
  tw::Scheduler scheduler;
  tw::GameLog log{scheduler};
  tw::Input input{scheduler};
  std::function<void()> before_tick = [] {};
  std::function<void()> tally = [] {};
  tw::Scope tasks{scheduler};
};

/// Awaits what `make()` gives, again and again, and counts each time.
template <class Make>
tw::Task<> again(Rig& rig, Make make) {
  for (;; ++rig.count) {
    auto awaitable = make();
    co_await std::move(awaitable);
  }
}

template <class Make>
void spawn_again(Rig& rig, int size, Make make) {
  for (int task = 0; task < size; ++task) rig.tasks.spawn(again(rig, [make, task] { return make(task); }));
}

void string_keys(Rig& rig, int size) {
  auto names = std::make_shared<std::vector<std::string>>();
  for (int at = 0; at < size; ++at) names->push_back("goblin " + std::to_string(at));
  spawn_again(rig, size, [&rig, all = names->data()](int task) { return rig.log.next<Keyed<std::string>>(all[task]); });
  rig.before_tick = [&rig, names] {
    for (int event = 0; event < 1000; ++event) rig.log.emit(Keyed<std::string>{rig.random.pick(*names)});
  };
}

void one_key(Rig& rig, int size) {
  spawn_again(rig, size, [&rig](int) { return rig.log.next<Keyed<int>>(7); });
  rig.before_tick = [&rig] {
    for (int key = 0; key < 1000; ++key) rig.log.emit(Keyed<int>{key});
  };
}

void fresh_keys(Rig& rig, int size) {
  auto awaited = std::make_shared<std::deque<std::uint64_t>>();
  spawn_again(rig, size, [&rig, &keys = *awaited](int) {
    return rig.log.next<Keyed<std::uint64_t>>(keys.emplace_back(rig.random.bits()));
  });
  rig.before_tick = [&rig, awaited] {
    for (int event = 0; event < 1000; ++event, awaited->pop_front())
      rig.log.emit(Keyed<std::uint64_t>{awaited->front()});
  };
}

void other_controls(Rig& rig, int size) {
  spawn_again(rig, size, [&rig](int) { return rig.input.pressed(tw::Key::space); });
  rig.before_tick = [&rig] {
    for (const tw::Key key : {tw::Key::left, tw::Key::space}) {
      rig.input.feed(tw::InputEvent::press(key));
      rig.input.feed(tw::InputEvent::release(key));
    }
  };
}

void conditions(Rig& rig, int size) {
  for (int task = 0; task < size; ++task) rig.tasks.spawn(tw::until([&rig] { return ++rig.count < 0; }));
}

tw::Task<> produce(tw::Channel<int> channel) {
  for (int item = 0;; ++item) {
    co_await tw::next_tick();
    co_await channel.send(item);
  }
}

void channels(Rig& rig, int size) {
  for (int pair = 0; pair < size / 2; ++pair) {
    const tw::Channel<int> channel{4};
    rig.tasks.spawn(produce(channel));
    rig.tasks.spawn(again(rig, [channel] { return channel.receive(); }));
  }
}

void tweens(Rig& rig, int size) {
  auto places = std::make_shared<std::vector<tw::Vec2>>(size);
  for (tw::Vec2& place : *places)
    rig.tasks.spawn(tw::tween(place, {900, 500}, 1s + rig.up_to(1s), tw::Ease::out_cubic));
  rig.tally = [&rig, places, before = *places]() mutable {
    for (std::size_t at = 0; at != before.size(); ++at) rig.count += (*places)[at].x > before[at].x ? 1 : 0;
    before = *places;
  };
}

void clocks(Rig& rig, int size) {
  auto jobs = std::make_shared<std::vector<tw::Job>>();
  for (int at = 0; at < size; ++at) {
    const tw::Clock clock = rig.scheduler.game_clock().child();
    clock.set_scale(1 + (at % 3));
    jobs->push_back(clock.spawn(again(rig, [] { return tw::delay(tick_time); })));
  }
  rig.before_tick = [jobs] {};
}

// A hundred tasks wake in each tick, whatever the size.
void idle_clocks(Rig& rig, int size) {
  auto jobs = std::make_shared<std::vector<tw::Job>>();
  for (int at = 0; at < size; ++at) jobs->push_back(rig.scheduler.game_clock().child().spawn(tw::delay(1h)));
  spawn_again(rig, 100, [](int) { return tw::next_tick(); });
  rig.before_tick = [jobs] {};
}

void filling_a_scope(Rig& rig, int size) {
  rig.before_tick = [&rig, size] {
    tw::Scope crowd{rig.scheduler};
    for (; std::cmp_less(crowd.size(), size); ++rig.count) crowd.spawn(tw::forever());
  };
}

void input_contexts(Rig& rig, int size) {
  rig.before_tick = [&rig, size] {
    std::deque<decltype(rig.input.modal())> contexts;
    while (std::ssize(contexts) < size) contexts.push_back(rig.input.modal());
    for (; !contexts.empty(); ++rig.count) contexts.pop_front();
  };
}

struct Empty {
  void sync(auto& /*archive*/) {}
};

void idle_games(Rig& rig, int size) {
  auto games = std::make_shared<std::deque<tw::Game<Empty>>>();
  while (std::ssize(*games) < size) games->emplace_back(rig.scheduler, tw::QuestCatalog<Empty>{}, 0);
  rig.before_tick = [&rig, games] { rig.count += std::ssize(*games); };
}

void scopes(Rig& rig, int size) {
  auto entities = std::make_shared<std::vector<std::optional<tw::Scope>>>(size / 3);
  const auto replace = [&rig](std::optional<tw::Scope>& entity) {
    entity.emplace(rig.scheduler);
    for (int task = 0; task < 3; ++task) entity->spawn(tw::delay(1min + rig.up_to(1min)));
    rig.count += static_cast<std::int64_t>(entity->size() / 3);
  };
  for (auto& entity : *entities) replace(entity);
  rig.before_tick = [&rig, entities, replace] {
    for (int at = 0; at < 1000; ++at) replace(rig.random.pick(*entities));
  };
}

void varying_dt(Rig& rig, int size) {
  spawn_again(rig, size, [&rig](int) { return tw::delay(rig.up_to(1s)); });
  rig.before_tick = [&rig] { rig.elapsed = 4ms + rig.up_to(30ms); };
}

void hour_tick(Rig& rig, int size) {
  spawn_again(rig, size, [&rig](int) { return tw::delay(rig.up_to(1h)); });
  rig.elapsed = 1h;
}

void timeouts(Rig& rig, int size) {
  spawn_again(rig, size, [&rig](int) { return tw::timeout(tw::next_tick(), rig.up_to(1min)); });
}

tw::Task<> nap(tw::Duration time) { co_await tw::delay(time); }

tw::Task<> counted_nap(Rig& rig) {
  co_await tw::delay(rig.up_to(tick_time));
  ++rig.count;
}

void wide_all(Rig& rig, int size) {
  rig.tasks.spawn(again(rig, [&rig, size] {
    std::vector<tw::Task<>> naps(static_cast<std::size_t>(size));
    for (tw::Task<>& task : naps) task = counted_nap(rig);
    return tw::all(std::move(naps));
  }));
}

// Tasks of five kinds, in random order, with frames that lie scattered after as many others have come and gone.
void mixed(Rig& rig, int size) {
  const auto any_task = [&rig] {
    switch (rig.random.between(0, 4)) {
      case 0: return again(rig, [] { return tw::next_tick(); });
      case 1: return again(rig, [&rig] { return tw::delay(rig.up_to(100ms)); });
      case 2: return again(rig, [&rig] { return nap(rig.up_to(100ms)); });
      case 3: return again(rig, [&rig] { return tw::race(tw::late(), nap(rig.up_to(1s))); });
      default:
        return again(rig, [&rig] { return tw::timeout(rig.log.next<Keyed<int>>(rig.random.between(0, 999)), 50ms); });
    }
  };
  auto jobs = std::make_shared<std::vector<tw::Job>>(size);
  for (tw::Job& job : *jobs) job = rig.scheduler.spawn(any_task());
  for (int at = 0; at < 2 * size; ++at) rig.random.pick(*jobs) = rig.scheduler.spawn(any_task());
  rig.before_tick = [&rig, jobs] { rig.log.emit(Keyed<int>{rig.random.between(0, 999)}); };
}

Wide rigged(std::string name, std::string per, void (*set_up)(Rig&, int), Plan plan = {5, 3, 3, 0},
            int largest = 100'000) {
  const auto make = [set_up](int size) {
    auto rig = std::make_unique<Rig>();
    set_up(*rig, size);
    return rig;
  };
  return {std::move(name), std::move(per), largest, make, plan};
}

}  // namespace

std::vector<Wide> wide_tasks() {
  constexpr Plan longer{100, 30, 3, 0};
  return {rigged("string keys", "wake", string_keys, longer),
          rigged("one key", "wake", one_key),
          rigged("fresh keys", "wake", fresh_keys, longer),
          rigged("input", "wake", other_controls),
          rigged("until", "poll", conditions),
          rigged("channels", "item", channels),
          rigged("tweens", "step", tweens),
          rigged("clocks", "wake", clocks),
          rigged("idle clocks", "wake", idle_clocks, longer),
          rigged("idle games", "game", idle_games, {5, 3, 3, 0}, 10'000),
          rigged("filling a scope", "task", filling_a_scope),
          rigged("input contexts", "context", input_contexts),
          rigged("scopes", "entity", scopes, longer),
          rigged("varying dt", "wake", varying_dt, longer),
          rigged("hour-long tick", "wake", hour_tick, {1, 1, 3, 0}),
          rigged("timeouts", "wake", timeouts),
          rigged("all of a range", "task", wide_all),
          rigged("mixed tasks", "wake", mixed)};
}

}  // namespace bench

#include "random_behaviours.hpp"
#include "support/files.hpp"

namespace {

using Event = tw::InputEvent;

/// Plays on to tick `end`, and notes the hash before each tick and after the last.
void play_to(tw::Simulation& simulation, std::int64_t end, std::uint64_t seed, std::vector<std::uint64_t>& hashes) {
  hashes.resize(static_cast<std::size_t>(simulation.timeline()->now));
  hashes.push_back(simulation.hash());
  while (simulation.timeline()->now < end) {
    simulation.step(zoo::input_of(seed, simulation.tick()));
    hashes.push_back(simulation.hash());
  }
}

// Its timer is in no save.
tw::Task<> count_slowly(Meadow& meadow) {
  for (;;) {
    co_await tw::delay(70ms);
    ++meadow.score;
  }
}

tw::Behaviour<> walk(Me self) {
  co_await self.each_tick(
      [](Critter& hero, const tw::Input& input, tw::Duration) { hero.x += input.held(tw::Key::d) ? 1.0F : 0; });
}

struct Walking : MeadowRig {
  void begin(tw::GameHook<Meadow, tw::Task<>> play = {}) {
    simulation.set_rules(rules(std::move(play)));
    simulation.new_game(1);
  }

  static tw::Rules<Meadow> rules(tw::GameHook<Meadow, tw::Task<>> play = {}) {
    return {.quests = Behaviours{}.add("walk", walk, &Meadow::hero),
            .play = std::move(play),
            .begin = [](MeadowGame& game) { game.behaviours.start(walk); }};
  }
};

}  // namespace

TEST_CASE("seeking to random ticks gives the hashes of straight play, and so does a new branch") {
  const std::uint64_t seed = GENERATE(0U, 1U, 2U);
  tw::Random random{seed};
  zoo::code() = {zoo::random_program(random)};
  tw::Simulation simulation{100};
  simulation.keep_timeline();
  zoo::open(simulation, seed);
  std::vector<std::uint64_t> hashes;
  play_to(simulation, 100, seed, hashes);
  for (std::uint64_t branch = 1; branch < 4; ++branch) {
    for (int seeks = 0; seeks < 5; ++seeks) {
      const std::int64_t tick = random.between<std::int64_t>(0, simulation.timeline()->last);
      must(simulation.seek(tick));
      REQUIRE(simulation.tick() == tick);
      REQUIRE(simulation.hash() == hashes[static_cast<std::size_t>(tick)]);
    }
    const std::vector<std::uint64_t> before = hashes;
    play_to(simulation, 100, branch == 1 ? seed : seed + branch, hashes);
    if (branch == 1) CHECK(hashes == before);
  }
  CHECK_THAT(error_of(simulation.seek(101)), has("from 0 to 100"));
}

TEST_CASE_METHOD(Walking, "the timeline stays under its cap, by thinning out and then by forgetting") {
  constexpr std::uint64_t cap = 40'000;
  simulation.keep_timeline({.most_bytes = cap});
  begin();
  run(2000, {Event::press(tw::Key::d)});
  CHECK(simulation.timeline()->first == 0);
  CHECK(simulation.timeline()->snapshots < 2000 / 30);
  run(4000);
  const tw::TimelineSpan span = *simulation.timeline();
  CHECK(span.bytes <= cap);
  CHECK(span.first > 0);
  must(simulation.seek(span.first + 1));
  CHECK(world().hero.x == static_cast<float>(span.first));
}

TEST_CASE_METHOD(Walking, "a game that keeps state in an ordinary task is rewound from its start") {
  const bool has_behaviours = GENERATE(false, true);
  simulation.keep_timeline();
  simulation.set_rules(has_behaviours ? rules(count_slowly) : tw::Rules<Meadow>{.play = count_slowly});
  simulation.new_game(1);
  run(200);
  must(simulation.seek(has_behaviours ? 142 : 120));
  CHECK(world().score == (has_behaviours ? 20 : 17));
  run(has_behaviours ? 5 : 27);
  CHECK(world().score == 21);
  must(simulation.seek(146));
  CHECK(world().score == 20);
}

TEST_CASE_METHOD(Walking, "a past that cannot be had again is refused, and the present stays") {
  int outside = 0;
  simulation.keep_timeline();
  const tw::Job meddler = simulation.scheduler().spawn(count(tw::next_tick(), outside));
  const tw::StateWatch watch = simulation.watch_state([&outside] { return static_cast<std::uint64_t>(outside); });
  begin();
  run(50, {Event::press(tw::Key::d)});
  CHECK_THAT(error_of(simulation.seek(40)), has("came out otherwise"));
  CHECK(world().hero.x == 49);
  CHECK(simulation.tick() == 50);
}

TEST_CASE_METHOD(Walking, "no request or outside call repeats, even one that the seek ends inside") {
  struct Outside {
    int writes = 0;
    int sounds = 0;
  } outside;
  static constexpr auto write = [](Outside& to) -> tw::Task<int> {
    const int number = ++to.writes;
    co_await tw::delay(50ms);
    co_return number * 100;
  };
  const auto play = [](Meadow& meadow, tw::Simulation& host, Outside& to) -> tw::Task<> {
    for (;;) {
      co_await host.input().pressed(tw::Key::s);
      host.requests().add(tw::Requests::Kind::lasting, [&to] { ++to.sounds; });
      meadow.score += co_await host.recorded(write(to));
    }
  };
  simulation.keep_timeline();
  simulation.set_rules(rules(play), tw::Services{}.add(outside));
  simulation.new_game(1);
  run(40);
  run(20, {Event::press(tw::Key::s)});
  must(simulation.seek(55));
  CHECK(world().score == 100);
  must(simulation.seek(42));
  CHECK(world().score == 0);
  run(20);
  simulation.carry_out_requests();
  CHECK(world().score == 100);
  CHECK(outside.writes == 1);
  CHECK(outside.sounds == 1);
}

TEST_CASE_METHOD(Walking, "no snapshot is taken inside a menu, and a seek goes back into it") {
  const auto play = [](MeadowGame& game, const tw::Input& input) -> tw::Task<> {
    co_await input.pressed(tw::Key::escape);
    const tw::Pause pause = game.clock.pause();
    co_await tw::forever();
  };
  simulation.keep_timeline();
  begin(play);
  run(40);
  run(200, {Event::press(tw::Key::escape)});
  CHECK(simulation.timeline()->snapshots == 2);
  must(simulation.seek(200));
  CHECK(game().clock.paused());
}

TEST_CASE_METHOD(Walking, "a seek goes back across a load") {
  simulation.keep_timeline();
  begin();
  run(10, {Event::press(tw::Key::d)});
  const tw::SaveGame save = simulation.snapshot();
  run(40);
  must(simulation.restore(save));
  run(5);
  CHECK(simulation.timeline()->now == 55);
  must(simulation.seek(52));
  CHECK(world().hero.x == 11);
  must(simulation.seek(49));
  CHECK(world().hero.x == 48);
}

TEST_CASE_METHOD(Walking, "the key rewinds, leaves no other key stuck, and is recorded as a seek is") {
  const Scratch scratch;
  simulation.keep_timeline({.key = tw::Key::r});
  simulation.set_rules(rules());
  must(simulation.record(scratch / "game", {}));
  run(101, {Event::press(tw::Key::d)});
  run(10, {Event::press(tw::Key::r), Event::release(tw::Key::d)});
  CHECK(simulation.rewinding());
  CHECK(world().hero.x == 80);
  run(10, {Event::release(tw::Key::r)});
  CHECK(world().hero.x == 80);
  must(simulation.seek(51));
  run(7);
  CHECK(world().hero.x == 57);
  must(simulation.finish());

  tw::Simulation again;
  again.set_rules(rules());
  again.reload_every(GENERATE(0, 1));
  again.replay(must(tw::Replay::load(scratch / "game")));
  while (!again.over()) again.step();
  must(again.finish());
  CHECK(again.hash() == simulation.hash());
}

TEST_CASE_METHOD(Walking, "a timer that is slower than the snapshots, or an opening dialogue, is not lost in silence") {
  const auto waves = [](Meadow& meadow) -> tw::Task<> {
    for (;;) {
      co_await tw::delay(2s);
      ++meadow.score;
    }
  };
  const auto greeting = [](const tw::Input& input) -> tw::Task<> {
    {
      const tw::InputContext dialogue = input.modal();
      co_await dialogue.pressed(tw::Key::space);
    }
    co_await tw::forever();
  };
  simulation.keep_timeline();
  SECTION("a timer") {
    begin(waves);
    run(250);
    must(simulation.seek(190));
    run(10);
    CHECK(world().score == 1);
  }
  SECTION("a dialogue") {
    begin(greeting);
    run(100, {Event::press(tw::Key::space)});
    must(simulation.seek(70));
    CHECK(simulation.input().modal_contexts() == 0);
  }
}

TEST_CASE_METHOD(Walking, "a host may set a game up before its first tick, and a later change is named") {
  simulation.keep_timeline();
  begin();
  world().score = 7;
  run(20);
  world().score = 8;
  run(20);
  must(simulation.seek(10));
  CHECK(world().score == 7);
  CHECK_THAT(error_of(simulation.seek(25)), has("tick 21 came out otherwise") && has("world.score: 8, then 7"));
}

TEST_CASE_METHOD(Walking, "a game of ordinary tasks is not rewound without its start") {
  simulation.set_rules(tw::Rules<Meadow>{.play = count_slowly});
  simulation.new_game(1);
  run(10);
  simulation.keep_timeline();
  run(50);
  CHECK_THAT(error_of(simulation.seek(45)), has("does not have the game's start"));
}

TEST_CASE_METHOD(Walking, "the key lets a write finish, goes back by its speed in any wait, and repeats no save") {
  struct Outside {
    int writes = 0;
    int saves = 0;
  } outside;
  static constexpr auto write = [](Outside& to, tw::Duration time) -> tw::Task<> {
    ++to.writes;
    co_await tw::delay(time);
  };
  const auto play = [](tw::Simulation& host, Outside& to) -> tw::Task<> {
    co_await host.input().pressed(tw::Key::s);
    host.save_soon({}, {}, [&to](const auto& /*save*/) { ++to.saves; });
    co_await host.recorded(write(to, 50ms));
    co_await host.input().pressed(tw::Key::s);
    co_await host.recorded(write(to, 1h));
  };
  simulation.keep_timeline({.key = tw::Key::r, .from_snapshots = false});
  simulation.set_rules(rules(play), tw::Services{}.add(outside));
  simulation.new_game(1);
  run(2, {Event::press(tw::Key::s), Event::release(tw::Key::s)});
  run(6, {Event::press(tw::Key::r)});
  CHECK(simulation.tick() < 6);
  run(20, {Event::release(tw::Key::r)});
  CHECK((outside.writes == 1 && outside.saves == 1));

  run(1200, {Event::press(tw::Key::s)});
  const std::int64_t before = simulation.tick();
  run(1, {Event::press(tw::Key::r)});
  CHECK(simulation.tick() == before - 2);
}

TEST_CASE_METHOD(Walking, "a wait of a task that outlives games gives its result to the one that a seek repeats") {
  int written = 0;
  static constexpr auto write = [](tw::Simulation& host, int& done) -> tw::Task<> {
    co_await host.recorded(tw::delay(1s));
    ++done;
  };
  tw::Scope writes{simulation.scheduler()};
  writes.spawn([](tw::Simulation& host, tw::Scope& scope, int& done) -> tw::Task<> {
    for (;;) {
      co_await host.input().pressed(tw::Key::s);
      scope.spawn(write(host, done));
    }
  }(simulation, writes, written));
  simulation.keep_timeline();
  begin();
  run(10, {Event::press(tw::Key::s)});
  must(simulation.seek(5));
  run(100);
  CHECK(written == 2);
  CHECK(simulation.at_rest());
}

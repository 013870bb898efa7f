#include "random_behaviours.hpp"
#include "support/files.hpp"

namespace {

template <int Speed>
tw::Behaviour<> stride(Me self) {
  co_await self.each_tick(
      [](Critter& hero, const tw::Input& input, tw::Duration) { hero.x += input.held(tw::Key::d) ? float{Speed} : 0; });
}

template <int Speed>
tw::Rules<Meadow> striding() {
  return {.quests = Behaviours{}.add("stride", stride<Speed>, &Meadow::hero),
          .begin = [](MeadowGame& game) { game.behaviours.start(stride<Speed>); }};
}

/// One process of a game that is reloaded.
struct Generation : MeadowRig {
  explicit Generation(tw::Rules<Meadow> rules) {
    simulation.set_rules(std::move(rules));
    simulation.keep_timeline();
  }

  /// A hundred ticks, of which D is held from the 40th to the 50th.
  void play_a_stride() {
    run(40);
    run(10, {tw::InputEvent::press(tw::Key::d)});
    run(50, {tw::InputEvent::release(tw::Key::d)});
  }

  Trace succeed(const Generation& old) {
    return must(simulation.take_over(old.simulation.hand_over_present(), old.simulation.hand_over_past()));
  }

  [[nodiscard]] std::int64_t now() const { return simulation.timeline()->now; }
};

}  // namespace

TEST_CASE("a successor of the same build plays on and seeks as its predecessor would") {
  const std::uint64_t seed = GENERATE(0U, 1U, 2U);
  tw::Random random{seed};
  zoo::code() = {zoo::random_program(random)};
  const auto fresh = [seed] {
    auto simulation = std::make_unique<tw::Simulation>(100);
    simulation->set_rules(tw::Rules<Meadow>{zoo::catalog(seed)});
    simulation->keep_timeline();
    return simulation;
  };
  const auto straight = fresh();
  auto reloaded = fresh();
  zoo::open(*straight, seed);
  zoo::open(*reloaded, seed);
  for (std::int64_t tick = 0; tick < 200; ++tick) {
    for (tw::Simulation* const simulation : {straight.get(), reloaded.get()})
      simulation->step(zoo::input_of(seed, tick));
    if (tick % 47 != 0 || !reloaded->at_rest()) continue;
    auto next = fresh();
    CHECK(must(next->take_over(reloaded->hand_over_present(), reloaded->hand_over_past())).empty());
    reloaded = std::move(next);
  }
  for (const std::int64_t tick : {200, 3, 199, 95, 48, 150}) {
    must(straight->seek(tick));
    must(reloaded->seek(tick));
    CHECK(reloaded->timeline()->now == tick);
    CHECK(reloaded->hash() == straight->hash());
  }
}

TEST_CASE("where another build played otherwise, a seek stops at the snapshot before") {
  Generation old{striding<1>()};
  old.simulation.new_game(1);
  old.play_a_stride();
  Generation patched{striding<3>()};
  patched.succeed(old);
  CHECK(patched.world().hero.x == 10);

  must(patched.simulation.seek(45));
  CHECK(patched.now() == 30);
  CHECK(patched.world().hero.x == 0);
  must(patched.simulation.seek(75));
  CHECK(patched.now() == 75);
  CHECK(patched.world().hero.x == 10);

  patched.run(5, {tw::InputEvent::press(tw::Key::d)});
  must(patched.simulation.seek(77));
  CHECK(patched.world().hero.x == 16);
}

TEST_CASE("the start of an inherited timeline is as the old build began it") {
  Generation old{striding<1>()};
  old.simulation.new_game(1);
  old.run(40);
  tw::Rules<Meadow> rules = striding<1>();
  rules.begin = [](Meadow& meadow) { meadow.hero.x = 500; };
  Generation patched{rules};
  patched.succeed(old);
  must(patched.simulation.seek(GENERATE(0, 5)));
  CHECK(patched.world().hero.x == 0);
}

TEST_CASE("a loop replays its input in each new build, and leaves the game as it was") {
  Generation old{striding<1>()};
  old.simulation.new_game(1);
  old.play_a_stride();
  const std::uint64_t before = old.simulation.hash();
  CHECK_THAT(error_of(old.simulation.loop({{90, 101}})), has("between 0 and 100"));
  must(old.simulation.loop({{35, 55}}));
  for (int round = 0; round < 3; ++round) {
    old.run(19, {tw::InputEvent::press(tw::Key::d)});
    CHECK(old.world().hero.x == 10);
    old.run(1);
    CHECK(old.now() == 35);
  }

  Generation patched{striding<3>()};
  patched.succeed(old);
  CHECK(patched.simulation.timeline()->looped == tw::Moment{35, 55});
  patched.run(19);
  CHECK(patched.world().hero.x == 30);
  must(patched.simulation.loop({}));
  CHECK(patched.now() == 100);
  CHECK(patched.simulation.hash() == before);
}

TEST_CASE("a loop repeats sounds, but no file is written again") {
  int sounds = 0;
  int writes = 0;
  tw::Rules<Meadow> rules = striding<1>();
  tw::Requests* requests = nullptr;
  const auto ask = [](tw::Requests* to, int* heard, int* written) -> tw::Task<> {
    for (;;) {
      co_await tw::next_tick();
      to->add(tw::Requests::Kind::passing, [heard] { ++*heard; });
      to->add(tw::Requests::Kind::lasting, [written] { ++*written; });
    }
  };
  rules.play = [&](Meadow&) { return ask(requests, &sounds, &writes); };
  Generation game{rules};
  requests = &game.simulation.requests();
  game.simulation.new_game(1);
  game.run(20);
  must(game.simulation.loop({{5, 15}}));
  for (int tick = 0; tick < 25; ++tick) {
    game.run(1);
    game.simulation.carry_out_requests();
  }
  CHECK(writes == 20);
  CHECK(sounds == 45);
}

TEST_CASE("a recording replays its loops and its edits, and says what those were") {
  const Scratch scratch;
  Generation played{striding<1>()};
  must(played.simulation.record(scratch / "game", {}));
  played.play_a_stride();
  must(played.simulation.loop({{35, 55}}));
  played.run(33);
  must(played.simulation.loop({}));
  played.world().score = 7;
  must(played.simulation.note_edit("seven points"));
  played.run(5);
  must(played.simulation.finish());
  const std::uint64_t end = played.simulation.hash();
  must(played.simulation.seek(102));
  CHECK(played.world().score == 7);

  const tw::Replay replay = must(tw::Replay::load(scratch / "game"));
  CHECK(std::get<tw::Edit>(replay.actions.rbegin()->second).what == "seven points");
  tw::Simulation again;
  again.set_rules(striding<1>());
  again.replay(replay);
  while (!again.over()) again.step();
  must(again.finish());
  CHECK(again.hash() == end);
}

TEST_CASE("after a crash, a later present goes on from an earlier past") {
  Generation old{striding<1>()};
  old.simulation.new_game(1);
  old.run(35);
  const tw::Bytes past = GENERATE(true, false) ? old.simulation.hand_over_past() : "";
  old.play_a_stride();
  Generation next{striding<1>()};
  must(next.simulation.take_over(old.simulation.hand_over_present(), past));
  CHECK(next.simulation.tick() == 135);
  CHECK(next.simulation.hash() == old.simulation.hash());
  next.run(5);
  must(next.simulation.seek(past.empty() ? 137 : 20));
  CHECK(next.world().hero.x == (past.empty() ? 10 : 0));
}

TEST_CASE("a successor says what its code does to quests and behaviours") {
  const auto rules = [](auto quest, tw::BehaviourFunction<Meadow, tw::NoActor> idle) {
    return tw::Rules<Meadow>{.quests = Behaviours{}.add("errand", quest).add("idle", idle),
                             .begin = [idle](MeadowGame& game) {
                               game.quests.start("errand");
                               game.behaviours.start(idle);
                             }};
  };
  Generation old{rules([](tw::QuestContext<Meadow>& q) -> tw::Quest<> { co_await q.delay("wait", 1h); },
                       [](Nobody self) -> tw::Behaviour<> { co_await self.delay(1h); })};
  old.simulation.new_game(1);
  old.run(3);
  Generation patched{rules(
      [](tw::QuestContext<Meadow>& q) -> tw::Quest<> {
        q.once("gift", [](Meadow& meadow) { say(meadow, "gift"); });
        co_await q.delay("wait", 1h);
      },
      [](Nobody self) -> tw::Behaviour<> { co_await self.event<tw::Talked>(); })};
  const Trace report = patched.succeed(old);
  REQUIRE(report.size() == 2);
  CHECK(report[0] == "quest 'errand' is active; ran 'gift'");
  CHECK_THAT(report[1], has("'idle'") && has("again"));
  CHECK(patched.effects() == Trace{"gift"});
}

TEST_CASE("a timeline is handed over with its log's history written once") {
  Generation old{striding<1>()};
  old.simulation.new_game(1);
  for (int event = 0; event < 20'000; ++event) old.game().log.emit(tw::Killed{"rat", event});
  old.run(900);
  CHECK(old.simulation.hand_over_past().size() < old.simulation.timeline()->bytes);
  Generation next{striding<1>()};
  next.succeed(old);
  must(next.simulation.seek(500));
  CHECK(next.game().log.since<tw::Killed>(0s).size() == 20'000);
}

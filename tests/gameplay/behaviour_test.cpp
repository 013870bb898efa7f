// Each promise is checked twice: in a straight run, and with a reload after every tick.

#include "support/behaviours.hpp"

namespace {

struct BothWays : MeadowRig {
  void begin(const Behaviours& catalog) {
    reloading = GENERATE(false, true);
    MeadowRig::begin(catalog);
  }
};

void drift(Critter& critter, tw::Duration step, float speed) {
  critter.x += speed * static_cast<float>(tw::to_seconds(step));
}

tw::Behaviour<> hop(Me self) {
  co_await self.delay(30ms);
  self.act(say, "hop");
  co_await self.tween(&Critter::x, self.read(&Critter::x) + 8, 40ms);
  co_await self.during(25ms, drift, 200.0F);
}

tw::Behaviour<int> after(Nobody self, tw::Duration time, int result) {
  co_await self.delay(time);
  co_return result;
}

tw::Behaviour<> note_after(Nobody self, tw::Duration time, std::string effect) {
  co_await self.delay(time);
  self.act(say, effect);
}

tw::Behaviour<> hear_kills(Nobody self) {
  const auto heard = co_await self.race(self.event<tw::Killed>("rat"), self.event<tw::Killed>("bat"));
  self.act(say, heard.index() == 0 ? "rat" : "bat");
}

}  // namespace

TEST_CASE_METHOD(BothWays, "a behaviour goes on in mid-wait, mid-tween and mid-glide, and starts again") {
  begin(Behaviours{}.add("hop", hop, &Meadow::hero));
  CHECK(game().behaviours.start(hop));
  CHECK_FALSE(game().behaviours.start(hop));
  run(6);
  CHECK(world().hero.x == 4);
  run(5);
  CHECK(world().hero.x == 13);
  run(3);
  CHECK(effects() == Trace{"hop", "hop"});
  CHECK(game().behaviours.stop(hop));
  CHECK_FALSE(game().behaviours.running(hop));
  run(20);
  CHECK(effects().size() == 2);
}

TEST_CASE_METHOD(BothWays, "a chain of timed steps takes the sum of their times") {
  const auto pace = +[](Me self) -> tw::Behaviour<> {
    co_await self.during(13ms, drift, 1000.0F);
    co_await self.tween(&Meadow::score, self.read(&Meadow::score) + 1, 21ms);
  };
  begin(Behaviours{}.add("pace", pace, &Meadow::hero));
  game().behaviours.start(pace);
  run(341);
  CHECK(world().score == 100);
  CHECK(std::abs(world().hero.x - 1300) < 0.01F);
}

TEST_CASE_METHOD(BothWays, "children, races and alls give their results") {
  const auto sum = +[](Nobody self) -> tw::Behaviour<> {
    const auto [slow, quick] = co_await self.all(after(self, 50ms, 1), after(self, 10ms, 20));
    const auto first = co_await self.race(after(self, 30ms, 300), after(self, 30ms, 4000), self.delay(1s));
    co_await self.delay(20ms);
    self.set(&Meadow::score, slow + quick + std::get<0>(first));
  };
  begin(Behaviours{}.add("sum", sum));
  game().behaviours.spawn(sum);
  run(10);
  CHECK(world().score == 0);
  run(1);
  CHECK(world().score == 321);
  CHECK_FALSE(game().behaviours.running(sum));
}

TEST_CASE_METHOD(BothWays, "a race between events of one type keeps its winner") {
  const auto echo = +[](Nobody self) -> tw::Behaviour<> {
    const auto heard = co_await self.race(self.event<tw::Killed>("rat"), self.event<tw::Killed>("bat"));
    co_await self.delay(30ms);
    self.set(&Meadow::score, static_cast<int>(heard.index()));
  };
  begin(Behaviours{}.add("echo", echo));
  game().behaviours.start(echo);
  game().log.emit(tw::Killed{"bat"});
  run(5);
  CHECK(world().score == 1);
}

TEST_CASE_METHOD(BothWays, "quests run first, then behaviours, then ordinary tasks") {
  const auto quest = [](tw::QuestContext<Meadow>& q) -> tw::Quest<> {
    co_await q.event<tw::Killed>("kill");
    q.once("say", say, "quest");
  };
  begin(Behaviours{}.add("hear", hear_kills).add("quest", quest));
  const tw::Subscription task = game().log.listen<tw::Killed>([this](const tw::Killed&) { say(world(), "task"); });
  game().behaviours.start(hear_kills);
  game().quests.start("quest");
  game().log.emit(tw::Killed{"rat"});
  run(1);
  CHECK(effects() == Trace{"quest", "rat", "task"});
}

TEST_CASE_METHOD(BothWays, "a pass that never waits starts again in the next tick") {
  const auto count = +[](Nobody self) -> tw::Behaviour<> {
    co_await self.until([](const Meadow&) { return true; });
    self.act([](Meadow& meadow) { ++meadow.score; });
  };
  begin(Behaviours{}.add("count", count));
  game().behaviours.start(count);
  run(1);
  const int first = world().score;
  run(5);
  CHECK(world().score == first + 5);
}

TEST_CASE_METHOD(BothWays, "a paused behaviour ignores presses, and gets its events and releases afterwards") {
  const auto press = +[](Nobody self) -> tw::Behaviour<> {
    co_await self.pressed(tw::Key::a);
    self.act(say, "press");
    co_await self.released(tw::Key::a);
    self.act(say, "release");
  };
  const auto freeze = +[](Nobody self) -> tw::Behaviour<> {
    const auto pause = self.pause("action");
    co_await self.delay(100ms);
  };
  begin(Behaviours{}
            .add("hear", hear_kills, {.clock = "action"})
            .add("press", press, {.clock = "action"})
            .add("freeze", freeze));
  game().behaviours.start(hear_kills);
  game().behaviours.start(press);
  run(1, {tw::InputEvent::press(tw::Key::a)});
  game().behaviours.spawn(freeze);
  run(1);
  CHECK(simulation.at_rest());
  for (const char* kind : {"bat", "rat", "cat", "bat"}) game().log.emit(tw::Killed{kind});
  run(2, {tw::InputEvent::release(tw::Key::a), tw::InputEvent::press(tw::Key::a)});
  CHECK(effects() == Trace{"press"});
  run(20);
  CHECK(effects() == Trace{"press", "bat", "rat", "bat", "release"});
}

TEST_CASE_METHOD(BothWays, "a named clock is saved with its speed, and on() lives by it") {
  const auto slow = +[](Nobody self) -> tw::Behaviour<> { co_await self.on("slow", note_after(self, 100ms, "done")); };
  begin(Behaviours{}.add_clock("slow").add("slow", slow));
  game().clock_named("slow").set_scale(1.0 / 3);
  game().behaviours.spawn(slow);
  run(30);
  CHECK(effects().empty());
  run(2);
  CHECK(effects() == Trace{"done"});
  CHECK_THROWS_WITH(game().clock_named("fast"), has("no clock named 'fast'"));
}

TEST_CASE_METHOD(BothWays, "removing an actor stops its behaviours and what they own, and others learn of it") {
  static constexpr auto shot = +[](Me self) -> tw::Behaviour<> { co_await self.delay(1h); };
  const auto gunner = +[](Me self) -> tw::Behaviour<> {
    const tw::Finally last_words{[self] { self.act(say, "cancelled"); }};
    self.spawn_actor(shot, {});
    self.spawn(note_after, 1s, "too late");
    co_await self.delay(50ms);
    self.remove();
    self.act(say, "health " + std::to_string(self.read(&Critter::health)));
    co_await self.next_tick();
    self.act(say, "never");
  };
  const auto witness = +[](Nobody self, tw::Id<Critter> id) -> tw::Behaviour<> {
    const bool fled = co_await self.watch(&Meadow::critters, id, [](const Critter& it) { return it.x > 9; });
    self.act(say, fled ? "fled" : "gone");
  };
  begin(Behaviours{}
            .add("shot", shot, &Meadow::critters)
            .add("gunner", gunner, &Meadow::critters)
            .add("note", note_after)
            .add("witness", witness));
  const tw::Id<Critter> id = world().critters.add({});
  game().behaviours.start(gunner, id);
  game().behaviours.spawn(witness, id);
  run(2);
  CHECK(world().critters.size() == 2);
  run(150);
  CHECK(effects() == Trace{"health 3", "cancelled", "gone"});
  CHECK(world().critters.empty());
  CHECK_FALSE(game().behaviours.start(gunner, id));
}

TEST_CASE_METHOD(BothWays, "locals are rebuilt, with their tweens") {
  const auto fade = +[](Nobody self) -> tw::Behaviour<> {
    int first = 10;
    int second = 0;
    co_await self.tween(first, 20, 30ms);
    co_await self.all(self.tween(first, 50, 30ms), self.tween(second, 4, 50ms));
    co_await self.tween(second, second + first, 30ms);
    self.set(&Meadow::score, second);
  };
  begin(Behaviours{}.add("fade", fade));
  game().behaviours.spawn(fade);
  run(20);
  CHECK(world().score == 54);
}

TEST_CASE_METHOD(BothWays, "each_tick ends with a result, and each_late runs after it") {
  const auto climb = +[](Nobody self) -> tw::Behaviour<> {
    const auto step = [](Meadow& meadow, tw::Duration, int top) {
      return ++meadow.score == top ? std::optional{"top " + std::to_string(top)} : std::nullopt;
    };
    const auto look = [](Meadow& meadow, tw::Duration) { say(meadow, std::to_string(meadow.score)); };
    const auto ended = co_await self.race(self.each_late(look), self.each_tick(step, 3));
    self.act(say, std::get<1>(ended));
  };
  begin(Behaviours{}.add("climb", climb));
  game().behaviours.spawn(climb);
  run(9);
  CHECK(effects() == Trace{"0", "1", "2", "top 3"});
}

TEST_CASE_METHOD(BothWays, "a quest has an actor perform, and learns whether it finished") {
  const auto quest = [](tw::QuestContext<Meadow>& q, tw::Id<Critter> id) -> tw::Quest<> {
    for (const char* name : {"first", "second", "third"}) {
      const bool finished = co_await q.perform(name, hop, id);
      q.once(std::string{"after "} + name, say, finished ? "finished" : "stopped");
    }
  };
  begin(Behaviours{}.add("hop", hop, &Meadow::critters).add("quest", quest));
  const tw::Id<Critter> id = world().critters.add({});
  game().quests.start("quest", "quest", id);
  run(12);
  world().critters.remove(id);
  run(2);
  CHECK(effects() == Trace{"hop", "finished", "stopped", "stopped"});
}

TEST_CASE_METHOD(MeadowRig, "a load starts a behaviour's scene again, and no snapshot is whole inside it") {
  const auto talk = +[](Nobody self) -> tw::Behaviour<> {
    const int answer = co_await self.play([](int result) { return value_after(50ms, result); }, 7);
    co_await self.delay(50ms);
    self.set(&Meadow::score, answer);
  };
  const Behaviours catalog = Behaviours{}.add("talk", talk);
  begin(catalog);
  game().behaviours.spawn(talk);
  run(4);
  CHECK_FALSE(simulation.at_rest());
  must(simulation.reload());
  must(simulation.reload());
  run(5);
  CHECK(game().behaviours.playing());
  run(2);
  CHECK(simulation.at_rest());
  patch(catalog);
  run(4);
  CHECK(world().score == 7);
}

TEST_CASE_METHOD(MeadowRig, "a patrol's save is no larger after ten hours") {
  const auto patrol = +[](Me self) -> tw::Behaviour<> {
    co_await self.repeat(1.0F, [](Me inner, float way) -> tw::Behaviour<tw::Pass<float>> {
      co_await inner.race(inner.during(4s, drift, way), inner.event<tw::Killed>());
      co_await inner.delay(inner.random(1s, 2s));
      co_return tw::again(-way);
    });
  };
  begin(Behaviours{}.add("patrol", patrol, &Meadow::hero));
  game().behaviours.start(patrol);
  const auto largest_in = [this](tw::Duration time) {
    std::size_t largest = 0;
    for (const tw::Duration end = game().clock.now() + time; game().clock.now() < end;) {
      simulation.scheduler().tick(1s);
      if (end - game().clock.now() < 1min) largest = std::max(largest, game().save().state.size());
    }
    return largest;
  };
  const std::size_t early = largest_in(1min);
  CHECK(largest_in(10h) <= early);
}

TEST_CASE_METHOD(BothWays, "modal contexts that behaviours hold keep their order") {
  const auto dialogue = +[](Nobody self, tw::Duration late, std::string name) -> tw::Behaviour<> {
    co_await self.delay(late);
    const auto context = self.hold([](const tw::Input& input) { return input.modal(); });
    co_await self.pressed(*context, tw::Key::enter);
    self.act(say, name);
  };
  begin(Behaviours{}.add("dialogue", dialogue));
  game().behaviours.spawn(dialogue, 50ms, "opened last");
  game().behaviours.spawn(dialogue, 10ms, "opened first");
  run(10);
  run(1, {tw::InputEvent::press(tw::Key::enter)});
  CHECK(effects() == Trace{"opened last"});
}

TEST_CASE_METHOD(MeadowRig, "a player's load lets go of a key that is no longer held") {
  const auto charge = +[](Nobody self) -> tw::Behaviour<> {
    co_await self.pressed(tw::Key::d);
    co_await self.released(tw::Key::d);
    self.act(say, "fired");
  };
  begin(Behaviours{}.add("charge", charge));
  game().behaviours.start(charge);
  run(2, {tw::InputEvent::press(tw::Key::d)});
  const tw::SaveGame save = simulation.snapshot();
  const bool still_held = GENERATE(false, true);
  if (!still_held) run(1, {tw::InputEvent::release(tw::Key::d)});
  const tw::Job loading = simulation.scheduler().spawn(simulation.load(save));
  run(1);
  CHECK(effects().empty());
  run(1);
  CHECK(effects().size() == (still_held ? 0 : 1));
}

TEST_CASE("actors can live in a member of a member") {
  static constexpr auto grow = +[](tw::Self<std::pair<int, Meadow>, Critter> self) -> tw::Behaviour<> {
    co_await self.tween(&Critter::x, 8, 1s);
  };
  using Nested = std::pair<int, Meadow>;
  tw::Scheduler scheduler;
  tw::Game<Nested> game{scheduler,
                        tw::QuestCatalog<Nested>{}.add("grow", grow, std::tuple{&Nested::second, &Meadow::critters})};
  const tw::Id<Critter> id = game.world.second.critters.add({});
  game.behaviours.start(grow, id);
  for (const tw::Duration step : {0ms, 500ms}) scheduler.tick(step);
  CHECK(game.world.second.critters.at(id).x == 4);
}

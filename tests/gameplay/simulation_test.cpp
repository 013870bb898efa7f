#include <tickweave/core/files.hpp>

#include "support/files.hpp"
#include "support/quests.hpp"

namespace {

using tw::InputEvent;

// Each press of a key earns a coin. Escape ends the game.
tw::Task<> earn(Town& town, tw::Input& input, Trace& trace) {
  const tw::Finally left{[&] { trace.push_back("left with " + std::to_string(town.gold)); }};
  for (;; ++town.gold) {
    const tw::Control key = co_await input.any_key();
    if (key == tw::Key::escape) co_return;
  }
}

struct SimulationRig {
  SimulationRig() {
    const auto check = [](const Town& town) { return town.gold < 100 ? tw::Result<>{} : tw::fail("too rich"); };
    simulation.set_rules<Town>({.play = earn, .check = check}, tw::Services{}.add(trace));
  }

  void tap(tw::Key key) { simulation.step(std::array{InputEvent::press(key), InputEvent::release(key)}); }
  [[nodiscard]] int& gold() const { return simulation.game<Town>().world.gold; }

  tw::Result<> replay(const std::filesystem::path& file) {
    simulation.replay(must(tw::Replay::load(file)));
    while (!simulation.over()) simulation.step();
    return simulation.finish();
  }

  Trace trace;
  Scratch scratch;
  tw::Simulation simulation{100};
  tw::Scope scope{simulation.scheduler()};
};

}  // namespace

TEST_CASE_METHOD(SimulationRig,
                 "play starts afresh for each game, ends before its game does, and ends the simulation") {
  CHECK_THROWS_WITH(simulation.snapshot(), has("has no game"));
  simulation.new_game(1);
  CHECK_THROWS_WITH(simulation.game<int>(), has("another type of world"));
  tap(tw::Key::a);
  const tw::SaveGame save = simulation.snapshot();
  tap(tw::Key::a);
  must(simulation.restore(save));
  CHECK(simulation.tick() == 1);
  CHECK_FALSE(simulation.over());
  tap(tw::Key::escape);
  CHECK(simulation.over());
  CHECK(trace == Trace{"left with 2", "left with 1"});
}

TEST_CASE_METHOD(SimulationRig, "a save that the rules refuse changes nothing") {
  simulation.new_game(1);
  gold() = 100;
  const tw::SaveGame rich = simulation.snapshot();
  gold() = 0;
  CHECK(error_of(simulation.restore(rich)) == "too rich");
  tw::Result<> loaded;
  scope.spawn(keep(simulation.load(rich), loaded));
  tap(tw::Key::a);
  tap(tw::Key::a);
  CHECK(error_of(loaded) == "too rich");
  CHECK(gold() == 2);
  CHECK(trace.empty());
}

TEST_CASE_METHOD(SimulationRig, "a task's load or new game comes after the tick, and leaves the player's hands alone") {
  simulation.new_game(1);
  simulation.step(std::array{InputEvent::press(tw::Key::a)});
  const tw::SaveGame save = simulation.snapshot();
  simulation.step(std::array{InputEvent::release(tw::Key::a), InputEvent::press(tw::Key::b)});
  scope.spawn(simulation.load(save));
  simulation.step();
  CHECK(gold() == 1);
  CHECK(simulation.input().held_input().down == std::vector<tw::Control>{tw::Key::b});

  scope.spawn(then(tw::next_tick(), [&] {
    CHECK_THROWS_AS(simulation.restore(save), tw::Misuse);
    simulation.new_game(2);
    CHECK(gold() == 1);
  }));
  simulation.step();
  CHECK(gold() == 0);
}

TEST_CASE_METHOD(SimulationRig, "a save that is asked for in the last tick is written") {
  tw::SaveSlots slots{scratch.path()};
  simulation.new_game(1);
  tap(tw::Key::a);
  scope.spawn(then(tw::next_tick(), [&] {
    simulation.scheduler().spawn(simulation.recorded(slots.save(simulation, "slot"))).cancel();
    simulation.new_game(2);
  }));
  simulation.step();
  must(simulation.restore(must(slots.read("slot"))));
  CHECK(gold() == 1);
}

TEST_CASE_METHOD(SimulationRig, "what the host restores in mid-recording is restored in the replay") {
  must(simulation.record(scratch / "game", {.seed = 1}));
  tap(tw::Key::a);
  const tw::SaveGame save = simulation.snapshot();
  for (int again = 0; again < 2; ++again) {
    tap(tw::Key::a);
    must(simulation.restore(save));
  }
  must(simulation.finish());
  SimulationRig other;
  must(other.replay(scratch / "game"));
  CHECK(other.trace == trace);
  CHECK(other.gold() == 1);
}

TEST_CASE_METHOD(SimulationRig, "every watched state is checked") {
  const std::size_t changed = GENERATE(0U, 1U);
  const auto watch = [](tw::Simulation& watcher, std::uint64_t state) {
    return watcher.watch_state([state] { return state; });
  };
  const std::array watches{watch(simulation, 1), watch(simulation, 2)};
  must(simulation.record(scratch / "game", {}));
  tap(tw::Key::a);
  must(simulation.finish());
  SimulationRig other;
  const std::array others{watch(other.simulation, changed == 0 ? 9 : 1), watch(other.simulation, changed == 1 ? 9 : 2)};
  CHECK_THAT(error_of(other.replay(scratch / "game")), has("diverged in tick 1"));
}

TEST_CASE_METHOD(SimulationRig, "a recording destroys no other file, and no other recording") {
  must(simulation.record(scratch / "game", {}));
  tap(tw::Key::a);
  must(tw::write_save(scratch / "save", simulation.snapshot()));
  CHECK_THAT(error_of(SimulationRig{}.simulation.record(scratch / "save", {})), has("save: is not a replay"));
  CHECK_THAT(error_of(SimulationRig{}.simulation.record(scratch / "game", {})), has("game: is already being written"));
  must(simulation.finish());
  CHECK_THAT(error_of(SimulationRig{}.simulation.record(scratch / "game", {.save = tw::SaveGame{}})), has("damaged"));
  must(tw::read_save(scratch / "save"));
  CHECK(must(tw::Replay::load(scratch / "game")).ticks.size() == 1);
}

TEST_CASE_METHOD(SimulationRig,
                 "requests are carried out in order unless dropped, and a replay repeats no lasting one") {
  using Kind = tw::Requests::Kind;
  const auto ask = [](SimulationRig& rig, const std::string& name) {
    rig.simulation.requests().add(Kind::lasting, [&rig, name] { rig.trace.push_back("file " + name); });
    rig.simulation.requests().add(Kind::passing, [&rig, name] { rig.trace.push_back("sound " + name); });
  };
  ask(*this, "dropped");
  simulation.requests().drop();
  ask(*this, "kept");
  simulation.carry_out_requests();
  ask(*this, "at the end");
  simulation.close();
  CHECK(trace == Trace{"file kept", "sound kept", "file at the end"});

  SimulationRig other;
  other.simulation.replay({});
  ask(other, "replayed");
  other.simulation.carry_out_requests();
  CHECK(other.trace == Trace{"sound replayed"});
}

TEST_CASE_METHOD(SimulationRig, "a game that is begun again by the host or by the main task replays") {
  const auto restart = [](tw::Simulation& own) { return then(value_now(1), [&own] { own.new_game(3); }); };
  must(simulation.record(scratch / "game", {.seed = 1}));
  const tw::Job job = simulation.scheduler().spawn(restart(simulation));
  tap(tw::Key::escape);
  simulation.new_game(2);
  tap(tw::Key::a);
  must(simulation.finish());
  CHECK(must(tw::Replay::load(scratch / "game")).actions.size() == 1);

  SimulationRig other;
  other.simulation.replay(must(tw::Replay::load(scratch / "game")));
  other.scope.spawn(restart(other.simulation));
  while (!other.simulation.over()) other.simulation.step();
  must(other.simulation.finish());
  CHECK(other.trace == trace);
}

TEST_CASE_METHOD(SimulationRig, "a save that a task asks for as its game ends is of that game") {
  tw::Result<tw::SaveGame> save;
  const auto autosave = [](tw::Simulation& own, tw::Result<tw::SaveGame>& kept) -> tw::Task<> {
    const tw::Finally at_end{[&] { own.save_soon({}, {}, [&kept](tw::Result<tw::SaveGame> taken) { kept = taken; }); }};
    co_await tw::forever();
  };
  simulation.new_game(1);
  simulation.game<Town>().tasks.spawn(autosave(simulation, save));
  simulation.step();
  simulation.new_game(2);
  CHECK(must(save).info.play_time == 10ms);
}

TEST_CASE_METHOD(SimulationRig, "keys that a modal context held are held again after a restore") {
  const auto walk = [](Town& town, tw::Input& input) -> tw::Task<> {
    for (const tw::InputContext own = input.modal();; town.gold += own.held(tw::Key::a) ? 1 : 0)
      co_await tw::next_tick();
  };
  simulation.set_rules<Town>({.play = walk});
  simulation.new_game(1);
  simulation.step(std::array{InputEvent::press(tw::Key::a)});
  must(simulation.restore(simulation.snapshot()));
  simulation.step();
  CHECK(gold() == 2);
}

// A game that is saved and loaded, recorded, or replayed must be the one that was left alone.

#include "support/files.hpp"
#include "support/quests.hpp"

namespace {

using tw::InputEvent;

struct Field {
  tw::Vec2 hero;
  tw::Duration walked{};  // The sum of the scheduler's steps, to the nanosecond.
  Trace effects;
  void sync(auto& archive) { archive(hero, walked, effects); }
};

using FieldGame = tw::Game<Field>;

void note_time(FieldGame& game, const std::string& what) {
  game.world.effects.push_back(what + " at " + std::to_string(game.clock.now().count()));
}

// Its delays are whole numbers of ticks at one rate or another, where a nanosecond decides the tick.
tw::Quest<tw::Pass<int>> round(tw::QuestContext<Field>& q, int number) {
  const int thirds = q.once("length", [](FieldGame& game) { return game.random.between(1, 3); });
  const auto first =
      co_await q.race("race", q.delay("time", tw::Duration{1s} * thirds / 3), q.count<tw::Killed>("kills", 9));
  q.once("note", note_time, "round " + std::to_string(first.index()));
  co_await q.delay("rest", 250ms);
  co_return tw::again(number + 1);
}

tw::Task<> walk(FieldGame& game, const tw::Input& input) {
  for (;;) {
    const tw::Duration step = co_await tw::next_tick();
    game.world.walked += step;
    const tw::Vec2 way{input.axis(tw::Key::left, tw::Key::right), input.mouse().y};
    game.world.hero += way * tw::maths::sin(tw::to_seconds(step));
    if (input.held(tw::Key::space) && game.random.chance(0.3)) game.log.emit(tw::Killed{"rat"});
  }
}

tw::Task<> act(FieldGame& game, tw::Simulation& simulation, int& weather) {
  for (;;) {
    const tw::Control key = co_await simulation.input().any_key();
    if (key == tw::Key::a) game.clock.set_scale(game.clock.scale() == 1 ? 0.37 : 1);
    if (key == tw::Key::b) simulation.scheduler().game_clock().set_scale(game.random.chance(0.5) ? 1 : 1.3);
    const int read = co_await simulation.recorded([&] { return weather; });
    note_time(game, std::to_string(read) + ' ' + std::to_string(game.log.recent<tw::Killed>(500ms).size()));
  }
}

struct Machine {
  explicit Machine(tw::TickRate rate, int outside = 5) : weather(outside), simulation(rate) {
    const auto rounds = [](tw::QuestContext<Field>& q) -> tw::Quest<> { co_await q.repeat("rounds", 0, round); };
    const auto play = [this](FieldGame& game) {
      return then(tw::all(tw::on(simulation.scheduler().game_clock(), walk(game, simulation.input())),
                          act(game, simulation, weather)),
                  [] {});
    };
    const auto begin = [](FieldGame& game) {
      game.log.set_retention(1s);
      game.quests.start("rounds");
    };
    simulation.set_rules<Field>({tw::QuestCatalog<Field>{}.add("rounds", rounds), play, begin});
  }

  int weather;
  tw::Simulation simulation;
};

std::vector<std::vector<InputEvent>> random_input(std::uint64_t seed, std::size_t ticks) {
  constexpr std::array keys{tw::Key::left, tw::Key::right, tw::Key::space, tw::Key::space, tw::Key::a, tw::Key::b};
  tw::Random random{seed};
  std::vector<std::vector<InputEvent>> input(ticks);
  for (std::vector<InputEvent>& events : input) {
    while (random.chance(0.15)) {
      const tw::Key key = random.pick(keys);
      events.push_back(random.chance(0.5) ? InputEvent::press(key) : InputEvent::release(key));
    }
    if (random.chance(0.05)) events.push_back(InputEvent::mouse_move({0, random.between(-9, 9)}));
  }
  return input;
}

}  // namespace

TEST_CASE("a game saved at any tick goes on exactly as the uninterrupted one, recorded or not") {
  const double rate = GENERATE(33, 60, 144);
  const std::uint64_t seed = GENERATE(1U, 2U, 3U);
  CAPTURE(rate, seed);
  const auto input = random_input(seed, static_cast<std::size_t>(2.5 * rate));
  const Scratch scratch;

  Machine straight{rate};
  Machine recorded{rate};
  straight.simulation.new_game(seed);
  must(recorded.simulation.record(scratch / "game", {.seed = seed}));
  // It is saved after every tick, and each save is loaded into a new simulation for the next.
  tw::Bytes file = straight.simulation.snapshot().encode();
  for (const std::vector<InputEvent>& events : input) {
    Machine loaded{rate};
    must(loaded.simulation.restore(must(tw::SaveGame::decode(file))));
    for (Machine* const machine : {&straight, &recorded, &loaded}) machine->simulation.step(events);
    CAPTURE(straight.simulation.tick());
    REQUIRE(loaded.simulation.hash() == straight.simulation.hash());
    REQUIRE(recorded.simulation.hash() == straight.simulation.hash());
    file = loaded.simulation.snapshot().encode();
  }
  must(recorded.simulation.finish());
  const Trace& effects = straight.simulation.game<Field>().world.effects;
  CHECK(std::ranges::any_of(effects, [](const std::string& effect) { return effect.starts_with("round"); }));

  Machine replayed{1, -1};
  replayed.simulation.replay(must(tw::Replay::load(scratch / "game")));
  while (!replayed.simulation.over()) replayed.simulation.step();
  must(replayed.simulation.finish());
  CHECK(replayed.simulation.game<Field>().world.effects == effects);
}

TEST_CASE("a game that is loaded onto any scheduler ends its delay in the same tick") {
  const tw::TickRate rate{GENERATE(33.0, 60.0, 144.0)};
  const Catalog catalog = only([](Context& q) -> tw::Quest<> { co_await q.delay("d", 2s); });
  const auto whole = static_cast<int>(2 * rate.per_second());
  tw::Stepper first{rate};
  TownGame game{first.scheduler(), catalog};
  game.quests.start("quest");
  for (int saved_at = 0; saved_at < whole; ++saved_at, first.step({})) {
    tw::Stepper second{rate};
    const auto loaded = must(TownGame::load(second.scheduler(), catalog, game.save()));
    int ticks = saved_at;
    for (; loaded->quests.status("quest") == tw::QuestStatus::active; ++ticks) second.step({});
    REQUIRE(ticks == whole);
  }
}

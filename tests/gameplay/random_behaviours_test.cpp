#include "random_behaviours.hpp"

namespace {

constexpr int ticks = 40;

// The effects are taken out of the world after each tick, or each save would hold them all.
Trace play(tw::Simulation& simulation, std::uint64_t seed, int tick_count, bool reloading) {
  Trace effects;
  for (int tick = 0; tick < tick_count; ++tick) {
    simulation.step(zoo::input_of(seed, simulation.tick()));
    std::ranges::move(std::exchange(simulation.game<Meadow>().world.effects, {}), std::back_inserter(effects));
    if (reloading) must(simulation.reload());
  }
  return effects;
}

void check_reloaded_games(std::uint64_t games) {
  std::size_t effects = 0;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    CAPTURE(seed);
    tw::Random random{seed};
    zoo::code() = {zoo::random_program(random)};
    tw::Simulation straight{100};
    tw::Simulation reloaded{100};
    zoo::open(straight, seed);
    zoo::open(reloaded, seed);
    must(reloaded.reload());
    const Trace expected = play(straight, seed, ticks, false);
    REQUIRE(play(reloaded, seed, ticks, true) == expected);
    REQUIRE(reloaded.hash() == straight.hash());
    effects += expected.size();
  }
  CHECK(effects > games * ticks);
}

void mutate(std::vector<zoo::Node>& nodes, tw::Random& random) {
  const auto at = nodes.begin() + random.between<std::ptrdiff_t>(0, std::ssize(nodes) - 1);
  const int how = random.between(0, 5);
  if (!at->first.empty() && random.chance(0.6)) return mutate(random.chance(0.5) ? at->first : at->second, random);
  if (how == 0) nodes.insert(at, zoo::random_node(random, 1));
  if (how == 1 && nodes.size() > 1) nodes.erase(at);
  if (how == 2) *at = zoo::random_node(random, 1);
  if (how == 3) at->number = random.between(0, 9);
  if (how == 4) std::ranges::reverse(nodes);
  if (how == 5) std::swap(at->first, at->second);
}

void check_patched_games(std::uint64_t games) {
  std::uint64_t restarted = 0;
  for (std::uint64_t seed = 0; seed < games; ++seed) {
    CAPTURE(seed);
    tw::Random random{seed};
    zoo::code() = {zoo::random_program(random)};
    tw::SaveGame save;
    {
      tw::Simulation before{100};
      zoo::open(before, seed);
      play(before, seed, random.between(1, 20), false);
      save = before.snapshot();
    }
    for (int change = random.between(1, 4); change > 0; --change) mutate(random.pick(zoo::code().program), random);

    tw::Simulation after{100};
    zoo::open(after, seed);
    {
      MeadowGame game{after.scheduler(), zoo::catalog(seed), 0, {}, after.game<Meadow>().services};
      game.behaviour_runner().quiet = true;
      must(game.read(save));
      must(game.resume());
      REQUIRE(game.world.effects.empty());
      restarted += game.behaviours.changes().empty() ? 0U : 1U;
      save = game.save();
    }
    must(after.restore(save));
    play(after, seed, 10, true);
    REQUIRE(zoo::code().misread == 0);
  }
  CHECK(restarted > games / 10);
  CHECK(restarted < games);
}

}  // namespace

TEST_CASE("random behaviours that are reloaded at every tick have the effects of a straight run") {
  check_reloaded_games(25);
}

TEST_CASE("random changes to behaviours never crash a load or misread a type") { check_patched_games(100); }

TEST_CASE("ten thousand games of random behaviours, reloaded and patched", "[.zoo]") {
  check_reloaded_games(10'000);
  check_patched_games(10'000);
}

TEST_CASE("a save whose behaviours are damaged is refused, or loads and can be saved again") {
  tw::Random random{5};
  zoo::code() = {zoo::random_program(random)};
  tw::Simulation simulation{100};
  simulation.scheduler().on_failure({});
  zoo::open(simulation, 5);
  play(simulation, 5, 12, false);
  const tw::SaveGame whole = simulation.snapshot();
  const tw::Services services = simulation.game<Meadow>().services;
  int refused = 0;
  int changed = 0;
  for (int turn = 0; turn < 300; ++turn) {
    tw::SaveGame save = whole;
    random.pick(save.state) = static_cast<char>(random.bits());
    MeadowGame game{simulation.scheduler(), zoo::catalog(5), 0, {}, services};
    game.behaviour_runner().quiet = true;
    const bool loaded = game.read(save) && game.resume();
    refused += loaded ? 0 : 1;
    changed += loaded && !game.behaviours.changes().empty() ? 1 : 0;
    if (loaded) CHECK_NOTHROW(game.save());
  }
  CHECK(refused > 0);
  CHECK(changed > 0);
}

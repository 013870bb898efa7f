// Random quests, saved and loaded at every tick, must do what they do when left alone.

#include "support/quests.hpp"

namespace {

constexpr std::array kinds{"rat", "bat"};

tw::Quest<int> random_steps(Context& q, std::uint64_t seed, int depth, std::string path);

tw::Step<int> branch(Context& q, tw::Random& shape, int depth, const std::string& name) {
  return q.sub(name, random_steps(q, shape.bits(), depth - 1, name));
}

tw::Quest<tw::Pass<std::pair<std::uint64_t, int>>> random_pass(Context& q, std::pair<std::uint64_t, int> state) {
  co_await q.sub("pass", random_steps(q, state.first, 1, "p"));
  co_return tw::Pass{std::pair{state.first + 1, state.second - 1}, state.second > 1};
}

tw::Task<int> scene(TownGame& game, int ticks) {
  co_await tw::delay(ticks * 10ms);
  co_return game.random.between(0, 9);
}

// The shape comes from the seed, and from the results of earlier steps.
tw::Quest<int> random_steps(Context& q, std::uint64_t seed, int depth, std::string path) {
  tw::Random shape{seed};
  int sum = 0;
  for (int step = shape.between(1, 3); step > 0; --step) {
    const std::string name = path + '.' + std::to_string(step);
    const std::string kind = kinds[shape.between<std::size_t>(0, 1)];
    const int amount = shape.between(0, 3);
    const int choice = (shape.between(0, 99) + sum) % (depth > 0 ? 11 : 6);
    if (choice == 0) {
      const tw::Killed killed = co_await q.event<tw::Killed>(name, kind);
      sum += killed.id;
    } else if (choice == 1) {
      co_await q.count<tw::Killed>(name, kind, amount).text(name);
    } else if (choice == 2) {
      co_await q.delay(name, amount * 10ms);
    } else if (choice == 3) {
      co_await q.until(
          name, [](const Town& town, int rest) { return (town.gold + std::ssize(town.effects)) % 4 == rest; }, amount);
    } else if (choice == 4 && shape.chance(0.2)) {
      sum += co_await q.play(name, scene, amount);
    } else if (choice == 5 && shape.chance(0.3)) {
      co_await q.race(name, q.outcome(name + "o", std::to_string(amount)), q.delay(name + "t", 50ms));
    } else if (choice == 6 || choice == 7) {
      auto first = branch(q, shape, depth, name + "a");
      auto second = branch(q, shape, depth, name + "b");
      const auto winner =
          co_await q.race(name, std::move(first), std::move(second), q.count<tw::Killed>(name + "c", amount + 2));
      sum += static_cast<int>(winner.index());
    } else if (choice == 8) {
      auto first = branch(q, shape, depth, name + "a");
      const auto both = co_await q.all(name, std::move(first), branch(q, shape, depth, name + "b"));
      sum += std::get<1>(both);
    } else if (choice == 9) {
      co_await q.repeat(name, std::pair{shape.bits(), amount}, random_pass);
    } else if (choice == 10 && shape.chance(0.2)) {
      co_await q.fail();
    }
    sum += q.once(
        name + "!",
        [](TownGame& game, const std::string& effect) {
          game.world.effects.push_back(effect);
          if (game.random.chance(0.2)) game.log.emit(tw::Killed{"rat", 1});
          return game.random.between(0, 5);
        },
        q.id() + name);
  }
  co_return sum;
}

}  // namespace

TEST_CASE("random quests have the same effects, in the same order, when saved and loaded at every tick") {
  const Catalog catalog = only([](Context& q) -> tw::Quest<> {
    const std::uint64_t seed = q.once("seed", [](TownGame& game) { return game.random.bits(); });
    co_await q.sub("all", random_steps(q, seed, 3, ""));
  });
  std::size_t effects = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const auto script = [&](TownGame& game, int tick) {
      if (tick < 4) game.quests.start(std::to_string(tick), "quest");
      if (tick == 15) game.quests.restart("0");
      game.world.gold += game.random.between(0, 1);
      while (game.random.chance(0.4)) game.log.emit(tw::Killed{kinds[game.random.between<std::size_t>(0, 1)], tick});
      if (tick == 24) effects += game.world.effects.size();
    };
    CAPTURE(seed);
    must(tw::check_reloading(catalog, {.script = script, .ticks = 25, .step = 10ms, .seed = seed}));
  }
  CHECK(effects > 2000);
}

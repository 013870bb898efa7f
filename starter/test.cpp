// Plays the quest with no window, and in no time.

#include <iostream>
#include <tickweave/gameplay/quest_checks.hpp>

#include "game.hpp"

/// A player who lights a lamp in each of the first few seconds.
void light_lamps(Game& game, int second, int lamps) {
  if (second == 0) game.quests.start("street");
  if (second < lamps) game.log.emit(LampLit{});
}

int coins_after_lighting(int lamps) {
  tw::Scheduler scheduler;
  Game game{scheduler, quests(), 0};
  for (int second = 0; second < 90; ++second) {
    light_lamps(game, second, lamps);
    scheduler.tick(1s);
  }
  return game.world.coins;
}

/// Saves and loads at every tick, which must change nothing.
bool survives_reloading() {
  const tw::Playthrough<World> play{.script = [](Game& game, int tick) { light_lamps(game, tick, 3); }, .ticks = 10};
  const tw::ReloadCheck same = tw::check_reloading(quests(), play);
  if (!same) tw::report(same.error());
  return same.has_value();
}

int main() {
  int failures = 0;
  const auto check = [&](bool passed, const char* claim) {
    std::cout << (passed ? "passed: " : "FAILED: ") << claim << '\n';
    if (!passed) ++failures;
  };
  check(coins_after_lighting(3) == 5, "three lamps earn the wage");
  check(coins_after_lighting(1) == 0, "one lamp earns nothing");
  check(survives_reloading(), "the quest can be saved at any moment");
  return failures == 0 ? 0 : 1;
}

// The game that live_test.cpp edits while it runs. It prints what a test needs to know.

#include <print>
#include <tickweave/core/files.hpp>
#include <tickweave/engine.hpp>

namespace {

namespace tw = tickweave;
using namespace std::chrono_literals;

constexpr int build = 1;
constexpr bool gate_is_open = false;
constexpr int reward = 10;
constexpr bool crashes_at_once = false;
constexpr bool crashes_later = false;

struct World {
  void sync(auto& archive) { archive("gold", gold, "laps", laps); }

  int gold = 0;
  int laps = 0;
};

void say(const World& /*world*/, const std::string& what, int number) {
  std::println("{} {} in build {}", what, number, build);
  std::fflush(stdout);
}

tw::Quest<> errand(tw::QuestContext<World>& q) {
  q.once("advance", [](World& world) { say(world, "gold", world.gold += 5); });
  co_await q.until("gate", [](const World&) { return gate_is_open; });
  q.once("reward", [](World& world) { say(world, "gold", world.gold += reward); });
}

tw::Behaviour<> sentry(tw::Self<World> self) {
  const int password = self.random(1000, 9999);
  self.act(say, std::string{"chose"}, password);
  co_await self.until([](const World&) { return gate_is_open; });
  self.act(say, std::string{"remembers"}, password);
  co_await self.delay(24h);
}

tw::Task<> play(tw::Game<World>& game) {
  say(game.world, "laps", game.world.laps);
  game.quests.start("errand");
  game.behaviours.start(sentry);
  for (int ticks = 0;; ++ticks) {
    co_await tw::next_tick();
    ++game.world.laps;
    if (crashes_at_once || (crashes_later && ticks == 60)) std::abort();
  }
}

}  // namespace

int main(int argc, char** argv) {
  return tw::run<World>(argc, argv, {.title = "tickweave subject"},
                        tw::QuestCatalog<World>{}.add("errand", errand).add("sentry", sentry), play);
}

// A Simulation inside a loop of your own, as in a raylib or SDL game. It links only tickweave::gameplay.
// It plays a short game while recording it, goes back to a snapshot half way, and then replays the file.

#include <iostream>
#include <tickweave/gameplay.hpp>

namespace tw = tickweave;
using namespace std::chrono_literals;

struct World {
  int coins = 0;
  void sync(auto& archive) { archive("coins", coins); }
};

tw::Task<> play(tw::Game<World>& game, tw::Input& input) {
  for (;;) {
    co_await input.pressed(tw::Key::space);
    game.world.coins += game.random.between(1, 6);
  }
}

tw::Quest<> interest(tw::QuestContext<World>& q) {
  co_await q.delay("a year", 2s);
  q.once("pay", [](World& world) { world.coins *= 2; });
}

tw::Rules<World> rules() {
  return {.quests = tw::QuestCatalog<World>{}.add("interest", interest),
          .play = play,
          .begin = [](tw::Game<World>& game) { game.quests.start("interest"); }};
}

// Your library's events, as tickweave's.
std::vector<tw::InputEvent> poll_events(int frame) {
  if (frame % 20 != 0) return {};
  return {tw::InputEvent::press(tw::Key::space), tw::InputEvent::release(tw::Key::space)};
}

tw::Result<> play_and_record(const char* file) {
  tw::Simulation simulation{60};
  simulation.set_rules(rules());
  if (tw::Result<> begun = simulation.record(file, {.seed = 7}); !begun) return begun;

  tw::SaveGame checkpoint;
  for (int frame = 0; frame < 240; ++frame) {
    if (frame == 60) checkpoint = simulation.snapshot();
    if (tw::Result<> back = frame == 150 ? simulation.restore(checkpoint) : tw::Result<>{}; !back) return back;
    simulation.step(poll_events(frame));
    simulation.carry_out_requests();
    // Here you would draw simulation.game<World>().world, and wait for the next frame.
  }
  std::cout << "played: " << simulation.game<World>().world.coins << " coins\n";
  return simulation.finish();
}

tw::Result<> watch(tw::Replay replay) {
  tw::Simulation simulation;
  simulation.set_rules(rules());
  simulation.replay(std::move(replay));
  while (!simulation.over()) simulation.step();
  if (simulation.has_game()) std::cout << "replayed: " << simulation.game<World>().world.coins << " coins\n";
  return simulation.finish();
}

int main(int argc, char** argv) {
  const char* const file = argc > 1 ? argv[1] : "coins.twreplay";
  const tw::Result<> done = play_and_record(file).and_then([&] { return tw::Replay::load(file); }).and_then(watch);
  return done ? 0 : tw::report(done.error());
}

#pragma once

// The game behind tests/fixtures/format-1-steps.twsave and format-1-game.twreplay, which version 0.1.0 wrote.
// Its names and what it does must stay as they are.

#include <tickweave/gameplay.hpp>

namespace format_1 {

namespace tw = tickweave;
using namespace std::chrono_literals;

struct Fair {
  static constexpr std::string_view name = "fair";
  std::vector<std::string> effects;
  void sync(auto& archive) { archive(effects); }
};

using Context = tw::QuestContext<Fair>;

inline void note(Fair& fair, const std::string& effect) { fair.effects.push_back(effect); }

inline tw::Quest<int> entrance(Context& q) {
  const tw::Killed killed = co_await q.event<tw::Killed>("gate", "wasp");
  co_return killed.id;
}

inline tw::Quest<tw::Pass<int>> lap(Context& q, int number) {
  co_await q.count<tw::Killed>("rats", "rat", 2).text("Rats");
  q.once("lap", note, "lap " + std::to_string(number));
  co_return tw::Pass{number + 1, number < 2};
}

/// It has every kind of step.
inline tw::Quest<> fair_day(Context& q) {
  const int ticket = co_await q.sub("entrance", entrance(q));
  const bool late = q.reached("late", "gate");
  const auto first = co_await q.race("queue", q.event<tw::Talked>("usher", "usher"), q.delay("bored", 100ms));
  const int prize = co_await q.play("tombola", [](Fair&) -> tw::Task<int> { co_return 7; });
  q.once("enter", note, "ticket " + std::to_string(ticket));
  co_await q.all("rides", q.repeat("laps", 0, lap), q.delay("wheel", 2s), q.outcome("stall", "stall"),
                 q.until("crowd", [](const Fair& fair) { return fair.effects.size() > 3; }));
  q.once("leave", note, "prize " + std::to_string(prize + static_cast<int>(first.index()) + (late ? 10 : 0)));
}

inline tw::Quest<> stall(Context& q) {
  co_await q.event<tw::Talked>("buy", "seller");
  q.once("pay", note, "paid " + q.id());
}

inline tw::QuestCatalog<Fair> catalog() { return tw::QuestCatalog<Fair>{}.add("day", fair_day).add("stall", stall); }

/// The save was taken after 30 calls, each followed by a tick of 10 ms.
inline void script(tw::Game<Fair>& game, int tick) {
  if (tick == 0) {
    game.quests.start("day");
    game.quests.start("stall");
    game.quests.start("early", "stall");
    game.quests.abandon("early");
  }
  if (tick == 2) game.log.emit(tw::Killed{"wasp", 4});
  if (tick >= 20 && tick % 4 == 0) game.log.emit(tw::Killed{"rat", tick});
  if (tick == 50) game.log.emit(tw::Talked{"seller"});
}

/// Plays the script, saves in tick 30, and loads that save through `engine` after a press of F9. Then it ends with the
/// quest. `slot` stands for a file, which only the recording had.
template <class Engine>
tw::Task<> play(Engine& engine, std::unique_ptr<tw::Game<Fair>>& game, tw::Result<tw::SaveGame>& slot) {
  const tw::Result<tw::SaveGame> missing = co_await engine.recorded([&] { return slot; });
  note(game->world, missing.error().message);
  for (int tick = 0; tick < 30; ++tick) {
    script(*game, tick);
    co_await tw::tick_end();
  }
  if (slot.error().message == "no slot") slot = game->save();
  co_await engine.input().pressed(tw::Key::f9);
  const tw::Result<tw::SaveGame> read = co_await engine.recorded([&] { return slot; });
  co_await tw::tick_end();
  game = tw::Game<Fair>::load(engine.scheduler(), catalog(), read.value()).value();
  for (int tick = 30; game->quests.status("day") == tw::QuestStatus::active; ++tick) {
    script(*game, tick);
    co_await tw::tick_end();
  }
}

}  // namespace format_1

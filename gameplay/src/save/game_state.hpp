#pragma once

#include <tickweave/core/random.hpp>
#include <tickweave/coro/clock.hpp>
#include <tickweave/gameplay/log/detail/log_state.hpp>
#include <tickweave/gameplay/save/save_game.hpp>
#include <tickweave/gameplay/script/detail/behaviour_runner.hpp>
#include <tickweave/gameplay/script/detail/quest_table.hpp>

namespace tickweave::detail {

/// With no runner, a load passes over the behaviours.
struct BehavioursState {
  [[nodiscard]] bool empty() const { return runner == nullptr || runner->blank(); }

  void sync(Archive& archive) const {
    if (runner != nullptr) return archive.loading() ? runner->load(archive) : runner->save(archive);
    for (const char* const field : {"running", "clocks", "next_order"}) archive.dropped(field);
  }

  BehaviourRunner* runner = nullptr;
};

/// What SaveGame::state holds.
struct GameState {
  ClockReading clock{};
  Random random{};
  Encoded world{};
  LogPosition log{};
  QuestTable* quests = nullptr;
  BehavioursState behaviours{};

  /// If it is set, it writes the world in place of `world`, which spares a copy.
  std::function<void(Archive&)> save_world{};

  void sync(Archive& archive) {
    ByHand in_place{[&](Wire&) { save_world(archive); }};
    save_world ? archive("world", in_place) : archive("world", world);
    quests->sync(archive);
    sync_unless_blank(archive, "behaviours", behaviours);
    archive("random", random, "clock", clock, "log", log);
  }
};

[[nodiscard]] Result<NameTable> names_of(const SaveGame& save);

/// Reads the quests into `quests`, and the save's names into `names`.
[[nodiscard]] Result<GameState> read_state(const SaveGame& save, QuestTable& quests, NameTable& names,
                                           BehaviourRunner* behaviours = nullptr);

[[nodiscard]] std::uint64_t hash_of_game(std::string_view state, std::uint64_t history_digest);

}  // namespace tickweave::detail

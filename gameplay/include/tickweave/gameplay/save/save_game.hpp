#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <tickweave/core/archive.hpp>
#include <tickweave/coro/input.hpp>
#include <tickweave/gameplay/log/detail/saved_entries.hpp>

namespace tickweave {

/// What a menu shows of a save. It can be read without the rest.
struct SaveInfo {
  std::string game;  ///< The world's `name`, if it has one.
  std::string title;
  Duration play_time{};
  std::chrono::sys_seconds saved_at{};
  Bytes thumbnail;  ///< A PNG, or empty.

  void sync(auto& archive) {
    archive("game", game, "title", title, "play_time", play_time, "saved_at", saved_at, "thumbnail", thumbnail);
  }
};

/// What decides a Simulation's future, besides its game.
struct Surroundings {
  std::int64_t tick = 0;    ///< The number of the next one, from which its length follows.
  ClockReading game_clock;  ///< The scheduler's. Its speed is restored, and its time is not.
  HeldInput input;

  void sync(Archive& archive);
};

/// A game as it was between two ticks. Copies share the log's history, so they are cheap.
struct SaveGame {
  static constexpr int version = 2;

  /// Verifies every byte. The error says whether it is cut short, damaged, foreign or newer.
  [[nodiscard]] static Result<SaveGame> decode(std::string_view bytes);

  /// The contents of a save file.
  [[nodiscard]] Bytes encode() const;

  /// Of `state` and `history`: equal games have equal hashes.
  [[nodiscard]] std::uint64_t hash() const;

  SaveInfo info;
  Bytes state;                                 ///< The game's clock, random numbers, world and quests.
  detail::SavedHistory history{};              ///< Of its log.
  Bytes names{};                               ///< Of the fields in both.
  std::optional<Surroundings> surroundings{};  ///< If a Simulation took it.

  void sync(Archive& archive);
};

// Errors from these begin with the file's path.

[[nodiscard]] Result<SaveGame> read_save(const std::filesystem::path& path);

/// Reads and verifies only the start of the file.
[[nodiscard]] Result<SaveInfo> read_save_info(const std::filesystem::path& path);

/// Blocks until it is on the disk. If it fails or the process dies, an earlier file of that name is still whole.
[[nodiscard]] Result<> write_save(const std::filesystem::path& path, const SaveGame& save);

}  // namespace tickweave

#pragma once

#include <chrono>
#include <filesystem>
#include <tickweave/core/archive.hpp>
#include <tickweave/core/time.hpp>

namespace tickweave {

/// What a menu shows of a save. It can be read without the rest.
struct SaveInfo {
  std::string game;  ///< The world's `name`, if it has one.
  std::string title;
  Duration play_time{};
  std::chrono::sys_seconds saved_at{};
  Bytes thumbnail;  ///< A PNG, or empty.

  void sync(auto& archive) { archive(game, title, play_time, saved_at, thumbnail); }
};

/// A game as it was between two ticks.
struct SaveGame {
  /// Verifies every byte. The error says whether it is cut short, damaged, foreign or newer.
  [[nodiscard]] static Result<SaveGame> decode(std::string_view bytes);

  /// The contents of a save file.
  [[nodiscard]] Bytes encode() const;

  /// Of the state alone: equal games have equal hashes.
  [[nodiscard]] std::uint64_t hash() const;

  SaveInfo info;
  Bytes state;

  void sync(auto& archive) { archive(info, state); }
};

// Errors from these begin with the file's path.

[[nodiscard]] Result<SaveGame> read_save(const std::filesystem::path& path);

/// Reads and verifies only the start of the file.
[[nodiscard]] Result<SaveInfo> read_save_info(const std::filesystem::path& path);

/// Blocks until it is on the disk. If it fails or the process dies, an earlier file of that name is still whole.
[[nodiscard]] Result<> write_save(const std::filesystem::path& path, const SaveGame& save);

}  // namespace tickweave

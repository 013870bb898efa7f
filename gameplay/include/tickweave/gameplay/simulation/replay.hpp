#pragma once

#include <filesystem>
#include <optional>
#include <tickweave/core/input_event.hpp>
#include <tickweave/gameplay/save/save_game.hpp>
#include <vector>

namespace tickweave {

/// What a recorded game begins from: a seed, or a save.
struct ReplayStart {
  std::uint64_t seed = 0;
  std::optional<SaveGame> save{};

  void sync(auto& archive) { archive(seed, save); }
};

/// A recorded game.
struct Replay {
  /// What came from outside just before one tick.
  struct Tick {
    std::vector<InputEvent> input;
    std::vector<std::pair<std::uint64_t, Bytes>> results;  ///< Of Engine::recorded(), by the order of those calls.
    std::optional<std::uint64_t> hash;                     ///< Of the state after it, if any was watched.
  };

  /// A recording that was cut short is read as far as it goes. The error names the file and the cause.
  [[nodiscard]] static Result<Replay> load(const std::filesystem::path& path);
  [[nodiscard]] static Result<Replay> decode(std::string_view bytes);

  ReplayStart start;
  TickRate rate;
  std::vector<Tick> ticks;
  bool complete = false;  ///< Whether the recording was ended, rather than cut short.
};

}  // namespace tickweave

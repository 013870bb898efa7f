#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <tickweave/core/input_event.hpp>
#include <tickweave/gameplay/save/save_game.hpp>
#include <tickweave/gameplay/simulation/timeline_options.hpp>
#include <variant>
#include <vector>

namespace tickweave {

/// What a game begins from: a seed, or a save.
struct ReplayStart {
  std::uint64_t seed = 0;
  std::optional<SaveGame> save{};

  void sync(auto& archive) { archive(seed, save); }
};

/// What one call of Simulation::recorded() gave. Calls are numbered in the order they were made.
using OutsideResult = std::pair<std::uint64_t, Bytes>;

/// The hash of a field's path, and that of its value.
using FieldHash = std::pair<std::uint32_t, std::uint16_t>;

/// A host's call of Simulation::seek().
struct Seek {
  std::int64_t tick = 0;
  void sync(auto& archive) { archive(tick); }
};

/// A host's call of Simulation::loop().
struct LoopChange {
  std::optional<Moment> moment;
  void sync(auto& archive) { archive(moment); }
};

/// A host's call of Simulation::note_edit().
struct Edit {
  std::string what;
  ReplayStart result;
  void sync(auto& archive) { archive(what, result); }
};

/// What a host did between two ticks: it put a game in place, began to keep a timeline, went to a tick of that, began
/// or ended a loop, or changed the game by hand.
using HostAction = std::variant<ReplayStart, TimelineOptions, Seek, LoopChange, Edit>;

/// A recorded game.
struct Replay {
  /// What came from outside in one tick.
  struct Tick {
    std::vector<InputEvent> input;
    std::vector<OutsideResult> results;  ///< Those that arrived at its start.
    std::optional<std::uint64_t> hash;   ///< Of the state after it, if any was watched.
    std::vector<FieldHash> fields{};     ///< Those of that state which changed in it.
  };

  /// A recording that was cut short is read as far as it goes. The error names the file and the cause.
  [[nodiscard]] static Result<Replay> load(const std::filesystem::path& path);
  [[nodiscard]] static Result<Replay> decode(std::string_view bytes);

  ReplayStart start;
  TickRate rate;
  std::vector<Tick> ticks;
  std::map<std::uint64_t, Bytes> answers{};          ///< The results that came at once, by call.
  std::multimap<std::size_t, HostAction> actions{};  ///< By the number of ticks before each.
  bool complete = false;                             ///< Whether the recording was ended, rather than cut short.
  std::uint32_t format = 2;                          ///< Of its file.
};

}  // namespace tickweave

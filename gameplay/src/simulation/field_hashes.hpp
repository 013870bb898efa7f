#pragma once

// A replay cannot hold the state of each tick, so it holds a short hash of each field that changed. That is enough to
// say which field diverged. The items of a container of over 16 count as one, so that a large world adds little.

#include <tickweave/gameplay/simulation/replay.hpp>

namespace tickweave::detail {

/// What a tick of a recording or a replay is checked by.
struct WatchedState {
  /// Of all of it. Nothing if it is empty.
  [[nodiscard]] std::optional<std::uint64_t> hash() const;

  std::optional<SaveGame> game;
  std::vector<std::uint64_t> watches;
};

/// Combines the hash of a game with those of other state.
[[nodiscard]] std::optional<std::uint64_t> hash_with(std::optional<std::uint64_t> game,
                                                     const std::vector<std::uint64_t>& watches);

/// Gives the fields that changed from one tick to the next.
class FieldChanges {
public:
  [[nodiscard]] std::vector<FieldHash> after(const WatchedState& state);

private:
  Bytes encoded_names_;
  NameTable names_;
  std::vector<FieldHash> last_;
};

/// The first field of `state` that differs from the recording after `ticks` ticks, or nothing if none is found.
[[nodiscard]] std::string first_diverged_field(const Replay& replay, std::size_t ticks, const WatchedState& state);

}  // namespace tickweave::detail
